"""Correcting, deleting, restoring and logging a result of any activity."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused
from groups.models import Result, Role
from groups.models.results import FIRST_YEAR
from groups.ui.wording import day
from groups.writes.writing import Write, writing

R = TypeVar("R", bound=Result)


def check_date(date: dt.date, *, latest: dt.date) -> None:
    if date > latest:
        raise Refused(f"{day(date)} is in the future.", field="date")
    if date.year < FIRST_YEAR:
        raise Refused(f"{day(date)} is too long ago. Check the year.", field="date")


def already_saved(model: type[R], form_token: str) -> R | None:
    """The result that this form token saved the first time it was sent."""
    # The second condition is the partial index's, which SQLite would not otherwise use.
    return model.objects.filter(token=form_token, token__gt="").first() if form_token else None


def log_result(write: Write, result: Result, verb: str, *, before: Any = None) -> None:
    write.log(
        result.kind,
        verb,
        activity=result.activity,
        subject=result.public_id,
        before=before,
        after=None if result.deleted_at else result.snapshot(),
    )


@contextmanager
def correcting(
    result: Result, *, version: int | None, by: Actor, confirmed: Confirmed = True
) -> Iterator[Write]:
    """Change `result` inside this block. It is then saved, logged and recalculated."""
    with writing(result.group, by, Role.MEMBER) as write:
        write.own(result)
        result.check_alone()
        by.require_may_correct(result)
        if result.deleted_at:
            raise Conflict(f"This {result.noun} has been deleted. An admin can restore it.")
        if version is not None and version != result.version:
            raise Conflict(
                f"Somebody else changed this {result.noun} while you had it open. "
                f"It now reads: {result.summary()}."
            )
        before, old_date = result.snapshot(), result.date
        old_order = getattr(result, "order", None)
        yield write
        if result.snapshot() != before:
            if old_order and result.date != old_date:
                before["order"] = old_order  # for `ordering.order_on`, should it be moved back
            _save(write, result, "corrected", before, old_date, confirmed)


def delete_result(
    result: Result, *, by: Actor, version: int | None = None, confirmed: Confirmed = True
) -> None:
    """Mark a result deleted. `version` is the one that the prompt showed."""
    with writing(result.group, by, Role.MEMBER) as write:
        write.own(result)
        result.check_alone()
        by.require_may_delete(result)
        if not result.deleted_at:
            changed = _changed_since(result, version)
            result.deleted_at = timezone.now()
            _save(write, result, "deleted", result.snapshot(), result.date, confirmed, changed)


def restore_result(
    result: Result, *, by: Actor, version: int | None = None, confirmed: Confirmed = True
) -> None:
    with writing(result.group, by) as write:
        write.own(result)
        result.check_alone()
        if result.deleted_at:
            changed = _changed_since(result, version)
            result.deleted_at = None
            _save(write, result, "restored", None, result.date, confirmed, changed)


def _changed_since(result: Result, version: int | None) -> list[str]:
    if version in (None, result.version):
        return []
    return [
        f"This {result.noun} has been changed since you opened this page. "
        f"It now reads: {result.summary()}."
    ]


def _save(
    write: Write,
    result: Result,
    verb: str,
    before: Any,
    old_date: dt.date,
    confirmed: Confirmed,
    warnings: Sequence[str] = (),
) -> None:
    result.version += 1
    result.save()
    log_result(write, result, verb, before=before)
    write.confirm(result.activity, [old_date, result.date], confirmed=confirmed, also=warnings)
    if result.affects_later_results:
        write.stale(result.activity)
    else:
        write.settle(result)
