"""Games and matches as a form, a file or the API gives them, with players by name."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from groups.errors import Refused
from groups.imports.messages import quote
from groups.names import PLAYER_NAME_LENGTH, clean_name, name_key
from scoring.backgammon import CUBES, Level, Result

MOST_HINTS = 999
LONGEST_MATCH = 99_999
LONGEST_PLAYED_HERE = 25

# Scores from sittings whose games were not noted, each by the number of listed games before it.
NotedScores = Mapping[int, tuple[int, int]]

_COMPUTER = re.compile(r"computer(?: ?\( ?(?P<level>[^()]*?) ?\))?")


@dataclass(frozen=True, slots=True)
class Side:
    """A person, who has a name, or the computer, which has a level."""

    name: str = ""
    level: Level | None = None
    hints: int | None = None  # None when hints were off

    def __str__(self) -> str:
        return computer_name(self.level) if self.level else self.name


@dataclass(frozen=True, slots=True)
class GameInput:
    date: dt.date
    winner: Side
    loser: Side
    result: Result = Result.SINGLE
    cube: int = 1

    def check(self) -> None:
        check_sides(self.winner, self.loser)
        check_cube(self.cube)
        for hints in (self.winner.hints, self.loser.hints):
            if hints is not None and hints < 0:
                raise Refused(f"{hints} is not a number of hints.")
            if hints and hints > MOST_HINTS:
                raise Refused(f"{hints} hints is more than the most, {MOST_HINTS}.")


class MatchGame(NamedTuple):
    """One game within a match."""

    winner: int  # 0 for the match's first player, 1 for its second
    result: Result = Result.SINGLE
    cube: int = 1


class GameIdentity(NamedTuple):
    """Which of a match's stored games a corrected one is, and the day it was played."""

    id: str = ""  # empty for a new game
    date: dt.date | None = None  # None keeps its own, or moves it with the match's last day


@dataclass(frozen=True, slots=True)
class Sitting:
    """One day's play in a match: its games, the score it reached, or both."""

    date: dt.date
    games: tuple[MatchGame, ...] = ()
    score: tuple[int, int] | None = None  # None leaves it to the games


@dataclass(frozen=True, slots=True)
class MatchInput:
    players: tuple[str, str]
    length: int
    sitting: Sitting
    unrated: str = ""  # one of `models.Unrated`, for a match that is not rated
    identities: tuple[GameIdentity, ...] = ()  # one for each game, or none
    noted: NotedScores | None = None  # in a correction, None keeps those that are stored

    @property
    def game_dates(self) -> list[dt.date | None]:
        return [each.date for each in self.identities] or [None] * len(self.sitting.games)


def computer_name(level: Level) -> str:
    return f"Computer ({level.title()})"


def names_the_computer(name: str) -> bool:
    return bool(_COMPUTER.fullmatch(name_key(name)))


def side_named(name: str, hints: int | None = None) -> Side:
    """The computer if the name is the computer's, and otherwise a person."""
    computer = _COMPUTER.fullmatch(name_key(name))
    if not computer:
        return Side(clean_name(name, limit=PLAYER_NAME_LENGTH, field=None), hints=hints)
    try:
        return Side(level=Level(computer["level"]))
    except ValueError:
        levels = ", ".join(map(computer_name, Level))
        raise Refused(f"{quote(name)} needs a level. Write one of {levels}.") from None


def check_sides(one: Side, other: Side) -> None:
    if one.level and other.level:
        raise Refused(
            "The computer cannot play the computer. One side must be a person.", field="opponent"
        )
    if name_key(one.name) == name_key(other.name):
        raise Refused(f"{quote(one.name)} cannot play against themselves.", field="opponent")


def check_cube(cube: int) -> None:
    if cube not in CUBES:
        raise Refused(
            f"The cube cannot be on {cube}. It doubles: 1, 2, 4, up to {CUBES[-1]}.", field="cube"
        )
