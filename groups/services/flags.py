"""Flagging a result as wrong, and settling flags."""

from collections.abc import Collection

from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Change, Flag, Result, Role
from groups.notices.flags import tell_of_settling
from groups.streams.waiting import nudge_members
from groups.writes.writing import Write, writing


def raise_flag(result: Result, note: str, *, by: Actor) -> Flag:
    with writing(result.group, by, Role.MEMBER) as write:
        write.own(result)
        result.check_alone()
        if result.deleted_at:
            raise Refused(f"This {result.noun} has already been deleted.")
        nudge_members(write.group)
        # The same note twice is a double tap.
        return Flag.objects.get_or_create(
            group=write.group,
            kind=result.kind,
            subject=result.public_id,
            user=by.user,
            note=note,
            settled_at=None,
            defaults={"player": by.player},
        )[0]


def settle_flag(flag: Flag, answer: str, *, by: Actor) -> None:
    with writing(flag.group, by) as write:
        write.own(flag)
        mark_settled(write, flag, answer)


def settle_after_fixing(result: Result, flag_ids: Collection[str], *, by: Actor) -> None:
    """Settle those of a result's flags that were ticked on the form that put it right."""
    with writing(result.group, by) as write:
        write.own(result)
        for flag in Flag.objects.filter(subject=result.public_id).order_by("pk"):
            if flag.public_id in flag_ids:
                mark_settled(write, flag, _what_was_done(result, flag))


def _what_was_done(result: Result, flag: Flag) -> str:
    if result.deleted_at:
        return "It has been deleted."
    since = Change.objects.filter(subject=result.public_id, at__gte=flag.raised_at)
    return "It has been corrected." if since.filter(verb="corrected").exists() else "It stands."


def mark_settled(write: Write, flag: Flag, answer: str) -> None:
    """Settle a flag inside a write that is already open, with no check of the role."""
    if flag.settled_at is None:
        flag.settled_at, flag.answer = timezone.now(), answer
        flag.save()
        after = {"note": flag.note, "answer": answer}
        write.log("flag", "settled", subject=flag.subject, after=after)
        tell_of_settling(write, flag)
        nudge_members(write.group)
