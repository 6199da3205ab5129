"""Starting an attempt in each mode. Starting again gives the same attempt."""

import datetime as dt
from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from dailies.catalogue import Mode
from dailies.play import boards, for_you, queries
from dailies.play.models import Attempt, GroupBoard
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Difficulty, Puzzle
from dailies.rulebook import EARLIEST, Rulebook
from dailies.wording import moment
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Group, Player
from groups.streams.nudges import GROUP, nudge
from groups.ui.wording import day
from scoring.days import window


def mode_of_daily(rulebook: Rulebook, puzzle: Puzzle, date: dt.date) -> Mode:
    """The daily while its day is open, and then a catch-up. Refuses a day that has no board."""
    own = rulebook.puzzle(puzzle.slug)
    if date < EARLIEST or not (own and rulebook.is_in_line_up(own, date)):
        raise Refused(f"{puzzle.name} is not in the line-up for {day(date)}.")
    group, now = rulebook.group, timezone.now()
    day_window = window(date, group.zone, rulebook.rules.grace)
    if now < day_window.opens:
        opens = moment(day_window.opens, group.zone)
        raise Refused(f"{puzzle.name} for {day(date)} opens at {opens}.")
    return Mode.DAILY if now in day_window else Mode.CATCH_UP


def start_daily(group: Group, puzzle: Puzzle, date: dt.date, *, by: Actor) -> Attempt:
    player = _player(by)
    if begun := queries.daily_of(player, puzzle.slug, date):
        return begun
    mode = mode_of_daily(Rulebook(group), puzzle, date)
    board = boards.daily_board(group, puzzle, date)
    if other := Attempt.objects.filter(board=board, user=by.user).exclude(player=player).first():
        raise Refused(f"You have already had your go at this one, as {other.player}.")
    attempt, _ = Attempt.objects.get_or_create(
        group=group, board=board, player=player, defaults=_opening(board, mode, date, by)
    )
    nudge(group, GROUP)  # the Board shows who is playing
    return attempt


def start_new_board(
    group: Group, puzzle: Puzzle, mode: Mode, difficulty: Difficulty, *, by: Actor
) -> Attempt:
    """Practice or Just for fun. An unfinished board of the same kind comes first."""
    like = {"slug": puzzle.slug, "mode": mode, "board__difficulty": difficulty}
    return _start_alone(group, puzzle, mode, difficulty, like, by)


def start_for_you(group: Group, puzzle: Puzzle, *, by: Actor) -> Attempt:
    pick = for_you.pick_of(Rulebook(group), _player(by), puzzle)
    like = {"slug": puzzle.slug, "mode": Mode.FOR_YOU, "date": group.today()}
    return pick.attempt or _start_alone(group, puzzle, Mode.FOR_YOU, pick.difficulty, like, by)


def _start_alone(
    group: Group,
    puzzle: Puzzle,
    mode: Mode,
    difficulty: Difficulty,
    like: Mapping[str, object],
    by: Actor,
) -> Attempt:
    """On a board of the player's own, unless an unfinished attempt matches the filters `like`."""
    player = _player(by)
    if begun := queries.unfinished(player, **like):
        return begun
    board = boards.new_board(group, puzzle, difficulty)
    with transaction.atomic():
        # Locking the player makes a double tap wait here, and then find the first tap's attempt.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if begun := queries.unfinished(player, **like):
            return begun
        board.save()
        opening = _opening(board, mode, group.today(), by)
        return Attempt.objects.create(group=group, board=board, player=player, **opening)


def _opening(board: GroupBoard, mode: Mode, date: dt.date, by: Actor) -> dict[str, object]:
    progress = PLAYABLE[board.slug].begin(board.board)
    return {"user": by.user, "slug": board.slug, "mode": mode, "date": date, "progress": progress}


def _player(by: Actor) -> Player:
    if by.player is None:
        raise Refused("Claim your player first, so that the result has somebody to go to.")
    return by.player
