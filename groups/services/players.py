from collections.abc import Iterable

from groups.actors import Actor
from groups.errors import Refused
from groups.models import Group, Player
from groups.names import GUEST, PLAYER_NAME_LENGTH, clean_name, name_key
from groups.writing import Write, writing


def clean_player_name(text: str, *, field: str | None = "name") -> str:
    name = clean_name(text, limit=PLAYER_NAME_LENGTH, field=field)
    if name_key(name) == name_key(GUEST):
        raise Refused(f"“{GUEST}” stands for an unnamed guest. Choose another name.", field=field)
    return name


class Roster:
    """Finds a group's players by name, whatever the case, and adds those who are new."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.added: list[Player] = []
        self._known: dict[str, Player] = {}

    def get(self, name: str) -> Player | None:
        key = name_key(name)
        if key not in self._known:
            player = Player.objects.filter(name_key=key).first()
            if player is None:
                return None
            self._known[key] = player.current
        return self._known[key]

    def get_or_add(self, name: str, *, field: str | None = None) -> Player:
        if player := self.get(name):
            return player
        name = clean_player_name(name, field=field)
        player = Player.objects.create(group=self.write.group, name=name, name_key=name_key(name))
        self._known[player.name_key] = player
        self.added.append(player)
        return player


def add_players(group: Group, names: Iterable[str], *, by: Actor) -> list[Player]:
    """Add those who are not here yet."""
    with writing(group, by) as write:
        roster = Roster(write)
        for name in names:
            roster.get_or_add(name, field="players")
        for player in roster.added:
            write.log("player", "added", subject=player.public_id)
        return roster.added
