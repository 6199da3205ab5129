from decimal import Decimal

from groups.access.actors import OPERATOR
from groups.nights.inputs import SeatInput
from groups.nights.live import queries
from groups.nights.live.scores import SheetScores
from groups.nights.live.services import TapInput, finish_sheet, record_taps, start_sheet
from groups.ui.forms import new_form_token
from scoring.plays import Entry, Scoring


def start(
    group, names="Ann Bo", *, game="Azul", scoring="highest", categories=None, form_token=None
):
    seats = [SeatInput(None if name == "Guest" else name, Entry()) for name in names.split()]
    options = {
        "scoring": Scoring(scoring),
        "categories": categories,
        "form_token": form_token or new_form_token(),
    }
    return start_sheet(group, game, seats, by=OPERATOR, **options)


def send(sheet, *taps):
    return record_taps(sheet, taps, by=OPERATOR)


def score(sheet, seat, amount, *, line=1):
    tap = TapInput(new_form_token(), "score", seat, line, Decimal(amount))
    assert send(sheet, tap) == {}
    return tap


def send_late(sheet, seat, amount, *, by=OPERATOR):
    tap = TapInput(new_form_token(), "score", seat, 1, Decimal(amount))
    assert record_taps(sheet, [tap], by=by) == {tap.key: f"The sheet had been {sheet.status}."}
    return tap


def scores_of(sheet):
    return SheetScores.of(queries.sheets().get(pk=sheet.pk))


def totals(sheet):
    return [row.total for row in scores_of(sheet).rows]


def finish(sheet, **options):
    return finish_sheet(sheet, **{"totals": scores_of(sheet).totals, "by": OPERATOR, **options})[0]
