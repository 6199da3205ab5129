"""Names that players and games used to have, which old files go on using.

The change log holds every rename. A name that must not stay readable is kept as a digest instead.
"""

import datetime as dt
import hashlib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from groups.imports.models import GAME, PLAYER, Alias, Batch, ErasedName, named_model
from groups.models import Change, Named, Player
from groups.names import name_key, search_key


class _Rename(NamedTuple):
    at: dt.datetime
    kind: str
    public_id: str
    old_name: str


class FormerNames:
    """Finds the player or game that most recently had a name."""

    def __init__(self) -> None:
        held = [
            (rename.at, rename.kind, digest, rename.public_id)
            for rename in _renames()
            for digest in _digests(rename.old_name)
        ]
        erased = ErasedName.objects.values_list("at", "digest", "player__public_id")
        held += [(at, PLAYER, digest, public_id) for at, digest, public_id in erased]
        rows = {
            (kind, row.public_id): row
            for kind in (PLAYER, GAME)
            for row in named_model(kind).objects.filter(public_id__in={each[-1] for each in held})
        }
        self._holders: dict[tuple[str, str], Named] = {
            (kind, digest): rows[kind, public_id].current
            for _, kind, digest, public_id in sorted(held, key=lambda each: each[0])
            if (kind, public_id) in rows
        }

    def holder(self, kind: str, name: str) -> Named | None:
        found = (self._holders.get((kind, digest)) for digest in _digests(name))
        return next(filter(None, found), None)


def erase_from_imports(player: Player) -> None:
    """Swap the names that imports know a player by for digests, so that files still find them.

    Call it before the player's name, or any rename in the change log, is overwritten.
    """
    aliases = Alias.objects.filter(player=player)
    names = [(timezone.now(), name) for name in (player.name, *(each.key for each in aliases))]
    names += [(each.at, each.old_name) for each in _renames(subject=player.public_id)]
    ErasedName.objects.bulk_create(
        ErasedName(group_id=player.group_id, player=player, digest=digest, at=at)
        for at, name in names
        for digest in _digests(name)
    )
    aliases.delete()
    pattern = _in_a_file_name(name for _, name in names)
    for batch in Batch.objects.only("public_id", "files", "replaced_aliases"):
        _erase_from_batch(batch, player, pattern)


def _in_a_file_name(names: Iterable[str]) -> re.Pattern[str]:
    """Matches the names as whole words: "WhatsApp Chat with Ann Lee", "ann_lee_v_bo.mat"."""
    longest_first = sorted(names, key=len, reverse=True)
    spelt = "|".join("[ _-]".join(map(re.escape, name.split())) for name in longest_first)
    return re.compile(rf"(?<![^\W_])(?:{spelt})(?![^\W_])", re.IGNORECASE)


def _erase_from_batch(batch: Batch, player: Player, names: re.Pattern[str]) -> None:
    """Erase the player from a batch's replaced choices, its file names and its log entries."""
    was = str(batch)
    for file in batch.files:
        file["name"] = names.sub("someone", file["name"])
    batch.replaced_aliases = [
        alias for alias in batch.replaced_aliases if alias["target"] != player.public_id
    ]
    batch.save(update_fields=["files", "replaced_aliases"])
    for entry in Change.objects.filter(kind="import", subject=batch.public_id):
        if entry.after and entry.after["summary"].endswith(was):
            entry.after["summary"] = entry.after["summary"].removesuffix(was) + str(batch)
            entry.save(update_fields=["after"])


def _renames(**lookup: str) -> Iterator[_Rename]:
    entries = Change.objects.filter(Q(kind=PLAYER, verb="renamed") | Q(kind=GAME, verb="changed"))
    columns = ("at", "kind", "subject", "before", "after")
    for at, kind, subject, before, after in (
        entries.filter(**lookup).order_by("pk").values_list(*columns)
    ):
        if kind == PLAYER:
            yield _Rename(at, kind, subject, after["was"])
        elif before["name"] != after["name"]:
            yield _Rename(at, kind, subject, before["name"])


def _digests(name: str) -> list[str]:
    """Digests of the name with its accents, and then without."""
    keys = dict.fromkeys([name_key(name), search_key(name)])
    return [hashlib.blake2b(key.encode(), digest_size=16).hexdigest() for key in keys]
