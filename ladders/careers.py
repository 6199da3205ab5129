"""Rates a run of plays, and sorts what happened by player."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ladders.history import Counted
from scoring.finishes import Finish
from scoring.rating import START, rate


class Career(NamedTuple):
    """One player's plays, oldest first. Columns, since whole columns are quick to add up."""

    plays: list[int]
    dates: list[dt.date]
    games: list[int]
    finishes: list[Finish]
    # The whole table's ratings, and which seat was this player's.
    going_in: list[list[int]]
    seats: list[int]
    before: list[int]
    changes: list[int]
    units: list[int]
    won: list[bool]
    lost: list[bool]

    def moment(self, index: int) -> tuple[dt.date, int]:
        return self.dates[index], self.plays[index]


def careers_over(plays: Iterable[Counted], ratings: Mapping[int, int]) -> dict[int, Career]:
    """By player. `ratings` are those before the first play, of anybody who has one."""
    current = defaultdict[Any, int](lambda: START, ratings)
    # Each player's rows end to end, to be sliced into columns.
    cells = defaultdict[int, list[Any]](list)
    for play, date, game, complexity, players, finish, units in plays:
        going_in = [current[player] for player in players]
        rated = rate(finish, going_in, complexity)
        changes = rated.changes if rated else [0] * len(going_in)
        won, lost = finish.won, finish.lost
        for seat, player in enumerate(players):
            if player is not None:
                before, change = going_in[seat], changes[seat]
                current[player] = before + change
                cells[player] += (
                    play, date, game, finish, going_in, seat,
                    before, change, units[seat], won[seat], lost[seat],
                )  # fmt: skip
    width = len(Career._fields)
    return {
        player: Career(*(own[column::width] for column in range(width)))
        for player, own in cells.items()
    }
