"""Rates a run of plays, and lists each player's appearances in them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ladders.history import Counted
from scoring.rating import START, rate


@dataclass(slots=True)
class Appearance:
    """One player in one play."""

    play: Counted
    seat: int
    # The whole table's ratings before the play, seat by seat.
    going_in: list[int]
    change: int


def rate_plays(plays: Iterable[Counted], ratings: Mapping[int, int]) -> dict[int, list[Appearance]]:
    """By player, oldest first. `ratings` are those before the first play, of anybody with one."""
    current = dict[int | None, int](ratings.items())
    appearances = defaultdict(list)
    for play in plays:
        going_in = [current.get(player, START) for player in play.players]
        rated = rate(play.finish, going_in, play.complexity)
        changes = rated.changes if rated else [0] * len(going_in)
        for seat, player in enumerate(play.players):
            if player is not None:
                current[player] = going_in[seat] + changes[seat]
                appearances[player].append(Appearance(play, seat, going_in, changes[seat]))
    return appearances
