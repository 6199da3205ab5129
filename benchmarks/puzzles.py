"""Making boards, opening a daily and answering a guess."""

import gzip
import json
import statistics
from functools import partial
from itertools import count
from random import Random

from benchmarks import report
from benchmarks.browser import Browser, seconds
from benchmarks.pages import against_floor
from dailies.play.models import StockBoard
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import DealtPuzzle, Difficulty
from groups.models import Group
from scoring.days import DAY

BOARDS = 25
MADE = [puzzle for puzzle in PLAYABLE.values() if not isinstance(puzzle, DealtPuzzle)]


def making() -> None:
    for puzzle in MADE:
        make = partial(puzzle.make, Random(1), Difficulty.MEDIUM)
        median = statistics.median(seconds(make) for _ in range(BOARDS))
        report.row(
            f"Make a daily: {puzzle.name}",
            f"{median * 1000:.0f} ms",
            "",
            "",
            "500 ms",
            median <= 0.5,
        )


def fill_stock() -> None:
    """Copies of one board, since drawing one costs the same whichever it is."""
    for puzzle in MADE:
        board = puzzle.make(Random(2), Difficulty.MEDIUM)
        kept = {"slug": puzzle.slug, "clues": board.clues, "solution": board.solution}
        StockBoard.objects.bulk_create(
            StockBoard(difficulty=Difficulty.MEDIUM, **kept) for _ in range(BOARDS)
        )


def playing(browser: Browser, group: Group) -> None:
    """Each opening is of an earlier date, so that each is the group's first."""
    dates = (group.today() - DAY * back for back in count())

    def start(slug: str) -> bytes:
        return browser.send_json(group.url("play_daily", slug, next(dates)), {})

    for slug in ("five-letters", "equation", "pipes", "traffic"):
        against_floor(browser, f"First opening: {PLAYABLE[slug].name}", partial(start, slug), 8)

    attempts = [json.loads(gzip.decompress(start("five-letters"))) for _ in range(BOARDS)]
    # None of these is ever the answer, so no guess is a finish.
    guesses = (
        (attempt["state"]["moves"], {"version": version, "action": "play", "play": word})
        for attempt in attempts
        for version, word in enumerate(("aahed", "takes", "xylyl"), 1)
    )
    against_floor(browser, "A guess", lambda: browser.send_json(*next(guesses)), 4)
