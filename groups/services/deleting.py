"""Deleting a player or a game that has no results."""

from typing import Any

from groups.access.actors import Actor
from groups.activities import Holder, every_activity, holds
from groups.errors import Refused
from groups.models import FormerMember, Membership, Merge, Named, Player
from groups.services.merges import Merging
from groups.ui.wording import listed
from groups.writes.writing import writing


def with_merged(row: Named, merging: Merging[Any]) -> list[Named]:
    """The row, and then every one that has been merged into it. They are deleted together."""
    return [row, *(each for one in merging.merged_into(row) for each in with_merged(one, merging))]


def reasons_to_keep(row: Named, merging: Merging[Any]) -> list[str]:
    """Why it cannot be deleted, in sentences. Empty if it can."""
    reasons = []
    if row.merged_into:
        reasons.append(f"{row} has been merged into {row.merged_into}.")
    if results := merging.appearances(row):
        reasons.append(f"{row} is in {listed(results)}.")
    if deleted := merging.appearances(row, deleted=True):
        reasons.append(f"{row} is in {listed(deleted)}, deleted but kept for restoring.")
    if isinstance(row, Player) and Membership.objects.filter(player=row).exists():
        reasons.append(f"A member has claimed {row}. Undo the claim first.")
    if isinstance(row, Player) and FormerMember.objects.filter(player=row).exists():
        reasons.append(f"{row} is kept for a former member. Release them under Members first.")
    held = holds()
    for each in with_merged(row, merging):
        reasons += [f"{each} {reason}." for reason in held.get(each.public_id, ())]
    return reasons


def delete_named(row: Named, merging: Merging[Any], *, by: Actor) -> None:
    """Delete a player or game for good. The log keeps its name, so earlier entries still read."""
    with writing(row.group, by) as write:
        if not merging.model.objects.filter(pk=row.pk).exists():
            return  # a second tap
        write.own(row)
        if reasons := reasons_to_keep(row, merging):
            raise Refused(" ".join([f"{row} cannot be deleted.", *reasons]))
        for each in reversed(with_merged(row, merging)):
            for activity in every_activity().values():
                if isinstance(activity, Holder):
                    activity.release(each)
            facts = {"name": each.name}
            write.log(
                merging.kind,
                "deleted",
                activity=merging.activity,
                subject=each.public_id,
                after=facts,
            )
            Merge.objects.filter(source=each.public_id).delete()
            Merge.objects.filter(target=each.public_id).delete()
            merging.model.objects.filter(pk=each.pk).delete()
