"""Planning, changing and cancelling one night."""

import datetime as dt
from typing import Any

from groups.access.actors import Actor
from groups.errors import Confirmed, require_confirmed
from groups.models import Group, Role
from groups.nights.planning import notices, queries
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import Plan
from groups.nights.planning.schedule import moment
from groups.nights.planning.services import checks
from groups.nights.planning.services.checks import DetailsInput
from groups.ui.wording import listed
from groups.writes.writing import writing


def plan_night(
    group: Group,
    date: dt.date,
    time: dt.time,
    details: DetailsInput,
    *,
    form_token: str = "",
    by: Actor,
) -> Plan:
    with writing(group, by, Role.MEMBER) as write:
        values = {"date": date, "time": time, **details.checked(write)}
        if form_token and (made := Plan.objects.filter(token=form_token).first()):
            checks.check_same(made, values)
            return made
        checks.check_date(group, date, time)
        plan = add_plan(group, **values, token=form_token, made_by=by.user)
        checks.log(write, plan, "planned")
        return plan


def add_plan(group: Group, *, date: dt.date, time: dt.time, **fields: Any) -> Plan:
    """For a service that holds the lock."""
    starts_at = moment(date, time, group.zone)
    return Plan.objects.create(group=group, date=date, time=time, starts_at=starts_at, **fields)


def change_plan(
    plan: Plan,
    date: dt.date,
    time: dt.time,
    details: DetailsInput,
    *,
    version: int,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    """Change this night alone, even if it is one of a repeat. Its answers stay."""
    with writing(plan.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, plan)
        before, had_places = plan.snapshot(), queries.attendance(plan)
        is_moved = (date, time) != (plan.date, plan.time)
        if not checks.assign(plan, {"date": date, "time": time, **details.checked(write, plan)}):
            return
        checks.check_version(plan, version)
        if is_moved:
            checks.check_date(write.group, date, time)
        require_confirmed(places_lost(had_places, queries.attendance(plan)), confirmed)
        checks.revise(write.group, plan)
        checks.log(write, plan, "moved" if is_moved else "changed", before)
        notices.tell_of_places(had_places, by=by)


def places_lost(before: Attendance, after: Attendance) -> list[str]:
    """A warning, if a lower limit or a new host sends anybody back to the waiting list."""
    lost = after.waiting[: max(0, len(after.waiting) - len(before.waiting))]
    lost = lost or [each for each in after.waiting if each not in before.waiting]
    return [f"{listed(lost)} will go on the waiting list for {after.plan.when}."] if lost else []


def set_cancelled(plan: Plan, *, cancelled: bool, by: Actor) -> None:
    """Cancel a night, or put it back on with the answers that it had."""
    with writing(plan.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, plan)
        if plan.is_cancelled != cancelled:
            plan.is_cancelled, plan.is_dropped = cancelled, False
            checks.revise(write.group, plan)
            checks.log(write, plan, "cancelled" if cancelled else "put back")
