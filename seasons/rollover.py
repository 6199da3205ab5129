"""The job that archives seasons once they have ended."""

import datetime as dt

from django_scopes import scopes_disabled

from groups.access.actors import CLOCK
from groups.background.jobs import for_each
from groups.models import Group, Progress
from groups.nights.models import NIGHTS
from groups.writes.writing import writing
from seasons.models import OpenSeason


def roll_over(now: dt.datetime) -> None:
    """Ask for a replay of each group with a season due, since any replay archives it."""
    with scopes_disabled():
        due = OpenSeason.objects.filter(archive_at__lte=now).values("group")
        under_way = Progress.objects.filter(activity=NIGHTS, due_at__isnull=False).values("group")
        groups = list(Group.objects.filter(pk__in=due, closed_at=None).exclude(pk__in=under_way))
    # A group that is closed, or has game nights switched off, catches up when it is back.
    for_each((group for group in groups if NIGHTS in group.activities), "roll_over", _replay)


def _replay(group: Group) -> None:
    with writing(group, CLOCK) as write:
        write.stale(NIGHTS)
