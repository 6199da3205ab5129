"""What saving a night, a repeat and a poll have in common."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.models import Group, Membership, Player
from groups.nights.models import NIGHTS
from groups.nights.planning import notices
from groups.nights.planning.models import Details, Plan
from groups.nights.planning.schedule import moment
from groups.nights.queries import tonight
from groups.streams.nudges import nudge
from groups.streams.waiting import nudge_members
from groups.ui.wording import day
from groups.writes.writing import Write
from scoring.seasons import evening_of

FURTHEST = dt.timedelta(days=731)


@dataclass(frozen=True)
class DetailsInput:
    title: str = ""
    place: str = ""
    host: Player | None = None
    limit: int | None = None
    minutes: int | None = None
    note: str = ""

    def checked(self, write: Write, row: Details | None = None) -> dict[str, Any]:
        """As a model's fields. `row` is what they will replace, whose host may stay."""
        if self.host:
            write.own(self.host)
            if row and row.hosted_by == self.host:
                return {**vars(self), "host": row.host}
            if self.host.current.is_retired:
                raise Refused(f"{self.host} has retired. Choose another host.", field="host")
        return dict(vars(self))


def check_date(group: Group, date: dt.date, time: dt.time, field: str = "date") -> None:
    """Tonight may be planned after it has begun."""
    if date > group.today() + FURTHEST:
        raise Refused(f"{day(date)} is more than two years away.", field=field)
    if date < tonight(group) or evening_of(dt.datetime.combine(date, time)) < tonight(group):
        raise Refused(f"{day(date)} at {time:%H:%M} has passed.", field=field)


def require_organiser(row: Details, actor: Actor) -> None:
    if not row.is_organised_by(actor):
        raise PermissionDenied("Only an admin, the host or whoever planned it can change this.")


def own_to_change(write: Write, row: Details) -> None:
    write.own(row)
    require_organiser(row, write.by)


def check_version(row: Details, version: int) -> None:
    if version != row.version:
        raise Conflict("Somebody else changed this while you had the page open.")


def check_same(row: Details, values: dict[str, Any]) -> None:
    """For a form that has made `row` already: sent again unchanged, it is a second tap."""
    if any(getattr(row, name) != value for name, value in values.items()):
        raise Conflict(f"This form has already been used for {row}.")


def own_to_answer_for(write: Write, player: Player) -> None:
    write.own(player)
    if player != write.by.player:
        if not write.by.is_admin:
            raise PermissionDenied("Only an admin can answer for somebody else.")
        if Membership.objects.filter(player=player).exists():
            raise Refused(f"{player} has an account, and can answer for themselves.")
    if player.merged_into:
        raise Refused(f"{player} has been merged into {player.current}.")
    if player.is_retired:
        raise Refused(f"{player} has retired. An admin can bring them back, under Players.")


def assign(row: Details, values: dict[str, Any]) -> bool:
    """Set fields without saving. Says whether any was different."""
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    for name, value in changed.items():
        setattr(row, name, value)
    return bool(changed)


def revise(group: Group, plan: Plan) -> None:
    """Save a changed night as a new version, so that calendars replace their copy."""
    plan.starts_at = moment(plan.date, plan.time, group.zone)
    plan.version += 1
    plan.changed_at = timezone.now()
    plan.save()
    nudge(group, plan.topic)


def log(write: Write, row: Details, verb: str, before: dict[str, Any] | None = None) -> None:
    """Put a change in the change log, and tell the group if it is news."""
    kind, after = str(row._meta.model_name), row.snapshot()
    write.log(kind, verb, activity=NIGHTS, subject=row.public_id, before=before, after=after)
    notices.tell_of(write, row, verb)
    nudge_members(write.group)
