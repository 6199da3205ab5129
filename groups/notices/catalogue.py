"""Every kind of notice: the activities', and those that any group has."""

from django.urls import reverse

from groups.activities import every_activity
from groups.models import Group
from groups.notices.flags import FLAG_SETTLED
from groups.notices.kinds import EVERYWHERE, Kind, Message, Notifier, Occasion
from groups.notices.models import Way


def _word_test(occasion: Occasion) -> Message:
    if occasion.user:
        return Message("A test", "Notices reach this device.", reverse("notices"))
    group = occasion.group
    return Message("A test", f"This chat is connected to {group}.", group.get_absolute_url())


TEST = Kind("test", "", _word_test, EVERYWHERE)


def kinds(group: Group | None = None) -> dict[str, Kind]:
    """Those of a group's activities, or else of all."""
    found = [
        kind
        for key, activity in every_activity().items()
        if isinstance(activity, Notifier) and (group is None or key in group.activities)
        for kind in activity.notices
    ]
    return {kind.key: kind for kind in (*found, FLAG_SETTLED, TEST)}


def choices(way: Way, group: Group | None = None) -> list[Kind]:
    return [kind for kind in kinds(group).values() if kind.label and way in kind.ways]
