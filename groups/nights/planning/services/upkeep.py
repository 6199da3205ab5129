"""Keeps plans right when the group's time zone or its people change. The caller holds the lock."""

from django.db.models import F, Q
from django.utils import timezone

from groups.access.actors import OPERATOR
from groups.models import Group, Player
from groups.nights.planning import notices, queries
from groups.nights.planning.models import Answer, Apology, Plan, Poll, Repeat, Tick
from groups.nights.planning.schedule import moment
from groups.nights.planning.services.checks import revise
from groups.queries import with_those_merged_in
from groups.streams.nudges import nudge


def keep_local_times(group: Group) -> None:
    """After a change of time zone, a night at 19:30 is still at 19:30."""
    recent = Plan.objects.filter(date__gte=group.today() - queries.DAY)
    for plan in recent:
        starts_at = moment(plan.date, plan.time, group.zone)
        if starts_at != plan.starts_at and max(starts_at, plan.starts_at) > timezone.now():
            revise(group, plan)


def withdraw(group: Group, player: Player) -> None:
    """Free the places of somebody who has retired or left. Nights that have begun stand."""
    theirs = with_those_merged_in(player)
    to_come = Plan.objects.filter(starts_at__gt=timezone.now())
    involved = to_come.filter(Q(answers__player__in=theirs) | Q(host__in=theirs)).distinct()
    before = [queries.attendance(plan) for plan in involved]
    Answer.objects.filter(plan__in=to_come, player__in=theirs).delete()
    Tick.objects.filter(option__poll__plan=None, player__in=theirs).delete()
    Apology.objects.filter(player__in=theirs).delete()
    for plan in to_come.filter(host__in=theirs):
        plan.host = None
        revise(group, plan)
    for found in before:
        found.plan.refresh_from_db()
        nudge(group, found.plan.topic)
        notices.tell_of_places(found, by=OPERATOR)
    for model in (Repeat, Poll):
        model.objects.filter(host__in=theirs).update(host=None, version=F("version") + 1)
