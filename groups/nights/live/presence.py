"""Which phones have a sheet open, and when each was last heard from.

It is kept in the cache, since a poll must not write to the database. It only ever feeds a
warning: if the cache loses it, late taps can still correct the play.
"""

import datetime as dt
import hashlib
import time
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from groups.access.pages import GroupRequest
from groups.models import Membership
from groups.nights.live.models import Sheet
from groups.streams.nudges import nudge_now

# Three missed polls, or roll calls.
SILENCE = dt.timedelta(seconds=6)
ROLL_CALL_SECONDS = 1
KEPT_SECONDS = 7 * 24 * 60 * 60


class Heard(NamedTuple):
    """A phone's last request."""

    user: int
    at: dt.datetime
    # Drawn at random each time the sheet is shown.
    visit: str


LastHeard = dict[str, Heard]


@dataclass(frozen=True)
class Phone:
    """A phone that has a sheet open."""

    id: str
    owner: Membership
    heard_at: dt.datetime


def note_heard(request: GroupRequest, sheet: Sheet) -> None:
    """Each phone has an entry of its own, since they all answer a roll call at once."""
    if not sheet.is_open:
        return
    own, heard = _phone_id(request), Heard(request.user.pk or 0, timezone.now(), _visit(request))
    cache.set(_key(sheet, own), heard, KEPT_SECONDS)
    # Of two that arrive together one may be left off, until its next request.
    if own not in (phones := _phones(sheet)):
        cache.set(_key(sheet, "all"), {*phones, own}, KEPT_SECONDS)


def note_left(request: GroupRequest, sheet: Sheet) -> None:
    cache.delete(_key(sheet, _phone_id(request)))
    # A poll that was already on its way may still arrive, and must not bring the phone back.
    if visit := _visit(request):
        cache.set(_key(sheet, f"left:{visit}"), True, KEPT_SECONDS)


def call_roll(request: GroupRequest, sheet: Sheet) -> list[Phone]:
    """`out_of_touch`, after a moment for answers. A phone with a stream is silent until nudged."""
    nudge_now(sheet.group_id, sheet.topic)
    deadline = time.monotonic() + ROLL_CALL_SECONDS
    while (silent := out_of_touch(request, sheet)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return silent


def out_of_touch(request: GroupRequest, sheet: Sheet) -> list[Phone]:
    """The other phones that may be holding taps for an open sheet."""
    since = timezone.now() - SILENCE
    silent = {
        phone: last
        for phone, last in _others(request, sheet).items()
        if last.at < since and not cache.get(_key(sheet, f"left:{last.visit}"))
    }
    if not silent or not sheet.is_open:
        return []
    members = Membership.objects.filter(user__in=[last.user for last in silent.values()])
    owners = {member.user_id: member for member in members.select_related("player", "user")}
    return [
        Phone(phone, owners[last.user], last.at)
        for phone, last in sorted(silent.items())
        if last.user in owners
    ]


def _phone_id(request: GroupRequest) -> str:
    """A phone is known by its session, whose key must not be shown to anybody else."""
    return hashlib.sha256(str(request.session.session_key).encode()).hexdigest()[:12]


def _visit(request: GroupRequest) -> str:
    visit = request.GET.get("visit", "")[:20]
    return visit if visit.isalnum() else ""


def _key(sheet: Sheet, entry: str) -> str:
    return f"sheet-phones:{sheet.group_id}:{sheet.public_id}:{entry}"


def _phones(sheet: Sheet) -> set[str]:
    phones: set[str] = cache.get(_key(sheet, "all"), set())
    return phones


def _others(request: GroupRequest, sheet: Sheet) -> LastHeard:
    others = _phones(sheet) - {_phone_id(request)}
    return {phone: last for phone in others if (last := cache.get(_key(sheet, phone)))}
