"""Turning push on and off for a browser."""

import datetime as dt

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_scopes import scope

from groups.errors import Refused
from groups.models import User
from groups.notices import hosts
from groups.notices.catalogue import TEST
from groups.notices.models import Device
from groups.notices.queueing import Destination, queue
from groups.notices.services.preferences import saved_preferences
from groups.queries import memberships_of

MOST_DEVICES = 10
TEST_LASTS = dt.timedelta(minutes=5)


def this_device(session: SessionBase) -> QuerySet[Device]:
    """The one that this sign-in has turned on, if it has."""
    return Device.objects.filter(session_key=session.session_key)


def turn_on(user: User, session: SessionBase, *, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser that another account had turned on becomes this one's."""
    if not hosts.push_service(endpoint):
        raise Refused("This browser uses a push service that the site does not send to.")
    values = {"user": user, "session_key": session.session_key, "p256dh": p256dh, "auth": auth}
    with transaction.atomic():
        saved_preferences(user)
        this_device(session).exclude(endpoint=endpoint).delete()
        Device.objects.update_or_create(endpoint=endpoint, defaults=values)
        others = Device.objects.filter(user=user).exclude(endpoint=endpoint).order_by("-pk")
        Device.objects.filter(pk__in=others[MOST_DEVICES - 1 :].values("pk")).delete()


def turn_off(session: SessionBase) -> None:
    this_device(session).delete()


def turn_off_elsewhere(user: User, session: SessionBase) -> None:
    Device.objects.filter(user=user).exclude(session_key=session.session_key).delete()


def send_test(user: User, session: SessionBase) -> None:
    device = this_device(session).first()
    groups = [each.group for each in memberships_of(user) if not each.group.closed_at]
    if device is None:
        raise Refused("Notices are off on this device. Turn them on first.")
    if not groups:
        raise Refused("Notices come from groups, so join or start one first.")
    now, to = timezone.now(), [Destination.of_device(device)]
    with scope(group=groups[0]), transaction.atomic():
        queue(groups[0], TEST, TEST.key, to, until=now + TEST_LASTS, pause=dt.timedelta(0))
