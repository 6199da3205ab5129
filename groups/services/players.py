"""Adding players by name."""

from collections.abc import Iterable

from groups.access.actors import Actor
from groups.models import Group, Player
from groups.writes.players import PlayerFinder
from groups.writes.writing import writing


def add_players(group: Group, names: Iterable[str], *, by: Actor) -> list[Player]:
    """Add those who are not here yet."""
    with writing(group, by) as write:
        roster, names = PlayerFinder(write), list(names)
        roster.tell_apart(names)
        for name in names:
            roster.get_or_add(name, field="players")
        for player in roster.added:
            write.log("player", "added", subject=player.public_id)
        return roster.added
