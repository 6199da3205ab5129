"""What filling in plays and filling in the shelf share."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import F

from groups.imports.importing import FileImport
from groups.imports.messages import blame
from groups.imports.models import PLAYER
from groups.models import Player
from groups.nights.inputs import GameInput, PlayInput
from groups.nights.models import ExpansionUsed, Game, Play
from groups.nights.services.details import ExpansionFinder
from groups.replay import bulk

# The keys of `Batch.filled`. Each holds a list, whose entries name rows by their public ids.
PLAYS, GAMES, COPIES, EXPANSIONS = "plays", "games", "copies", "expansions"


class Filling:
    """Finds what one file's names stand for, and notes on its batch what is filled in."""

    def __init__(
        self, file_import: FileImport, find_game: Callable[[GameInput], Game | None]
    ) -> None:
        self.file_import, self.find_game = file_import, find_game
        self._expansions = ExpansionFinder()

    def note(self, key: str, entry: Any) -> None:
        self.file_import.batch.filled.setdefault(key, []).append(entry)

    def is_guest(self, name: str | None) -> bool:
        return name is None or not self.file_import.matcher.goes_by(PLAYER, name)

    def find_player(self, name: str) -> Player | None:
        """It adds nobody."""
        goes_by = self.file_import.matcher.goes_by(PLAYER, name)
        return self.file_import.player_finder.get(goes_by) if goes_by else None

    def add_expansions(self, plays: Iterable[tuple[Play, PlayInput]]) -> dict[Play, list[str]]:
        """Give saved plays with no expansions those of their inputs. Returns their public ids."""
        used = {}
        for play, play_input in plays:
            if play_input.expansions:
                with blame(play_input.where):
                    used[play] = self._expansions.get_or_add(play.game, play_input.expansions)
        rows = [(play.pk, each.pk) for play, expansions in used.items() for each in expansions]
        if rows:
            bulk.insert(self.file_import.write.group, ExpansionUsed, ["play", "expansion"], rows)
        while self._expansions.added:
            self.note(EXPANSIONS, self._expansions.added.pop().public_id)
        return {play: [each.public_id for each in expansions] for play, expansions in used.items()}


class Updates:
    """Changes to single columns, made with a query for each value rather than each row."""

    def __init__(self) -> None:
        self._ids: defaultdict[tuple[Any, str, Any], list[int]] = defaultdict(list)

    def set(self, model: Any, pk: int, name: str, value: Any) -> None:
        self._ids[model, name, value].append(pk)

    def next_version(self, model: Any, pk: int) -> None:
        """So that a form opened earlier does not pass for current, and wipe the change."""
        self.set(model, pk, "version", F("version") + 1)

    def save(self) -> None:
        for (model, name, value), ids in self._ids.items():
            for part in bulk.in_parts(ids):
                model.objects.filter(pk__in=part).update(**{name: value})
