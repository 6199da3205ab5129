from decimal import Decimal

from groups.access.actors import OPERATOR
from groups.nights.inputs import SeatInput
from groups.nights.live import queries
from groups.nights.live.finishing import finish_sheet
from groups.nights.live.models import Chair
from groups.nights.live.scores import SheetScores
from groups.nights.live.services import TapInput, record_taps
from groups.nights.live.starting import start_sheet
from groups.nights.live.table.services import seat_latecomer, set_chair_status
from groups.ui.forms import new_form_token
from scoring.plays import Entry, Scoring


def person(text):
    """A name, or a name and its team, as in "Ann:Red"."""
    name, _, team = text.partition(":")
    return SeatInput(None if name == "Guest" else name, Entry(team=team))


def start(group, names="Ann Bo", *, game="Azul", scoring="highest", form_token=None, **options):
    seats = [person(text) for text in names.split()]
    options = {
        "scoring": Scoring(scoring),
        "categories": None,
        "form_token": form_token or new_form_token(),
        **options,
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


def arrive(sheet, text):
    seat_latecomer(sheet, person(text), seats_seen=sheet.chairs.count(), by=OPERATOR)


def mark(sheet, seat, status):
    set_chair_status(sheet, seat, Chair.Status(status), by=OPERATOR)


def saved(play):
    return [(seat.name, seat.score, seat.place) for seat in play.seat_list()]


def scores_of(sheet):
    return SheetScores.of(queries.sheets().get(pk=sheet.pk))


def totals(sheet):
    return [row.total for row in scores_of(sheet).rows]


def finish(sheet, **options):
    return finish_sheet(sheet, **{"totals": scores_of(sheet).totals, "by": OPERATOR, **options})[0]
