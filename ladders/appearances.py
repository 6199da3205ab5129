"""Rates a run of plays, and lists the players' appearances in them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ladders.history import Counted
from scoring.rating import START, rate


@dataclass(slots=True)
class Appearance:
    """One player in one play."""

    player: int
    play: Counted
    seat: int
    # The whole table's ratings before the play, seat by seat.
    going_in: list[int]
    change: int
    won: bool
    lost: bool


def rate_plays(plays: Iterable[Counted], ratings: Mapping[int, int]) -> list[Appearance]:
    """In order. `ratings` are those before the first play, of anybody who has one."""
    current = dict[int | None, int](ratings.items())
    appearances = []
    for play in plays:
        going_in = [current.get(player, START) for player in play.players]
        rated = rate(play.finish, going_in, play.complexity)
        changes = rated.changes if rated else [0] * len(going_in)
        won, lost = play.finish.won, play.finish.lost
        for seat, player in enumerate(play.players):
            if player is not None:
                current[player] = going_in[seat] + changes[seat]
                appearances.append(
                    Appearance(player, play, seat, going_in, changes[seat], won[seat], lost[seat])
                )
    return appearances


def by_player(appearances: Iterable[Appearance]) -> dict[int, list[Appearance]]:
    players = defaultdict(list)
    for each in appearances:
        players[each.player].append(each)
    return players
