"""Follows merges of players and games.

A merge moves no copy, expansion or vote. Each is read as belonging to whatever its game or player
was merged into, so undoing the merge has nothing to put back.
"""

from groups.models import Player
from groups.nights.models import Game
from groups.queries import merged_into


class Merged:
    """The merges among a group's players, or among its games, read in one query."""

    def __init__(self, model: type[Game] | type[Player]) -> None:
        self._into = merged_into(model)

    def current(self, pk: int) -> int:
        return self._into.get(pk, pk)

    def family(self, pk: int) -> list[int]:
        """This one, and all that have been merged into it."""
        return [pk, *(each for each, into in self._into.items() if into == pk)]


def family(row: Game | Player) -> list[int]:
    return Merged(type(row)).family(row.pk)
