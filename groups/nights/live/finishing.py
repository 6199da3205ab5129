"""Finishing a sheet, which saves it as a play."""

from collections.abc import Sequence

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused
from groups.imports.values import WHOLE_DIGITS
from groups.models import Role
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.live import queries
from groups.nights.live.models import Sheet
from groups.nights.live.scores import SheetScores
from groups.nights.live.services import changing, require_open, set_status
from groups.nights.models import Play
from groups.nights.services.plays import record_play
from groups.writes.writing import writing
from scoring.plays import Entry, Scoring


def finish_sheet(
    sheet: Sheet,
    *,
    totals: str,
    winners: Sequence[int] = (),
    won: bool | None = None,
    location: str = "",
    minutes: int | None = None,
    variant: str = "",
    expansions: tuple[str, ...] = (),
    rated: bool = True,
    note: str = "",
    by: Actor,
    confirmed: Confirmed = True,
) -> tuple[Play, bool]:
    """Save the sheet as a play. Returns the play, and whether it was this call that saved it.

    `totals` are those the finisher saw. `winners` are the seats that win a tie for the lead,
    and `won` is how a co-op game ended.
    """
    with writing(sheet.group, by, Role.MEMBER) as write, changing(sheet, by):
        write.own(sheet)
        if sheet.play:
            return sheet.play, False
        require_open(sheet)
        # Read again, since somebody may have come or gone before the lock was taken.
        scores = SheetScores.of(queries.sheets().get(pk=sheet.pk))
        _check_can_finish(scores, totals, winners)
        play_input = PlayInput(
            "",
            sheet.date,
            GameInput(scores.setup.game.name),
            _final_seats(scores, winners if scores.tied_for_the_lead else ()),
            _final_scoring(sheet, won),
            rated,
            note,
            summed=sheet.summed,
            location=location,
            minutes=minutes,
            variant=variant,
            expansions=expansions,
        )
        sheet.play = play = record_play(sheet.group, play_input, by=by, confirmed=confirmed)
        set_status(sheet, Sheet.Status.FINISHED)
        return play, True


def _final_seats(scores: SheetScores, winners: Sequence[int]) -> tuple[SeatInput, ...]:
    setup = scores.setup
    return tuple(
        SeatInput(
            seat.player.name if seat.player else None,
            Entry(scores.by_seat[number], winner=setup.side_of[number] in winners, team=seat.team),
            seat.guest_name,
            started=number == setup.starter,
        )
        for number, seat in enumerate(setup.seats)
        if number in scores.by_seat
    )


def _final_scoring(sheet: Sheet, won: bool | None) -> Scoring:
    if not sheet.is_co_op:
        return Scoring(sheet.scoring)
    if won is None:
        raise Refused("Say whether you won or lost.", field="outcome")
    return Scoring.CO_OP_WON if won else Scoring.CO_OP_LOST


def _check_can_finish(scores: SheetScores, totals: str, winners: Sequence[int]) -> None:
    if not scores.done and not scores.setup.sheet.is_co_op:
        raise Refused("Nothing has been scored yet.")
    if totals != scores.totals:
        raise Conflict("The totals changed while you were looking. These are the new ones.")
    if any(abs(row.total) >= 10**WHOLE_DIGITS for row in (*scores.rows, *scores.sides)):
        raise Refused(f"A total can have up to {WHOLE_DIGITS} digits.")
    check_tie_break([row.seat for row in scores.tied_for_the_lead], winners)


def check_tie_break(tied: Sequence[int], winners: Sequence[int]) -> None:
    if tied and not (winners and set(tied).issuperset(winners)):
        raise Refused("Say how the tie was settled.", field="winner")
