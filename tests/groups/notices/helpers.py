import json

from django.utils import timezone
from django_scopes.state import state

from groups import schedule
from groups.access.actors import OPERATOR
from groups.notices import lanes
from groups.notices.logged_news import queue_logged_news
from groups.notices.models import Preferences, Service
from groups.notices.queueing import PAUSE
from groups.notices.services import chats
from tests.helpers import client_for
from tests.stand_ins import Phone

SECRET_PATH = "/hooks/very-secret"


def phone_of(member, service):
    """A browser in which this member has signed in, and turned notices on."""
    phone = Phone(service)
    phone.client = client_for(member.user)
    phone.client.post("/notices/push/on/", phone.subscription)
    return phone


def prefer(member, **values):
    Preferences.objects.update_or_create(user=member.user, defaults=values)


def take_mail(member):
    prefer(member, wants_mail=True, confirmed_address=member.user.email)


def connect(group, service, kind=Service.TELEGRAM):
    chats.connect(group, kind, service.origin + SECRET_PATH, room="-100", by=OPERATOR)


def posts(service):
    return [json.loads(each.body) for each in service.take(SECRET_PATH)]


def first_lines(service):
    return [each["text"].partition("\n")[0] for each in posts(service)]


class Clock:
    """Moves time on, and does the background work in this thread and in no group's scope."""

    def __init__(self, time_machine):
        self._time = time_machine

    def send(self, after=PAUSE):
        self._time.shift(after / 2)
        self._unscoped(queue_logged_news)
        self._time.shift(max(after / 2, PAUSE))
        for lane in lanes.lanes_due(timezone.now()):
            self._unscoped(lanes.clear_lane, lane)

    def reach(self, moment):
        """Run the minute's jobs then, and send what they queue."""
        self._time.move_to(moment, tick=False)
        for job in schedule.short_jobs():
            self._unscoped(job, timezone.now())
        self.send()

    def _unscoped(self, work, *args):
        outer = state.set({})
        try:
            work(*args)
        finally:
            state.reset(outer)
