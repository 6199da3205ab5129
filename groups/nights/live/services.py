"""Scoring, abandoning and reopening sheets. None of it is logged."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.utils import timezone
from django_scopes import scope

from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Role
from groups.nights.live import queries
from groups.nights.live.models import Sheet, Tap
from groups.nights.live.timer import NO_TIME, Timer
from groups.streams.nudges import nudge
from groups.streams.waiting import nudge_members

AMOUNT_DIGITS = 9
_CHANGING = ["status", "play", "version", "starter", "time_counted", "timed_since", "time_skipped"]
_SCORING_KINDS = (Tap.Kind.SCORE, Tap.Kind.UNDO, Tap.Kind.REDO)


@dataclass(frozen=True)
class TapInput:
    """A tap as a phone sends it."""

    key: str
    kind: str
    seat: int = 0
    line: int = 0
    amount: Decimal = Decimal(0)
    # The key of the change to undo or redo. An undo that arrives late must not take back
    # whatever somebody else has scored since.
    target: str = ""
    # How long it was on the phone, so that the timer goes by when it was made.
    waited: dt.timedelta = NO_TIME


@contextmanager
def changing(sheet: Sheet, by: Actor) -> Iterator[None]:
    """A transaction that holds the sheet's own lock, and saves it if its version has gone up.

    A sheet is not a result, so this takes no group lock. To hold both, take the group's first.
    """
    by.require(Role.MEMBER)
    with scope(group=sheet.group), transaction.atomic():
        sheet.refresh_from_db(fields=_CHANGING, from_queryset=Sheet.objects.select_for_update())
        version = sheet.version
        yield
        if sheet.version != version:
            sheet.save(update_fields=_CHANGING)
            nudge(sheet.group, sheet.topic, sheet.version)


def record_taps(sheet: Sheet, taps: Sequence[TapInput], *, by: Actor) -> dict[str, str]:
    """Count each tap once, in order. Returns the keys of those not counted, with the reasons.

    A sheet that has ended counts none, but keeps those that change scores as late taps.
    """
    refused, now = {}, timezone.now()
    with changing(sheet, by):
        seats = sheet.chairs.count()
        known = Tap.objects.filter(sheet=sheet, key__in=[tap_input.key for tap_input in taps])
        statuses = dict(known.values_list("key", "status"))
        for tap_input in taps:
            if tap_input.key in statuses:
                continue
            if not sheet.is_open and tap_input.kind not in _SCORING_KINDS:
                continue
            try:
                tap = _new_tap(sheet, tap_input, seats, by)
                if sheet.is_open:
                    _count(sheet, tap)
                    sheet.timer = _timer_after(sheet.timer, tap.kind, now - tap_input.waited)
                else:
                    tap.status = Tap.Status.LATE
            except Refused as refusal:
                refused[tap_input.key] = str(refusal)
            else:
                tap.save()
                statuses[tap_input.key] = tap.status
                sheet.version += 1
    late = [key for key, status in statuses.items() if status == Tap.Status.LATE]
    return refused | dict.fromkeys(late, f"The sheet had been {sheet.status}.")


def count_late_taps(sheet: Sheet, taps: Iterable[Tap]) -> None:
    """Inside `changing`. Correcting the sheet's play to match is the caller's job."""
    for tap in taps:
        # An undo or a redo that another phone has already made changes nothing.
        with suppress(Refused):
            _count(sheet, tap)
        tap.status = Tap.Status.COUNTED
        tap.save(update_fields=["status"])
        sheet.version += 1


def _new_tap(sheet: Sheet, tap_input: TapInput, seats: int, by: Actor) -> Tap:
    tap = Tap(group=sheet.group, sheet=sheet, key=tap_input.key, kind=tap_input.kind)
    tap.made_by, tap.sent_by = by.player, by.user
    if tap_input.kind not in (Tap.Kind.SCORE, Tap.Kind.STARTER):
        tap.target = tap_input.target
        return tap
    if not 0 <= tap_input.seat < seats:
        raise Refused("That player is not on this sheet.")
    tap.seat = tap_input.seat
    if tap_input.kind == Tap.Kind.STARTER:
        return tap
    if not 1 <= tap_input.line <= sheet.last_line:
        raise Refused("That round or category is not on this sheet.")
    if abs(tap_input.amount) >= 10**AMOUNT_DIGITS:
        raise Refused(f"An amount can have up to {AMOUNT_DIGITS} digits.")
    tap.line, tap.amount = tap_input.line, tap_input.amount
    return tap


def _timer_after(timer: Timer, kind: str, at: dt.datetime) -> Timer:
    if kind == Tap.Kind.PAUSE:
        return timer.paused(at)
    return timer.resumed(at) if kind == Tap.Kind.RESUME else timer.after_tap(at)


def _count(sheet: Sheet, tap: Tap) -> None:
    """Update the starter or the undo and redo stacks, or refuse what cannot be undone or redone."""
    if tap.kind in (Tap.Kind.STARTER, Tap.Kind.NO_STARTER):
        sheet.starter = tap.seat if tap.kind == Tap.Kind.STARTER else None
    if tap.kind not in _SCORING_KINDS:
        return
    changes = Tap.objects.filter(sheet=sheet, kind=Tap.Kind.SCORE, status=Tap.Status.COUNTED)
    if tap.kind == Tap.Kind.SCORE:
        changes.filter(undone_at__isnull=False, is_cleared=False).update(is_cleared=True)
        return
    change = changes.filter(key=tap.target).first()
    if change is None:
        raise Refused("That change is not on this sheet.")
    undoing = tap.kind == Tap.Kind.UNDO
    if undoing == (change.undone_at is not None):
        raise Refused(f"That change had already been {'undone' if undoing else 'redone'}.")
    if change.is_cleared:
        raise Refused("A newer change had cleared the redo.")
    change.undone_at = sheet.version if undoing else None
    change.save(update_fields=["undone_at"])


def abandon_sheet(sheet: Sheet, *, by: Actor) -> None:
    _abandon_or_reopen(sheet, Sheet.Status.ABANDONED, by)


def reopen_sheet(sheet: Sheet, *, by: Actor) -> None:
    """Take back an abandonment, and count the taps that arrived meanwhile."""
    _abandon_or_reopen(sheet, Sheet.Status.OPEN, by)


def _abandon_or_reopen(sheet: Sheet, status: Sheet.Status, by: Actor) -> None:
    with changing(sheet, by):
        if sheet.status == Sheet.Status.FINISHED:
            raise Refused("This sheet has been finished, and its play saved.")
        set_status(sheet, status)
        if sheet.is_open:
            count_late_taps(sheet, queries.late_taps().filter(sheet=sheet))


def require_open(sheet: Sheet) -> None:
    if not sheet.is_open:
        raise Refused(f"The sheet had been {sheet.status}.")


def set_status(sheet: Sheet, status: Sheet.Status) -> None:
    sheet.status = status
    sheet.version += 1
    nudge_members(sheet.group)
