"""Follows merges of players and games.

A merge moves no copy, expansion or vote. Each is read as belonging to whatever its game or player
was merged into, so undoing the merge has nothing to put back.
"""

from groups.models import Player
from groups.nights.models import Game


class Merged:
    """The merges among a group's players, or among its games, read in one query."""

    def __init__(self, model: type[Game] | type[Player]) -> None:
        merged = model.objects.exclude(merged_into=None)
        self._into = {pk: into for pk, into in merged.values_list("pk", "merged_into") if into}

    def current(self, pk: int) -> int:
        while pk in self._into:
            pk = self._into[pk]
        return pk

    def family(self, pk: int) -> list[int]:
        """This one, and all that have been merged into it."""
        return [pk, *(each for each in self._into if self.current(each) == pk)]


def family(row: Game | Player) -> list[int]:
    return Merged(type(row)).family(row.pk)
