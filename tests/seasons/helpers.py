import datetime as dt

from django.utils import timezone

from groups.models import Player
from groups.replay.recalculation import catch_up_all
from groups.replay.scheduling import resume_overdue
from groups.schedule import run_jobs
from seasons.models import Revision
from tests.groups.nights.factories import play

D = dt.date.fromisoformat


def played(group, date, *orders, **facts):
    plays = [play(group, order, date=D(date), **facts) for order in orders]
    catch_up_all(group)
    return plays


def move(clock, utc):
    clock.move_to(dt.datetime.fromisoformat(utc).replace(tzinfo=dt.UTC))


def a_minute_of_serving():
    run_jobs(timezone.now())
    resume_overdue(timezone.now())


def archive():
    """Each revision's first day, last day, number and winners."""
    names = dict(Player.objects.values_list("public_id", "name"))
    return [
        (str(r.start), str(r.end), r.number, sorted(names[winner] for winner in r.winners))
        for r in Revision.objects.order_by("start", "number")
    ]
