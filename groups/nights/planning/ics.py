"""Planned nights as iCalendar files.

Each night of a repeat is an event of its own, in UTC, so no calendar has to agree with the site
about repeat rules or time zones.
"""

import datetime as dt
import re
from collections.abc import Callable, Iterable

from groups.models import Group
from groups.nights.planning.models import Plan

REFRESH = dt.timedelta(hours=1)
# The format has no way to write these.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def calendar(
    group: Group,
    plans: Iterable[Plan],
    absolute: Callable[[str], str],
    *,
    for_member: bool,
    is_feed: bool = True,
) -> bytes:
    """`absolute` makes a path a whole address. Only a member's copy has the place and the host."""
    from icalendar import Calendar, Event, vDuration, vText

    made = Calendar()
    made.add("prodid", "-//Tabletopper//Planned nights//EN")
    made.add("version", "2.0")
    made.add("method", "PUBLISH")
    if is_feed:  # given a name, a single night would be opened as a new calendar
        made.add("name", vText(_text(group.name)))
        made.add("x-wr-calname", vText(_text(group.name)))
        made.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    for plan in plans:
        event = Event()
        link = absolute(group.url("plan", plan.public_id))
        for name, value in _properties(group, plan, link, for_member=for_member).items():
            event.add(name, value)
        made.add_component(event)
    return bytes(made.to_ical())


def _properties(group: Group, plan: Plan, link: str, *, for_member: bool) -> dict[str, object]:
    # Some calendars show a cancelled event as if it were on.
    summary = f"{'Cancelled: ' if plan.is_cancelled else ''}{plan.name} ({group.name})"
    host = f"Hosted by {plan.hosted_by}" if plan.host else ""
    private = [host, plan.note] if for_member else []
    return {
        # It names no host or slug, and so survives the group's move to another site.
        "uid": f"{plan.public_id}@tabletopper",
        "sequence": plan.version,
        "dtstamp": plan.changed_at,
        "last-modified": plan.changed_at,
        "dtstart": plan.starts_at,
        "dtend": plan.ends_at,
        "status": "CANCELLED" if plan.is_cancelled else "CONFIRMED",
        "summary": _text(summary),
        "description": _text("\n".join(filter(None, [*private, link]))),
        "url": link,
        **({"location": _text(plan.place)} if for_member and plan.place else {}),
    }


def _text(typed: str) -> str:
    return _CONTROLS.sub("", typed)
