"""The puzzles every group can choose from: the house ten and the popular twelve."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from zoneinfo import ZoneInfo

from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Measure as Measure
from scoring.days import Turnover

# For puzzles with no limit of their own. As seconds, it is eleven days.
LARGEST_FIGURE = 999_999
MOST_HINTS = 999
# The characters that are kept of a share text's emoji grid.
LONGEST_GRID = 200


class Outcome(StrEnum):
    SOLVED = "solved"
    FAILED = "failed"
    GAVE_UP = "gave-up"


class Mode(StrEnum):
    """Only the daily scores."""

    DAILY = "daily"
    CATCH_UP = "catch-up"
    PRACTICE = "practice"
    FOR_YOU = "for-you"
    JUST_FOR_FUN = "just-for-fun"


@dataclass(frozen=True)
class Anchor:
    """A puzzle's first number and its date. Numbers go up by one a day."""

    number: int
    date: dt.date

    def date_of(self, number: int) -> dt.date:
        return self.date + dt.timedelta(days=number - self.number)


@dataclass(frozen=True)
class Puzzle:
    """A puzzle's fixed facts. A group's own copy of one is a `dailies.models.Puzzle`."""

    slug: str
    name: str
    label: str  # heads a column on a phone
    measure: Measure
    least: int = 1
    most: int | None = None  # before hints
    hint_cost: int = 0
    anchor: Anchor | None = None
    turnover: Turnover | None = None  # None: at each player's own midnight

    def in_mode(self, mode: str) -> "Puzzle":
        """Just for fun has no limit."""
        return replace(self, most=None) if mode == Mode.JUST_FOR_FUN else self

    def fault(self, figure: int) -> str | None:
        """Why nobody could finish on this figure, or None if they could."""
        most = LARGEST_FIGURE if self.most is None else self.most
        if figure < self.least:
            limit = f"the least is {self.least}"
        elif figure > most:
            limit = f"the most is {most}"
        else:
            return None
        return f"{self.name} cannot be solved with {figure} {self.measure}: {limit}."


HOUSE = tuple(
    Puzzle(
        each.slug,
        each.name,
        each.label,
        each.measure,
        most=each.most,
        hint_cost=30 if each.measure == Measure.SECONDS else 1,
    )
    for each in PLAYABLE.values()
)

_UTC_MIDNIGHT = Turnover(dt.UTC)
_PACIFIC_MIDNIGHT = Turnover(ZoneInfo("America/Los_Angeles"))
_NEW_YORK_EVENING = Turnover(ZoneInfo("America/New_York"), hour=22, weekend_hour=18)


def _linkedin(slug: str, name: str, label: str, first: dt.date) -> Puzzle:
    anchor = Anchor(1, first)
    return Puzzle(slug, name, label, Measure.SECONDS, anchor=anchor, turnover=_PACIFIC_MIDNIGHT)


# Hints cost nothing here. Share texts leave them out, so a cost would fall only on those who type.
POPULAR = (
    Puzzle(
        "wordle", "Wordle", "Wrdl", Measure.GUESSES, most=6, anchor=Anchor(0, dt.date(2021, 6, 19))
    ),
    Puzzle(
        "nerdle",
        "Nerdle",
        "Nrdl",
        Measure.GUESSES,
        most=6,
        anchor=Anchor(1, dt.date(2022, 1, 20)),
        turnover=_UTC_MIDNIGHT,
    ),
    Puzzle(
        "waffle",
        "Waffle",
        "Wafl",
        Measure.SWAPS,
        least=10,
        most=15,
        anchor=Anchor(1, dt.date(2022, 1, 22)),
        turnover=_UTC_MIDNIGHT,
    ),
    Puzzle(
        "connections",
        "Connections",
        "Conn",
        Measure.MISTAKES,
        least=0,
        most=3,
        anchor=Anchor(1, dt.date(2023, 6, 12)),
    ),
    Puzzle(
        "strands", "Strands", "Strd", Measure.HINTS, least=0, anchor=Anchor(1, dt.date(2024, 3, 4))
    ),
    Puzzle("mini", "Mini Crossword", "Mini", Measure.SECONDS, turnover=_NEW_YORK_EVENING),
    _linkedin("queens", "Queens", "Qns", dt.date(2024, 5, 1)),
    _linkedin("tango", "Tango", "Tngo", dt.date(2024, 10, 8)),
    _linkedin("zip", "Zip", "Zip", dt.date(2025, 3, 18)),
    _linkedin("mini-sudoku", "Mini Sudoku", "Sudo", dt.date(2025, 8, 12)),
    Puzzle(
        "pinpoint",
        "Pinpoint",
        "Pin",
        Measure.GUESSES,
        most=5,
        anchor=Anchor(1, dt.date(2024, 5, 1)),
        turnover=_PACIFIC_MIDNIGHT,
    ),
    _linkedin("crossclimb", "Crossclimb", "Clmb", dt.date(2024, 5, 1)),
)

PUZZLES = {puzzle.slug: puzzle for puzzle in HOUSE + POPULAR}
HOUSE_SLUGS = frozenset(puzzle.slug for puzzle in HOUSE)

# Where each popular puzzle is played.
ADDRESSES = {
    "wordle": "https://www.nytimes.com/games/wordle/index.html",
    "nerdle": "https://nerdlegame.com/",
    "waffle": "https://wafflegame.net/daily",
    "connections": "https://www.nytimes.com/games/connections",
    "strands": "https://www.nytimes.com/games/strands",
    "mini": "https://www.nytimes.com/crosswords/game/mini",
    **{
        slug: f"https://www.linkedin.com/games/{slug}/"
        for slug in ("queens", "tango", "zip", "mini-sudoku", "pinpoint", "crossclimb")
    },
}


def slugs_in(words: Iterable[str]) -> list[str]:
    """Each word is a slug, “house” for the house ten, or “none”."""
    sets = {"house": [puzzle.slug for puzzle in HOUSE], "none": [], "": []}
    return list(dict.fromkeys(slug for word in words for slug in sets.get(word, [word])))
