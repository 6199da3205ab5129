"""Seasons in the change log."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from groups.changes import Description
from groups.models import Change, Group
from groups.wording import day


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    return [_describe(group, change) for change in changes]


def _describe(group: Group, change: Change) -> Description:
    after: Any = change.after
    if change.verb == "rescheduled":
        return Description(f"changed the seasons to {after['schedule']}")
    url = group.url("season", after["start"])
    if change.verb == "ended":
        return Description(f"ended the season on {day(dt.date.fromisoformat(after['end']))}", url)
    before: Any = change.before
    return Description(f"renamed the season {before['name']} to {after['name']}", url)
