"""How each role in a game has done, and whoever went first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from groups.names import name_key
from groups.nights import queries
from groups.nights.models import Game, Seat
from scoring.advantage import FEWEST_PLAYS, Advantage, advantage, chance_of_winning
from scoring.plays import Scoring


class Row(NamedTuple):
    play: int
    scoring: str
    side: int
    place: int
    role: str
    started: bool


class CoOpRecord(NamedTuple):
    role: str
    plays: int
    wins: int


@dataclass(frozen=True)
class WinRates:
    first: Advantage | None
    # The most played first.
    roles: list[tuple[str, Advantage]]
    # In co-op nobody is beaten, so there is no chance to compare with.
    co_op_roles: list[CoOpRecord]
    fewest_plays: int = FEWEST_PLAYS


def win_rates(game: Game) -> WinRates:
    first: list[tuple[float, bool]] = []
    roles, co_op = defaultdict[str, list[tuple[float, bool]]](list), defaultdict(list)
    names: dict[str, str] = {}
    for seats in _plays(game):
        sides_of = defaultdict(set)
        for seat in seats:
            if seat.role:
                name = names.setdefault(name_key(seat.role), seat.role)
                sides_of[name].add(seat.side)
        if Scoring(seats[0].scoring).co_op:
            for name in sides_of:
                co_op[name].append(seats[0].scoring == Scoring.CO_OP_WON)
            continue
        first += _trial(seats, {seat.side for seat in seats if seat.started})
        for name, sides in sides_of.items():
            roles[name] += _trial(seats, sides)
    compared = sum(len(trials) >= FEWEST_PLAYS for trials in roles.values())
    judged = [(name, advantage(its, compared=compared)) for name, its in roles.items() if its]
    return WinRates(
        advantage(first) if first else None,
        sorted(judged, key=lambda role: (-role[1].plays, name_key(role[0]))),
        sorted(
            (CoOpRecord(name, len(won), sum(won)) for name, won in co_op.items()),
            key=lambda record: (-record.plays, name_key(record.role)),
        ),
    )


def _plays(game: Game) -> Iterator[list[Row]]:
    """The seats of each rated play that has a result, and names a role or a starter."""
    plays = queries.plays().filter(game=game, rated=True).order_by()
    telling = Seat.objects.filter(~Q(role="") | Q(started=True), play__in=plays.values("pk"))
    seats = Seat.objects.filter(play__in=telling.values("play"), place__isnull=False)
    columns = ("play", "play__scoring", "side", "place", "role", "started")
    rows = map(Row._make, seats.order_by("play", "pk").values_list(*columns))
    return (list(its) for _, its in groupby(rows, lambda row: row.play))


def _trial(seats: list[Row], holding: set[int]) -> list[tuple[float, bool]]:
    """The chance that these sides had, and whether one won. Nothing if it was a certainty."""
    sides, winners = {s.side for s in seats}, {s.side for s in seats if s.place == 1}
    chance = chance_of_winning(sides=len(sides), winning=len(winners), holding=len(holding))
    return [(chance, bool(winners & holding))] if 0 < chance < 1 else []
