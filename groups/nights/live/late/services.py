"""Applying, flagging and discarding the taps that reached a sheet after it had ended.

`key` names one sender's late taps, and `seen` is their version on the page that was answered.
"""

from collections.abc import Sequence

from django.utils.text import Truncator

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused
from groups.models import Flag, Role
from groups.nights.live.finishing import check_tie_break
from groups.nights.live.late.taps import LateTaps
from groups.nights.live.models import Sheet, Tap
from groups.nights.live.services import changing, count_late_taps
from groups.nights.models import Play
from groups.nights.services.plays import correct_play
from groups.services.flags import mark_settled, raise_flag
from groups.writes.writing import Write, writing

FLAG_NOTE_LENGTH = 500


def apply_late_taps(
    sheet: Sheet,
    key: str,
    *,
    seen: str,
    winners: Sequence[int] = (),
    by: Actor,
    confirmed: Confirmed = True,
) -> Play:
    """Correct the sheet's play by what the taps add up to, and put them on the sheet."""
    with writing(sheet.group, by, Role.MEMBER) as write:
        late = _find(write, sheet, key, seen)
        if late.play is None or late.obstacle:
            raise Refused(late.obstacle)
        if not late.may_apply(by):
            raise Refused("Only an admin can change this play now. You can ask one to.")
        check_tie_break([change.seat for change in late.new_tie], winners)
        play_input = late.corrected(late.play, winners)
        correct_play(late.play, play_input, version=None, by=by, confirmed=confirmed)
        with changing(sheet, by):
            count_late_taps(sheet, late.taps)
        _settle_flags(write, late, "The late taps were applied.")
        return late.play


def flag_late_taps(sheet: Sheet, key: str, *, seen: str, by: Actor) -> None:
    """Flag the play, to ask the admins to apply the taps."""
    with writing(sheet.group, by, Role.MEMBER) as write:
        late = _find(write, sheet, key, seen)
        if late.play is None or not late.gains:
            raise Refused("These taps would change no play.")
        if not late.is_flagged:
            note = Truncator(late.summary).chars(FLAG_NOTE_LENGTH)
            flag = raise_flag(late.play, note, by=by)
            Tap.objects.filter(pk__in=[tap.pk for tap in late.taps], flag=None).update(flag=flag)


def discard_late_taps(sheet: Sheet, key: str, *, seen: str, by: Actor) -> None:
    with writing(sheet.group, by, Role.MEMBER) as write:
        late = _find(write, sheet, key, seen)
        if not late.may_discard(by):
            raise Refused(f"Only {late.sender} or an admin can discard these taps.")
        Tap.objects.filter(pk__in=[tap.pk for tap in late.taps]).update(status=Tap.Status.DISCARDED)
        _settle_flags(write, late, "The late taps were discarded.")


def _find(write: Write, sheet: Sheet, key: str, seen: str) -> LateTaps:
    write.own(sheet)
    late = next((each for each in LateTaps.on(sheet) if each.key == key), None)
    if late is None:
        raise Refused("Those taps had already been dealt with.")
    if seen != late.version:
        raise Conflict("The play or the taps changed while you were looking. Check them again.")
    return late


def _settle_flags(write: Write, late: LateTaps, answer: str) -> None:
    for flag in Flag.objects.filter(pk__in=[tap.flag_id for tap in late.taps]):
        mark_settled(write, flag, answer)
