"""Which of a group's players and games the names in a file stand for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from groups.imports.arrivals import Arrivals
from groups.imports.models import GAME, PLAYER, Alias, Batch, named_model
from groups.models import Named, Player
from groups.names import name_key
from groups.services.players import Roster
from groups.writing import Write

# For a kind and a name's key, the name it is to go by. A guest has none.
Choices = Mapping[tuple[str, str], str]


@dataclass
class Sighting:
    name: str
    goes_by: str
    row: Named | None = None
    results: int = 0


class Matcher:
    """Applies today's choices and those remembered, and notes each name that it is asked about."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._meanings = {**_remembered(), **choices}
        self.arrivals = Arrivals()
        self._key = cache(name_key)
        self.seen: dict[tuple[str, str], Sighting] = {}

    def goes_by(self, kind: str, name: str) -> str:
        meaning = self._meanings.get((kind, self._key(name)), name)
        return name if self._key(meaning) == self._key(name) else meaning

    def note(self, kind: str, name: str, row: Named | None, *, results: int = 1) -> None:
        key = (kind, self._key(name))
        if key not in self.seen:
            self.seen[key] = Sighting(name, self.goes_by(kind, name))
        self.seen[key].row = row
        self.seen[key].results += results

    def remember(self, batch: Batch) -> None:
        for (kind, key), meaning in self._choices.items():
            Alias.objects.filter(kind=kind, key=key).delete()
            row = named_model(kind).objects.filter(name_key=name_key(meaning)).first()
            if not meaning or (row and row.name_key != key):
                Alias.objects.create(
                    group=batch.group, batch=batch, kind=kind, key=key, **{kind: row}
                )


def _remembered() -> Choices:
    meanings = {}
    for alias in Alias.objects.select_related(PLAYER, GAME):
        row = getattr(alias, alias.kind)
        meanings[alias.kind, alias.key] = row.current.name if row else ""
    return meanings


class MatchedRoster(Roster):
    """Takes names as the file has them, so that no choice can change a source key."""

    def __init__(self, write: Write, matcher: Matcher) -> None:
        super().__init__(write)
        self._matcher = matcher

    def is_guest(self, name: str) -> bool:
        """Ask once for each result, before `get_or_add`."""
        if self._matcher.goes_by(PLAYER, name):
            return False
        self._matcher.note(PLAYER, name, None)
        return True

    def _alike(self, name: str, field: str | None) -> Player | None:
        """A toss-up is listed as a new name, which the preview offers to match."""
        alike = self.index.alike(name)
        return alike[0] if len(alike) == 1 else None

    def get_or_add(self, name: str, *, field: str | None = None) -> Player:
        player = super().get_or_add(self._matcher.goes_by(PLAYER, name) or name, field=field)
        self._matcher.note(PLAYER, name, player)
        return player
