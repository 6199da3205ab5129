"""Renaming a player or a game, and retiring a player."""

from typing import Any

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Named, Player
from groups.name_search import NameIndex
from groups.names import name_key
from groups.services.merges import Merging, PlayerMerging
from groups.ui.wording import listed
from groups.writes.players import clean_player_name, withdraw
from groups.writes.writing import writing


def rename(row: Named, name: str, merging: Merging[Any]) -> list[str]:
    """Set the name, without saving. Returns a preview of where the change will show."""
    other = merging.model.objects.filter(name_key=name_key(name)).exclude(pk=row.pk).first()
    if other and other.merged_into:
        raise Refused(f"{other} is a name that was merged into {other.merged_into}.", field="name")
    if other:
        advice = " If they are the same, merge them." if row.pk else ""
        raise Refused(f"There is already a {merging.kind} called {other}.{advice}", field="name")
    preview = []
    if name_key(name) != row.name_key:
        preview += [
            f"{name} will be a different {merging.kind} from {each}. Only accents tell them apart."
            for each in NameIndex(merging.model).alike(name)
            if each != row
        ]
    was, row.name, row.name_key = row.name, name, name_key(name)
    if row.pk and name != was and (shown := merging.appearances(row)):
        preview.append(f"{was} will become {name} in {listed(shown)}, and in the archives.")
    return preview


def edit_player(
    player: Player,
    *,
    name: str,
    is_retired: bool,
    was_called: str,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    with writing(player.group, by) as write:
        write.own(player)
        if player.name not in (was_called, name):
            raise Conflict(f"Somebody renamed {was_called} to {player} while you had this open.")
        old_name, was_retired = player.name, player.is_retired
        preview = rename(player, clean_player_name(name), PlayerMerging())
        require_confirmed(preview, confirmed)
        player.is_retired = is_retired
        player.save()
        if player.name != old_name:
            write.log("player", "renamed", subject=player.public_id, after={"was": old_name})
        if is_retired != was_retired:
            write.log("player", "retired" if is_retired else "recalled", subject=player.public_id)
        if is_retired and not was_retired:
            withdraw(write, player)
        if (player.name, is_retired) != (old_name, was_retired):
            write.all_stale()
