"""Gives a group its boards: dealt from a list, or drawn from the stock that a job keeps up."""

import datetime as dt
import time
from collections import Counter
from random import Random

from django.conf import settings
from django.db.models import Count

from dailies.play.models import GroupBoard, StockBoard
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Board, DealtPuzzle, Difficulty, Puzzle
from groups.models import Group

# The job stops after this long, so that it never holds up a recalculation.
STOCKING_SECONDS = 2
# Against one for a sighting in another mode, so that practice never makes a daily repeat sooner.
DAILY_WEIGHT = 1_000_000


def daily_board(group: Group, puzzle: Puzzle, date: dt.date) -> GroupBoard:
    """Drawn at its first opening. Of two at once, one board is kept and both get it."""
    if stored := GroupBoard.objects.filter(slug=puzzle.slug, date=date).first():
        return stored
    drawn = vars(_draw(puzzle, Difficulty.MEDIUM)) | {"difficulty": Difficulty.MEDIUM}
    board, _ = GroupBoard.objects.get_or_create(
        group=group, slug=puzzle.slug, date=date, defaults=drawn
    )
    return board


def new_board(group: Group, puzzle: Puzzle, difficulty: Difficulty) -> GroupBoard:
    """Unsaved."""
    drawn = _draw(puzzle, difficulty)
    return GroupBoard(group=group, slug=puzzle.slug, difficulty=difficulty, **vars(drawn))


def top_up_stock(now: dt.datetime) -> None:
    """The job that makes boards, for whichever puzzle and difficulty has fewest."""
    counted = StockBoard.objects.values_list("slug", "difficulty").annotate(Count("pk"))
    have = Counter({(slug, difficulty): count for slug, difficulty, count in counted})
    kinds = [
        (slug, difficulty)
        for difficulty in (Difficulty.MEDIUM, Difficulty.EASY, Difficulty.HARD)
        for slug, puzzle in PLAYABLE.items()
        if not isinstance(puzzle, DealtPuzzle)
    ]
    stop_at = time.monotonic() + STOCKING_SECONDS
    while time.monotonic() < stop_at:
        slug, difficulty = kind = min(kinds, key=have.__getitem__)
        if have[kind] >= settings.PUZZLE_STOCK:
            return
        board = PLAYABLE[slug].make(_dice(), difficulty)
        StockBoard.objects.create(
            slug=slug, difficulty=difficulty, clues=board.clues, solution=board.solution
        )
        have[kind] += 1


def _draw(puzzle: Puzzle, difficulty: Difficulty) -> Board:
    if isinstance(puzzle, DealtPuzzle):
        return puzzle.deal(_dice(), difficulty, _seen(puzzle))
    stock = StockBoard.objects.filter(slug=puzzle.slug, difficulty=difficulty)
    while stocked := stock.first():
        deleted, _ = stock.filter(pk=stocked.pk).delete()
        if deleted:  # or else another request took it
            return Board(stocked.clues, stocked.solution)
    return puzzle.make(_dice(), difficulty)


def _seen(puzzle: Puzzle) -> Counter[str]:
    boards = GroupBoard.objects.filter(slug=puzzle.slug).values_list("card")
    counted = boards.annotate(Count("pk"), Count("date"))
    return Counter({card: times + DAILY_WEIGHT * dailies for card, times, dailies in counted})


def _dice() -> Random:
    """Seeded afresh by the system, so that one board says nothing of the next."""
    return Random()  # noqa: S311
