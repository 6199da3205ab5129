"""Reads from the change log who has already left or been removed.

Their players are kept for them, and the invite links that were live at a removal are revoked.
"""

import datetime as dt
from typing import Any

from django.db import migrations
from django.db.models import Q

# A removal and its log entry were written one after the other, under the group's lock.
MOMENT = dt.timedelta(seconds=5)


def record_departures(apps: Any, schema_editor: Any) -> None:
    changes = apps.get_model("groups", "Change").objects
    gone = changes.filter(kind="member", verb__in=["left", "removed"])
    for group_id in set(gone.values_list("group", flat=True)):
        _record_for_group(apps, group_id)


def _record_for_group(apps: Any, group_id: int) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("groups", model).objects.filter(group=group_id)

    departures: dict[int, tuple[Any, Any]] = {}
    removals = list(rows("Removal").order_by("pk"))
    # Accounts do not move between sites, so what happened on an earlier one binds nobody.
    moved_in = rows("Change").filter(kind="group", verb="moved in").order_by("pk").last()
    entries = rows("Change").filter(kind="member", pk__gt=moved_in.pk if moved_in else 0)
    for entry in entries.order_by("pk"):
        if entry.verb == "removed":
            rows("Invite").filter(created_at__lt=entry.at, revoked_at=None).update(
                revoked_at=entry.at
            )
            entry.about_id = _removed_user(entry, removals)
        elif entry.verb == "left":
            entry.about_id = entry.user_id
        entry.save(update_fields=["about"])
        # Deleting an account logged no subject, but signed the entry with the player.
        signed = entry.player_id if entry.verb == "left" else None
        if player := rows("Player").filter(Q(public_id=entry.subject) | Q(pk=signed)).first():
            departures.pop(_merge_chain(player)[-1].pk, None)
            if entry.verb in ("left", "removed"):
                departures[_merge_chain(player)[-1].pk] = entry, player

    for player_id, (entry, player) in departures.items():
        if rows("Membership").filter(player=player_id).exists():
            continue
        former = rows("FormerMember").create(
            group_id=group_id, user_id=entry.about_id, player_id=player_id, left_at=entry.at
        )
        # So that undoing a merge made since then takes the claim back with the results.
        merged = [each.public_id for each in _merge_chain(player)[:-1]]
        for merge in rows("Merge").filter(kind="player", source__in=merged, undone_at=None):
            merge.moved["claims"] = [*merge.moved.get("claims", []), former.public_id]
            merge.save()


def _removed_user(entry: Any, removals: list[Any]) -> int | None:
    """None if the account has since been deleted."""
    for removal in removals:
        if entry.at - MOMENT <= removal.at <= entry.at:
            removals.remove(removal)
            return int(removal.user_id)
    return None


def _merge_chain(player: Any) -> list[Any]:
    return [player, *(_merge_chain(player.merged_into) if player.merged_into else [])]


class Migration(migrations.Migration):
    dependencies = [("groups", "0002_former_members")]

    operations = [migrations.RunPython(record_departures, migrations.RunPython.noop)]
