"""Takes out what an import filled in. Whatever has been changed since stays."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from groups.imports.models import Batch
from groups.models import Player
from groups.nights.filling_in.filling import COPIES, EXPANSIONS, GAMES, PLAYS, Updates
from groups.nights.filling_in.saved import PLAY_DETAILS, SavedPlay, saved_plays
from groups.nights.filling_in.shelf import BOX_DETAILS
from groups.nights.models import Copy, Expansion, ExpansionUsed, Game, Play, Seat
from groups.replay.bulk import in_parts

Entry = dict[str, Any]
# By public id, a player's primary key and that of whoever they have been merged into.
PlayerKeys = Mapping[str | None, set[int | None]]


def take_out_filled(batch: Batch, undone: Sequence[Batch]) -> None:
    """Each batch is left, unsaved, with only those of its expansions that are still in use."""
    if batch.filled:
        players: dict[str | None, set[int | None]] = defaultdict(set, {None: {None}})
        players.update(
            (each.public_id, {each.pk, each.current.pk}) for each in Player.objects.all()
        )
        updates = Updates()
        _from_plays(batch.filled.get(PLAYS, []), players, updates)
        _from_games(batch.filled.get(GAMES, []), updates)
        updates.save()
        _delete_copies(batch.filled.get(COPIES, []), players)
    for each in (batch, *undone):
        staying = _delete_unused(each.filled.get(EXPANSIONS, []))
        each.filled = {EXPANSIONS: staying} if staying else {}


def _from_plays(entries: Sequence[Entry], players: PlayerKeys, updates: Updates) -> None:
    by_play, losing_expansions = _by_id(entries, "play"), []
    for saved in saved_plays(by_play):
        for entry in by_play[saved.play.public_id]:
            _blank(saved.play, entry, PLAY_DETAILS, updates)
            _from_seats(saved, entry, players, updates)
            if saved.expansions and saved.expansions == set(entry.get("expansions", ())):
                losing_expansions.append(saved.play.pk)
        updates.next_version(Play, saved.play.pk)
    for part in in_parts(losing_expansions):
        ExpansionUsed.objects.filter(play__in=part).delete()


def _from_seats(saved: SavedPlay, entry: Entry, players: PlayerKeys, updates: Updates) -> None:
    for name, blank in (("role", ""), ("started", False)):
        for public_id, value in entry.get(name, ()):
            for seat in saved.seats:
                if seat.player_id in players[public_id] and getattr(seat, name) == value:
                    updates.set(Seat, seat.pk, name, blank)


def _from_games(entries: Sequence[Entry], updates: Updates) -> None:
    by_game = _by_id(entries, "game")
    for game in Game.objects.all():
        if game.public_id in by_game:
            for entry in by_game[game.public_id]:
                _blank(game, entry, BOX_DETAILS, updates)
            updates.next_version(Game, game.pk)


def _blank(row: Any, entry: Entry, names: Sequence[str], updates: Updates) -> None:
    for name in names:
        if name in entry and getattr(row, name) == entry[name]:
            updates.set(type(row), row.pk, name, row._meta.get_field(name).get_default())


def _delete_copies(entries: Sequence[Entry], players: PlayerKeys) -> None:
    added = {(entry["game"], pk) for entry in entries for pk in players[entry["owner"]]}
    here = Copy.objects.values_list("pk", "game__public_id", "owner")
    for part in in_parts([pk for pk, game, owner in here if (game, owner) in added]):
        Copy.objects.filter(pk__in=part).delete()


def _delete_unused(public_ids: Sequence[str]) -> list[str]:
    """Returns the public ids of the expansions that stay."""
    staying: list[str] = []
    for part in in_parts(public_ids):
        expansions = Expansion.objects.filter(public_id__in=part)
        expansions.filter(uses=None).delete()
        staying += expansions.values_list("public_id", flat=True)
    return staying


def _by_id(entries: Sequence[Entry], key: str) -> dict[str, list[Entry]]:
    """Several of an import's files may each have filled in something on one row."""
    found = defaultdict(list)
    for entry in entries:
        found[entry[key]].append(entry)
    return found
