"""The values that describe a competition, the matches that may fill it, and its fixtures."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from scoring.tiebreaks import Line, Win, table


class Moment(NamedTuple):
    """When something happened. Within a day, a match goes by when it was recorded."""

    date: dt.date
    at: dt.datetime


class Entry(NamedTuple):
    """A place in the draw. After a merge, two may be one player's."""

    player: int
    joined: Moment | None = None  # for a late entrant
    withdrew: Moment | None = None


@dataclass(frozen=True, slots=True)
class Terms:
    """A competition that has been drawn."""

    id: int
    is_knockout: bool
    twice: bool
    lengths: Sequence[int]  # of each round's matches
    entries: Sequence[Entry]  # best seed first, and late entrants last
    start: Moment
    drawn_at: dt.datetime


class Played(NamedTuple):
    """A finished match."""

    id: str
    when: Moment
    winner: int
    loser: int
    length: int
    losers_points: int
    is_walkover: bool = False
    is_friendly: bool = False
    chosen_for: int | None = None  # the competition that somebody has said it counts for

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.winner, self.loser))


class Outcome(StrEnum):
    OPEN = ""
    PLAYED = "played"
    WALKOVER = "walkover"
    WITHDRAWAL = "withdrawal"
    BYE = "bye"


class Fixture(NamedTuple):
    competition: int
    round: int  # from 1
    number: int  # from 1, within its round
    length: int
    first: int | None  # None until it is known
    second: int | None
    outcome: Outcome = Outcome.OPEN
    winner: int | None = None
    match: str = ""
    date: dt.date | None = None
    losers_points: int = 0

    @property
    def win(self) -> Win | None:
        """Its result, as a table counts it."""
        loser = self.second if self.winner == self.first else self.first
        if self.winner is None or loser is None:
            return None
        played = self.outcome == Outcome.PLAYED
        return Win(self.winner, loser, (self.length, self.losers_points) if played else (0, 0))


def one_each(entries: Sequence[Entry]) -> dict[int, Entry]:
    """Each player's first entry, by its seed. They have withdrawn only if all of theirs have."""
    seeds: dict[int, list[int]] = {}
    for seed, entry in enumerate(entries):
        seeds.setdefault(entry.player, []).append(seed)
    kept = {}
    for own in seeds.values():
        gone = [withdrew for seed in own if (withdrew := entries[seed].withdrew)]
        kept[own[0]] = entries[own[0]]._replace(
            withdrew=max(gone) if len(gone) == len(own) else None
        )
    return kept


def standings(entries: Sequence[Entry], fixtures: Iterable[Fixture]) -> list[Line]:
    """A round robin's table."""
    kept = one_each(entries).values()
    players = [entry.player for entry in kept]
    wins = [win for each in fixtures if (win := each.win) and {win.winner, win.loser} <= {*players}]
    return table(players, wins, {entry.player for entry in kept if entry.withdrew})


def winners(terms: Terms, fixtures: Sequence[Fixture]) -> list[int]:
    """Nobody until every fixture is decided. A round robin's title can be shared."""
    decided = [each.winner for each in fixtures if each.winner is not None]
    if not fixtures or len(decided) < len(fixtures):
        return []
    if terms.is_knockout:
        return decided[-1:]
    return [line.player for line in standings(terms.entries, fixtures) if line.position == 1]
