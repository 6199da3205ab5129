"""Notices that the clock causes. A job finds each one every minute, and it is queued once."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django_scopes import scopes_disabled

from groups.background.jobs import working_in
from groups.models import Group, GroupRow, User
from groups.notices.kinds import Kind
from groups.notices.models import Chat, Preferences, Reminded
from groups.notices.queueing import Destination, destinations, queue, reachable
from groups.notices.quiet_hours import DAY

# A page that was fetched this recently may still be in view: see `looking`.
LATELY = dt.timedelta(seconds=70)

Row = TypeVar("Row", bound=GroupRow)


def for_each_heard(
    rows: Callable[[], QuerySet[Row]], activity: str, work: Callable[[Row], object]
) -> None:
    """Work on rows from all groups, but for those in which nobody could be told."""
    with scopes_disabled():
        heard = Q(group__in=reachable().values("group")) | Q(group__in=Chat.objects.values("group"))
        found = list(rows().filter(heard, group__closed_at=None).select_related("group"))
    for row in found:
        if activity in row.group.activities:
            with working_in(row.group, "remind"):
                work(row)


def remind(
    group: Group,
    kind: Kind,
    subject: str,
    who: Q,
    *,
    at: dt.datetime,
    until: dt.datetime,
    now: dt.datetime,
    detail: str = "",
) -> None:
    """Queue it for each reader whose time has come, once for this subject and detail."""
    if not at - DAY <= now < until:  # quiet hours may bring it forward
        return
    due: dict[str, list[Destination]] = defaultdict(list)
    for each in destinations(kind, who):
        if _time_for(each.user, at, until) <= now:
            due[f"{kind.key} {subject} {detail} {each.user.pk if each.user else 'chat'}"] += [each]
    done = set(Reminded.objects.filter(key__in=due).values_list("key", flat=True))
    for key in due.keys() - done:
        with transaction.atomic():
            # Kept past `until`, which downtime or a change of plan may put back a little.
            lasting = {"expires_at": until + DAY}
            if Reminded.objects.get_or_create(group=group, key=key, defaults=lasting)[1]:
                queue(
                    group, kind, subject, due[key], until=until, detail=detail, news_at=now - LATELY
                )


def _time_for(user: User | None, at: dt.datetime, until: dt.datetime) -> dt.datetime:
    return Preferences.of(user).quiet_hours.time_to_warn(at, until) if user else at


def forget_old_reminders(now: dt.datetime) -> None:
    """A job."""
    with scopes_disabled():
        old = Reminded.objects.filter(expires_at__lt=now)
        if old.exists():  # on SQLite, even deleting nothing would wait for the write lock
            old.delete()
