"""Tells members and the chat of a night that is planned, changed, cancelled or tomorrow."""

import datetime as dt
from collections import Counter
from functools import partial

from django.db.models import Q
from django.utils import timezone

from groups.access.actors import Actor
from groups.nights.models import NIGHTS
from groups.nights.planning import queries, wording
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import Details, Option, Plan, Poll, Repeat, Reply
from groups.nights.planning.schedule import moment
from groups.notices.kinds import EVERYWHERE, Kind, Message, Occasion
from groups.notices.queueing import EVERYBODY, tell
from groups.notices.reminders import for_each_heard, remind
from groups.ui.wording import isolated, listed
from groups.writes.writing import Write

NEWS_FOR = dt.timedelta(days=2)
REMINDER_TIME = dt.time(18)
# Nobody needs reminding of a night so soon after being told of it.
FRESH_FOR = dt.timedelta(hours=3)
# By the verbs of the change log.
_NEW = ("planned", "fixed", "started", "offered", "reopened")
_HEADINGS = {
    "moved": "Moved",
    "changed": "Changed",
    "cancelled": "Cancelled",
    "put back": "Back on",
    "ended": "Ended",
}


def tell_of(write: Write, row: Details, verb: str) -> None:
    """One notice for a night, a poll or a whole repeat."""
    if verb in _NEW or (verb in _HEADINGS and not isinstance(row, Poll)):
        kind, until = PLANNED if verb in _NEW else CHANGED, timezone.now() + NEWS_FOR
        tell(write.group, kind, row.public_id, EVERYBODY, until=until, by=write.by, detail=verb)


def tell_of_places(before: Attendance, *, by: Actor) -> None:
    """After a change to a night or its answers, tell those who have moved up from waiting."""
    if not before.waiting:
        return
    plan = before.plan
    gained = Counter(queries.attendance(plan).placed) - Counter(before.placed)
    who = Q(player__in=[person.player for person in gained if person in before.waiting])
    # A subject of its own, so that it neither replaces news of the night nor is replaced by it.
    tell(plan.group, PLACE, f"{plan.public_id} place", who, until=plan.ends_at, by=by)


def remind_of_tomorrow(now: dt.datetime) -> None:
    """A job."""
    soon = {"starts_at__range": (now, now + 3 * queries.DAY), "is_cancelled": False}
    for_each_heard(lambda: Plan.objects.filter(**soon), NIGHTS, partial(_remind, now=now))


def _remind(plan: Plan, now: dt.datetime) -> None:
    group = plan.group
    at = max(
        moment(plan.night - queries.DAY, REMINDER_TIME, group.zone), plan.changed_at + FRESH_FOR
    )
    if max(at, now) < moment(plan.night, dt.time(), group.zone):
        remind(
            group,
            TOMORROW,
            plan.public_id,
            EVERYBODY,
            at=at,
            until=plan.starts_at,
            now=now,
            detail=plan.night.isoformat(),
        )


def _word_news(occasion: Occasion) -> Message | None:
    subject = occasion.subject
    if plan := queries.plans().filter(public_id=subject).first():
        return _word_night(plan, occasion)
    if repeat := Repeat.objects.filter(public_id=subject).first():
        return _word_repeat(repeat, occasion)
    if poll := Poll.objects.filter(public_id=subject, is_closed=False).first():
        dates = listed(Option.objects.filter(poll=poll).order_by("date", "time"))
        title = f"{isolated(poll.name)}: which dates can you make?"
        return Message(title, f"{dates}.", poll.get_absolute_url(), [occasion.group.url("home")])
    return None


def _word_night(plan: Plan, occasion: Occasion) -> Message | None:
    verb = occasion.detail
    if plan.ends_at < occasion.now or plan.is_cancelled != (verb == "cancelled"):
        return None
    # A new date may suit somebody who could not make the old one.
    if verb in ("changed", "cancelled") and _has_said_no(plan, occasion):
        return None
    title = f"{_HEADINGS.get(verb, 'Planned')}: {isolated(plan.name)}, {plan.when}"
    body = "It is not going ahead." if plan.is_cancelled else _where_and_note(plan)
    return Message(title, body, plan.get_absolute_url())


def _word_repeat(repeat: Repeat, occasion: Occasion) -> Message | None:
    to_come = queries.plans().filter(repeat=repeat, starts_at__gt=occasion.now, is_cancelled=False)
    name, plans = isolated(repeat.name), occasion.group.url("plans")
    if (first := to_come.first()) is None:
        body = "Its nights to come are cancelled."
        return None if occasion.detail in _NEW else Message(f"Ended: {name}", body, plans)
    if occasion.detail == "ended":
        return None
    title = f"{_HEADINGS.get(occasion.detail, 'Planned')}: {name}, {repeat.pattern}"
    body = f"The next is on {first.when}. {_where_and_note(repeat)}".strip()
    return Message(title, body, first.get_absolute_url())


def _word_reminder(occasion: Occasion) -> Message | None:
    plan = queries.plans().filter(public_id=occasion.subject, is_cancelled=False).first()
    if not plan or plan.night.isoformat() != occasion.detail or _has_said_no(plan, occasion):
        return None
    found = queries.attendance(plan)
    heading = "Tomorrow" if plan.night > occasion.group.today() else "Today"
    own = wording.standing(found, occasion.player) if occasion.player else ""
    lines = [wording.where(plan), wording.headcount(found), own]
    title = f"{heading}: {isolated(plan.name)} at {plan.time:%H:%M}"
    return Message(title, "\n".join(filter(None, lines)), plan.get_absolute_url())


def _word_place(occasion: Occasion) -> Message | None:
    plan = queries.plans().filter(public_id=occasion.subject.split()[0], is_cancelled=False).first()
    if plan is None or occasion.player is None:
        return None
    found = queries.attendance(plan)
    if occasion.player not in found.players:
        return None
    title = f"A place has come free: {isolated(plan.name)}, {plan.when}"
    lines = [wording.standing(found, occasion.player), wording.where(plan)]
    return Message(title, "\n".join(filter(None, lines)), plan.get_absolute_url())


def _has_said_no(plan: Plan, occasion: Occasion) -> bool:
    player = occasion.player
    return player is not None and queries.attendance(plan).replies.get(player) == Reply.NO


def _where_and_note(row: Details) -> str:
    return "\n".join(filter(None, [wording.where(row), row.note]))


PLANNED = Kind("planned", "A night is planned", _word_news, EVERYWHERE)
CHANGED = Kind("changed", "A night is changed or cancelled", _word_news, EVERYWHERE)
TOMORROW = Kind("tomorrow", "A night is tomorrow", _word_reminder, EVERYWHERE)
PLACE = Kind("place", "You move up from a waiting list", _word_place)
