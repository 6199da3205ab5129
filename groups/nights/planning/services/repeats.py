"""Regular nights: starting, changing and ending them, and the job that makes their dates."""

import datetime as dt
from copy import copy
from dataclasses import replace
from functools import partial

from django.utils import timezone
from django_scopes import scopes_disabled

from groups.access.actors import CLOCK, Actor
from groups.background.jobs import for_each
from groups.errors import Confirmed, Refused, require_confirmed
from groups.models import Group, Role
from groups.nights.models import NIGHTS
from groups.nights.planning import queries
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import DETAILS, Plan, Repeat
from groups.nights.planning.schedule import WEEK, Rule, moment, stand_ins
from groups.nights.planning.services import checks
from groups.nights.planning.services.checks import DetailsInput
from groups.nights.planning.services.plans import add_plan, places_lost
from groups.ui.wording import counted
from groups.writes.writing import writing

# A repeat's nights exist, and can be answered, this far ahead.
AHEAD = dt.timedelta(weeks=12)


def start_repeat(
    group: Group,
    rule: Rule,
    time: dt.time,
    details: DetailsInput,
    *,
    form_token: str = "",
    by: Actor,
) -> Plan:
    """Returns its first night."""
    with writing(group, by, Role.MEMBER) as write:
        values = {**_fields(rule, time), **details.checked(write)}
        if form_token and (repeat := Repeat.objects.filter(token=form_token).first()):
            checks.check_same(repeat, values)
        else:
            _check(group, rule, time)
            repeat = Repeat.objects.create(group=group, **values, token=form_token, made_by=by.user)
            _make_nights(group, repeat, rule.first, timezone.now())
            checks.log(write, repeat, "started")
        return queries.plans().filter(repeat=repeat)[0]


def change_repeat(
    repeat: Repeat,
    rule: Rule,
    time: dt.time,
    details: DetailsInput,
    *,
    version: int,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    """Change every night that has not begun, except in what was changed for one night alone."""
    with writing(repeat.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, repeat)
        group, old, now = write.group, copy(repeat), timezone.now()
        start = _first_day_to_come(group, old, now)
        if rule.every == old.every and rule.first == next_date(group, old, now):
            rule = Rule(rule.every, old.date, rule.until)  # the form shows the next date
        if not checks.assign(repeat, {**_fields(rule, time), **details.checked(write, old)}):
            return
        checks.check_version(repeat, version)
        _check(group, rule, time, is_new=(rule.every, rule.first) != (old.every, old.date))
        repeat.version += 1
        warnings = _follow(group, old, repeat, start, now)
        require_confirmed(warnings, confirmed)
        _make_nights(group, repeat, _first_day_to_come(group, repeat, now), now)
        checks.log(write, repeat, "changed", old.snapshot())


def end_repeat(repeat: Repeat, *, by: Actor, confirmed: Confirmed = True) -> None:
    """Cancel every night that has not begun. Their answers are kept."""
    with writing(repeat.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, repeat)
        yesterday = write.group.today() - queries.DAY
        left = list(repeat.plans.filter(starts_at__gt=timezone.now(), is_cancelled=False))
        if not left and repeat.until and repeat.until <= yesterday:
            return
        warnings = []
        for had in queries.attendances(left):
            warnings += _drop(had)
            checks.revise(write.group, had.plan)
        require_confirmed(warnings, confirmed)
        repeat.until, repeat.due_at = yesterday, None
        repeat.version += 1
        repeat.save()
        checks.log(write, repeat, "ended")


def extend_repeats(now: dt.datetime) -> None:
    """The job that keeps each repeat's nights made for the weeks ahead."""
    with scopes_disabled():
        due = Repeat.objects.filter(due_at__lte=now).values("group")
        groups = list(Group.objects.filter(pk__in=due, closed_at=None))
    active = (group for group in groups if NIGHTS in group.activities)
    for_each(active, "extend_repeats", partial(_extend, now=now))


def next_date(group: Group, repeat: Repeat, now: dt.datetime) -> dt.date:
    """Its next date that has not begun, or what that would be if it had not ended."""
    return next(replace(repeat.rule, until=None).dates(_first_day_to_come(group, repeat, now)))


def _first_day_to_come(group: Group, repeat: Repeat, now: dt.datetime) -> dt.date:
    """Today, or tomorrow once the repeat's time of day has passed."""
    today = now.astimezone(group.zone).date()
    return today if moment(today, repeat.time, group.zone) > now else today + queries.DAY


def _extend(group: Group, now: dt.datetime) -> None:
    with writing(group, CLOCK):
        for repeat in Repeat.objects.filter(due_at__lte=now):
            _make_nights(group, repeat, _first_day_to_come(group, repeat, now), now)


def _fields(rule: Rule, time: dt.time) -> dict[str, object]:
    return {"every": rule.every, "date": rule.first, "until": rule.until, "time": time}


def _check(group: Group, rule: Rule, time: dt.time, *, is_new: bool = True) -> None:
    if is_new:
        checks.check_date(group, rule.first, time)
    if rule.fault:
        raise Refused(rule.fault, field="every")
    if rule.until and rule.until < rule.first:
        raise Refused("The last date is before the first.", field="until")


def _make_nights(group: Group, repeat: Repeat, start: dt.date, now: dt.datetime) -> None:
    """Make the nights that are missing from `start` on, and save when the next falls due."""
    end = max(now.astimezone(group.zone).date() + AHEAD, repeat.date)
    made = set(repeat.plans.filter(slot__gte=start).values_list("slot", flat=True))
    shared = {**repeat.details(), "time": repeat.time, "made_by_id": repeat.made_by_id}
    for date in repeat.rule.between(start, end):
        if date not in made:
            add_plan(group, date=date, slot=date, repeat=repeat, **shared)
    after = next(repeat.rule.dates(end + queries.DAY), None)
    repeat.due_at = moment(after - AHEAD, dt.time(12), group.zone) if after else None
    repeat.save()


def _follow(group: Group, old: Repeat, new: Repeat, start: dt.date, now: dt.datetime) -> list[str]:
    """Bring the nights already made into line. Returns warnings about those with answers."""
    plans = queries.plans().filter(repeat=new)
    nights = list(plans.filter(starts_at__gt=now) | plans.filter(slot__gte=start))
    slots = {plan.slot for plan in nights if plan.slot}
    end = max([start, *slots]) + AHEAD
    dates = new.rule.between(min(start, _first_day_to_come(group, new, now)), end)
    lost = slots.intersection(old.rule.between(start, end)).difference(dates)
    taken = set(plans.filter(slot__in=dates).values_list("slot", flat=True))
    free = {d for d in dates if d not in taken and moment(d, new.time, group.zone) > now}
    shift = next_date(group, new, now) - next_date(group, old, now)
    moves = stand_ins(lost, free, shift, min(old.rule.period, new.rule.period))
    # Nights that an earlier change left out still stand for their weeks, answers and all.
    left_out = {slot for slot in slots if slot >= start}.difference(lost, dates)
    moves |= stand_ins(left_out, free.difference(moves.values()), shift, WEEK)
    warnings = []
    for had in queries.attendances(nights):
        plan, was = had.plan, copy(had.plan)
        if plan.slot in moves:
            plan.slot = moves[plan.slot]
        if plan.starts_at <= now:  # it was brought forward, and still stands for its date
            plan.save()
            continue
        if plan.slot in lost:
            warnings += _drop(had)
        # A dropped night keeps up too, or what it had would later pass for a change of its own.
        _inherit(plan, was, old, new, is_on=plan.slot in dates)
        if plan.slot not in lost:
            if plan.date != was.date and had.answers and not plan.is_cancelled:
                warnings.append(f"{_with_answers(was, had)} will move to {plan.when}.")
            warnings += places_lost(had, Attendance(plan, had.answers.values()))
        if _state(plan) != _state(was):
            checks.revise(group, plan)
    return warnings


def _inherit(plan: Plan, was: Plan, old: Repeat, new: Repeat, *, is_on: bool) -> None:
    for name in DETAILS:
        if getattr(plan, name) == getattr(old, name):
            setattr(plan, name, getattr(new, name))
    if plan.slot and (was.date, was.time) == (was.slot, old.time):
        plan.date, plan.time = plan.slot, new.time
    if is_on and plan.is_dropped:
        plan.is_cancelled = plan.is_dropped = False


def _drop(had: Attendance) -> list[str]:
    plan = had.plan
    if plan.is_cancelled:
        return []
    plan.is_cancelled = plan.is_dropped = True
    return [f"{_with_answers(plan, had)} will be cancelled."] if had.answers else []


def _with_answers(plan: Plan, had: Attendance) -> str:
    return f"{plan.when}, which has {counted(len(had.answers), 'answer')},"


def _state(plan: Plan) -> tuple[object, ...]:
    return plan.details(), plan.date, plan.time, plan.slot, plan.is_cancelled
