from decimal import Decimal

from groups.access.actors import OPERATOR
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.services.plays import record_play
from scoring.plays import Entry, Scoring


def described(order, *, date, game="Azul", scoring=Scoring.PLACES, **facts):
    """From a finishing order such as "Ann Bo=Cy Di+Ed Guest": = is a tie, and + a team."""
    seats = [
        SeatInput(
            None if name == "Guest" else name,
            Entry(place=Decimal(place), team=side if "+" in side else ""),
        )
        for place, level in enumerate(order.split(), start=1)
        for side in level.split("=")
        for name in side.split("+")
    ]
    return PlayInput("", date, GameInput(game), tuple(seats), scoring, **facts)


def play(group, order="Ann Bo", *, date=None, by=OPERATOR, form_token="", **facts):
    play_input = described(order, date=date or group.today(), **facts)
    return record_play(group, play_input, by=by, form_token=form_token)


def form_data(*seats, **fields):
    """What the record form posts. Each seat is a dict of its row's fields."""
    data = {"game": "Azul", "scoring": "highest", "token": "once", **fields}
    data |= {"seats-TOTAL_FORMS": len(seats), "seats-INITIAL_FORMS": 0}
    for number, seat in enumerate(seats):
        data |= {f"seats-{number}-{name}": value for name, value in seat.items()}
    return data


def details_of(saved):
    """As the database has them: the play's own, and then each seat's."""
    saved.refresh_from_db()
    own = (saved.location, saved.minutes, saved.variant, saved.expansion_names())
    return own, [(seat.name, seat.role, seat.started) for seat in saved.seat_list()]
