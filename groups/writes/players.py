"""Finding, adding and recalling players during a write."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from groups.access import trials
from groups.activities import planners
from groups.errors import Refused
from groups.models import Player
from groups.name_search import NameIndex, only_one
from groups.names import GUEST, PLAYER_NAME_LENGTH, clean_name, name_key, unaccented
from groups.pieces import Box
from groups.writes.writing import Write


def clean_player_name(text: str, *, field: str | None = "name") -> str:
    name = clean_name(text, limit=PLAYER_NAME_LENGTH, field=field)
    if name_key(name) == name_key(GUEST):
        raise Refused(f"“{GUEST}” stands for an unnamed guest. Choose another name.", field=field)
    return name


class PlayerFinder:
    """Finds a group's players by name, whatever the case and accents, and adds the new ones."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.added: list[Player] = []
        self.index = NameIndex(Player)
        self._known: dict[str, Player] = {}
        self._exact_only: set[str] = set()

    def tell_apart(self, names: Iterable[str]) -> None:
        """Treat names in this list that differ only by accents (Rene, René) as two people."""
        spellings = Counter(unaccented(key) for key in {name_key(name) for name in set(names)})
        self._exact_only |= {key for key, count in spellings.items() if count > 1}

    def get(self, name: str, *, field: str | None = None) -> Player | None:
        key = name_key(name)
        if key not in self._known:
            player = self.index.spelt(name)
            if player is None and unaccented(key) not in self._exact_only:
                player = self._alike(name, field)
            if player is None:
                return None
            self._known[key] = player
        return self._known[key]

    def _alike(self, name: str, field: str | None) -> Player | None:
        return only_one(name, self.index.alike(name), field=field)

    def get_or_add(self, name: str, *, field: str | None = None) -> Player:
        if player := self.get(name, field=field):
            return player
        name = clean_player_name(name, field=field)
        if self.write.group.is_trial and Player.objects.count() >= trials.MOST_PLAYERS:
            raise Refused(
                f"A trial can have up to {trials.MOST_PLAYERS} players. Keep it to add more.",
                field=field,
            )
        colour, piece = self._box.deal()
        player = Player.objects.create(
            group=self.write.group, name=name, name_key=name_key(name), colour=colour, piece=piece
        )
        self._known[player.name_key] = player
        self.added.append(player)
        return player

    @cached_property
    def _box(self) -> Box:
        return Box(Player.objects.filter(merged_into=None).values_list("colour", "piece"))


def deal_pieces() -> None:
    """Deal everybody a colour and a piece afresh, starting with those who still play."""
    players = Player.objects.order_by("is_retired", "pk")
    in_turn, box = sorted(players, key=lambda player: player.merged_into_id is not None), Box()
    for player in in_turn:
        player.colour, player.piece = box.deal()
    Player.objects.bulk_update(in_turn, ["colour", "piece"], batch_size=500)


def withdraw(write: Write, player: Player) -> None:
    """Take somebody who has retired or left out of whatever is planned."""
    for planner in planners():
        planner.withdraw(write.group, player)


def recall(write: Write, player: Player) -> None:
    """Bring a player out of retirement, if they are in it."""
    if player.is_retired:
        player.is_retired = False
        player.save()
        write.log("player", "recalled", subject=player.public_id)
        write.all_stale()
