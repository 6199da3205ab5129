"""Gives back to every clock the time for which the site was down."""

import datetime as dt

from django.db import transaction
from django.db.models import F
from django_scopes import scopes_disabled

from backgammon.play.models import Contest, Heartbeat
from backgammon.play.terms import Clock

# Each beat is a write, so they are frequent only while seconds matter.
LIVE_BEAT, SLOW_BEAT = dt.timedelta(seconds=3), dt.timedelta(minutes=1)
LATENESS = dt.timedelta(seconds=5)


def beat(now: dt.datetime, *, has_just_started: bool = False) -> None:
    """Note that the site is up. Called every second, it writes only when a beat is due."""
    give_back(now, even_if_brief=has_just_started)
    with scopes_disabled():
        is_live = Contest.objects.filter(ended_at=None, clock=Clock.LIVE).exists()
    interval = LIVE_BEAT if is_live else SLOW_BEAT
    if not Heartbeat.objects.filter(at__gt=now - interval, next_by__gt=now + LATENESS).exists():
        Heartbeat.objects.update_or_create(
            pk=1, defaults={"at": now, "next_by": now + interval + LATENESS}
        )


def give_back(now: dt.datetime, *, even_if_brief: bool = False) -> bool:
    """If a beat has been missed, move each deadline on by the time since the last. True if so."""
    last = Heartbeat.objects.filter(at__lt=now).first()
    if last is None or not (even_if_brief or now > last.next_by):
        return False
    with transaction.atomic(), scopes_disabled():
        # Of several processes that notice at once, one gives the time back.
        if Heartbeat.objects.filter(at=last.at).update(at=now, next_by=now + LIVE_BEAT + LATENESS):
            # A turn that began after the beat was missed began once the site was back.
            stopped = Contest.objects.filter(ended_at=None, turn_started_at__lte=last.next_by)
            stopped.update(deadline=F("deadline") + (now - last.at))
    return True


def is_attended(now: dt.datetime) -> bool:
    """Whether the process that moves for the computer and calls time is running."""
    return Heartbeat.objects.filter(next_by__gte=now).exists()
