"""Merging two players or two games, and undoing a merge."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from groups.access.actors import Actor
from groups.activities import Reference, every_activity
from groups.errors import Confirmed, Refused
from groups.models import FormerMember, Membership, Merge, Named, Player, Result
from groups.writes.players import recall
from groups.writes.writing import Write, writing

N = TypeVar("N", bound=Named)


@dataclass(frozen=True)
class Merging(Generic[N]):
    """Merges players or games. `references` are the columns that refer to one."""

    model: type[N]
    references: Sequence[Reference]
    # Whose change log it goes in. Players belong to no one activity.
    activity: str = ""

    @property
    def kind(self) -> str:
        return str(self.model._meta.model_name)

    def appearances(self, row: N, *, deleted: bool = False) -> list[str]:
        """Count the results that name `row`, in words for each kind, such as "12 plays"."""
        counts = {
            model: model.objects.filter(pk__in=ids, deleted_at__isnull=not deleted).count()
            for model, ids in self._results_naming(row).items()
        }
        return [model.counted(count) for model, count in counts.items() if count]

    def merged_into(self, row: N) -> list[N]:
        return list(self.model.objects.filter(merged_into=row).order_by("name_key"))

    def check(self, source: N, target: N) -> None:
        if source == target:
            raise Refused(f"Choose another {self.kind} to merge {source} into.")
        for row in (source, target):
            if row.merged_into:
                raise Refused(f"{row} has already been merged into {row.merged_into}.")

    def merge(self, source: N, target: N, *, by: Actor, confirmed: Confirmed = True) -> Merge:
        with writing(target.group, by) as write:
            write.own(source, target)
            self.check(source, target)
            moved = {}
            for reference in self.references:
                rows = reference.naming(source)
                moved[reference.label] = list(
                    rows.values_list(reference.path("public_id"), flat=True)
                )
                rows.update(**{reference.field: target})
            merge = Merge.objects.create(
                group=write.group,
                kind=self.kind,
                source=source.public_id,
                target=target.public_id,
                moved=moved,
            )
            source.merged_into = target
            source.save()
            self._move_related(write, merge, source, target)
            self._finish(write, merge, "merged", confirmed)
            return merge

    def undo(self, merge: Merge, *, by: Actor, confirmed: Confirmed = True) -> None:
        """Undo a merge. Results recorded since then stay where they are."""
        with writing(merge.group, by) as write:
            write.own(merge)
            if merge.undone_at:
                return
            source, target = (
                self.model.objects.get(public_id=each) for each in (merge.source, merge.target)
            )
            if target.merged_into:
                raise Refused(f"First undo the later merge of {target} into {target.merged_into}.")
            self._move_back(merge, source, target)
            source.merged_into = None
            source.save()
            merge.undone_at = timezone.now()
            merge.save()
            self._move_related(write, merge, source, target)
            self._finish(write, merge, "unmerged", confirmed)

    def _move_back(self, merge: Merge, source: N, target: N) -> None:
        """Move references back by result, not column: a correction may have swapped sides."""
        later = Merge.objects.filter(target=merge.target, pk__gt=merge.pk, undone_at=None)
        moved: dict[Any, list[str]] = defaultdict(list)
        for reference in self.references:
            moved[reference.result_model] += merge.moved.get(reference.label, [])
        # A result that a later merge moved too had been corrected, and lost `source`, by then.
        taken = {pk for each in later for ids in each.moved.values() for pk in ids}
        for reference in self.references:
            model = reference.result_model
            ways = {"public_id__in": moved[model]}
            if model.part_of:
                # A match that was resumed since takes its later games with it.
                whole = model._meta.get_field(model.part_of).related_model
                ways[f"{model.part_of}__public_id__in"] = moved[whole]
            for lookup, every_id in ways.items():
                ids = [pk for pk in every_id if pk not in taken]
                rows = reference.naming(target).filter(**{reference.path(lookup): ids})
                # Read first: an update through a join can take PostgreSQL minutes, if its
                # statistics are from before a large import.
                found = list(rows.values_list("pk", flat=True))
                reference.naming(target).filter(pk__in=found).update(**{reference.field: source})

    def _move_related(self, write: Write, merge: Merge, source: N, target: N) -> None:
        """Move whatever else follows the results, in either direction."""

    def _results_naming(self, row: N) -> dict[type[Result], set[int]]:
        found: dict[type[Result], set[int]] = defaultdict(set)
        for reference in self.references:
            ids = reference.naming(row).values_list(reference.path("pk"), flat=True)
            found[reference.result_model].update(ids)
        return found

    def _finish(self, write: Write, merge: Merge, verb: str, confirmed: Confirmed) -> None:
        after = {"into": merge.target}
        write.log(self.kind, verb, activity=self.activity, subject=merge.source, after=after)
        for activity in [self.activity] if self.activity else write.group.activities:
            write.stale(activity)
        write.confirm_all(confirmed=confirmed)


class PlayerMerging(Merging[Player]):
    def __init__(self) -> None:
        activities = every_activity().values()
        super().__init__(Player, [each for a in activities for each in a.player_references])

    def check(self, source: Player, target: Player) -> None:
        super().check(source, target)
        theirs = self._results_naming(target)
        for model, ids in self._results_naming(source).items():
            if shared := ids & theirs[model]:
                result = model.objects.get(pk=min(shared))
                deleted = " It is deleted, but can be restored." if result.deleted_at else ""
                raise Refused(
                    f"{source} and {target} were both in one {result.noun}, so they cannot be "
                    f"one person: {result.summary()}.{deleted}"
                )
        if _claims(source, target).count() == 2:
            raise Refused(
                f"{source} and {target} are claimed by different members. Undo one claim first."
            )
        kept = _former_members(source, target).select_related("player")
        accounts: list[int | None] = [claim.user_id for claim in _claims(source, target)]
        accounts += [former.user_id for former in kept]
        if len(accounts) > 1 and (None in accounts or len(set(accounts)) > 1):
            raise Refused(
                f"{kept[0].player} is kept for a former member, and the other player is somebody "
                "else's. If they are one person, first release the player under Members."
            )

    def _move_related(self, write: Write, merge: Merge, source: Player, target: Player) -> None:
        if merge.undone_at:
            for claims in (_claims(target), _former_members(target)):
                claims.filter(public_id__in=merge.moved["claims"]).update(player=source)
            if merge.moved.get("recalled") and not (target.is_retired or _claims(target).exists()):
                target.is_retired = True
                target.save()
                write.log("player", "retired", subject=target.public_id)
            return
        if _claims(source).exists() or _former_members(source).exists():
            _former_members(target).delete()  # it can only be kept for the same account
        merge.moved["claims"] = []
        if not _claims(target).exists():
            for claims in (_claims(source), _former_members(source)):
                merge.moved["claims"] += claims.values_list("public_id", flat=True)
                claims.update(player=target)
        if target.is_retired and not source.is_retired:
            merge.moved["recalled"] = [target.public_id]
            recall(write, target)
        merge.save()


def _claims(*players: Player) -> QuerySet[Membership]:
    return Membership.objects.filter(player__in=players)


def _former_members(*players: Player) -> QuerySet[FormerMember]:
    return FormerMember.objects.filter(player__in=players)
