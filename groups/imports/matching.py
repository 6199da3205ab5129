"""Matches the names in a file to the group's players and games."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from groups.imports.former_names import FormerNames
from groups.imports.models import GAME, PLAYER, Alias, Batch, named_model
from groups.imports.new_rows import NewRows
from groups.models import Named, Player
from groups.names import name_key
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write

# For a kind and a name's key, the name it is to go by. A guest has none.
Choices = Mapping[tuple[str, str], str]


@dataclass
class SeenName:
    """A name that the files use, what it was matched to, and how many results have it."""

    name: str
    goes_by: str
    row: Named | None = None
    results: int = 0
    # Whoever else had this name before a rename, whether or not it now stands for them.
    former: Named | None = None

    @property
    def is_former(self) -> bool:
        return self.former is not None and self.former == self.row


class Matcher:
    """Works out what each name stands for, and notes the names that it is asked about.

    Today's choice comes first, then a remembered one, then whoever has the name, and last
    whoever used to have it.
    """

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._meanings = {**_remembered(), **choices}
        self.new_rows = NewRows()
        self._key = cache(name_key)
        self._former = cache(FormerNames().holder)
        self._taken = {
            (kind, key)
            for kind in (PLAYER, GAME)
            for key in named_model(kind).objects.values_list("name_key", flat=True)
        }
        self.seen: dict[tuple[str, str], SeenName] = {}

    def goes_by(self, kind: str, name: str) -> str:
        renamed = self.renamed(kind, name)
        meaning = renamed.name if renamed else self._meanings.get((kind, self._key(name)), name)
        return name if self._key(meaning) == self._key(name) else meaning

    def renamed(self, kind: str, name: str) -> Named | None:
        """The player or game that a name stands for only because it used to be theirs."""
        key = (kind, self._key(name))
        return None if key in self._meanings or key in self._taken else self._former(kind, name)

    def note(self, kind: str, name: str, row: Named | None, *, results: int = 1) -> None:
        key = (kind, self._key(name))
        if key not in self.seen:
            former = self._former(kind, name)
            if former and former.name_key == self._key(name):
                former = None  # renamed, and renamed back
            self.seen[key] = SeenName(name, self.goes_by(kind, name), former=former)
        self.seen[key].row = row
        self.seen[key].results += results

    def remember(self, batch: Batch) -> None:
        """Save today's choices as aliases, for later imports."""
        for (kind, key), meaning in self._choices.items():
            if earlier := Alias.objects.filter(kind=kind, key=key).first():
                batch.replaced_aliases.append(earlier.snapshot())
                earlier.delete()
            row = named_model(kind).objects.filter(name_key=name_key(meaning)).first()
            # A former name needs no alias, which would spell out a name that has been erased.
            usual = None if (kind, key) in self._taken else self._former(kind, key)
            if not meaning or (row and row.name_key != key and row != usual):
                Alias.objects.create(
                    group=batch.group, batch=batch, kind=kind, key=key, **{kind: row}
                )

    def notes_on_renames(self, *, after: int) -> list[str]:
        """Notes for the report on former names, skipping the first `after` names seen."""
        notes = []
        for (kind, key), seen in list(self.seen.items())[after:]:
            if seen.is_former:
                notes.append(f"{seen.name} is now called {seen.former}.")
            elif seen.former and (kind, key) in self._taken and (kind, key) not in self._meanings:
                notes.append(
                    f"{seen.name} is taken to mean the {kind} now called that, "
                    f"though it was once the name of {seen.former}."
                )
        return notes


def forget_choices(batch: Batch) -> None:
    """Delete an undone import's choices of names, and restore those that they replaced."""
    Alias.objects.filter(batch=batch).delete()
    batches = Batch.objects.only("group", "public_id", "undone_at", "replaced_aliases")
    standing = {each.public_id: each for each in batches if not each.undone_at}
    settled = set(Alias.objects.values_list("kind", "key"))
    for each in batches.order_by("-pk"):
        for old in each.replaced_aliases:
            kind, key = name = old["kind"], old["key"]
            if name in settled or (each.undone_at and old["batch"] not in standing):
                continue
            settled.add(name)
            row = named_model(kind).objects.filter(public_id=old["target"]).first()
            if each.undone_at and (row or not old["target"]):
                chosen_in = standing[old["batch"]]
                Alias.objects.create(
                    group=batch.group, batch=chosen_in, kind=kind, key=key, **{kind: row}
                )


def _remembered() -> Choices:
    meanings = {}
    for alias in Alias.objects.select_related(PLAYER, GAME):
        row = getattr(alias, alias.kind)
        meanings[alias.kind, alias.key] = row.current.name if row else ""
    return meanings


class MatchedPlayerFinder(PlayerFinder):
    """Finds players through a `Matcher`.

    It takes names as the file has them, so that no choice can change a source key.
    """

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
        """The one similar player. With several, the name is new and the preview offers them."""
        alike = self.index.alike(name)
        return alike[0] if len(alike) == 1 else None

    def get_or_add(self, name: str, *, field: str | None = None) -> Player:
        player = super().get_or_add(self._matcher.goes_by(PLAYER, name) or name, field=field)
        self._matcher.note(PLAYER, name, player)
        return player
