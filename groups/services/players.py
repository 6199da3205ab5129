"""Adding players by name."""

from collections.abc import Iterable

from groups.access.actors import Actor
from groups.models import Group, Player
from groups.writes.players import PlayerFinder
from groups.writes.writing import writing


def add_players(group: Group, names: Iterable[str], *, by: Actor) -> list[Player]:
    """Add the names that are not yet players, and return the new players."""
    with writing(group, by) as write:
        finder, names = PlayerFinder(write), list(names)
        finder.tell_apart(names)
        for name in names:
            finder.get_or_add(name, field="players")
        for player in finder.added:
            write.log("player", "added", subject=player.public_id)
        return finder.added
