"""Seasons in the change log."""

from collections.abc import Sequence
from typing import Any

from groups.activities import Description
from groups.models import Change, Group
from groups.writes.change_log import logged_day


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    return [_describe(group, change) for change in changes]


def _describe(group: Group, change: Change) -> Description:
    after: Any = change.after
    if change.verb == "rescheduled":
        return Description(f"changed the seasons to {after['schedule']}")
    url = group.url("season", after["start"])
    if change.verb == "ended":
        return Description(f"ended the season on {logged_day(after['end'])}", url)
    before: Any = change.before
    return Description(f"renamed the season {before['name']} to {after['name']}", url)
