"""A trial's game nights: a few weeks of plays, a sheet in progress and a night to answer."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal

from groups.models import Group, Player
from groups.nights import demo
from groups.nights.inputs import SeatInput
from groups.nights.live.services import TapInput, record_taps
from groups.nights.live.starting import start_sheet
from groups.nights.planning.models import Reply
from groups.nights.planning.services.answers import answer
from groups.nights.planning.services.checks import DetailsInput
from groups.nights.planning.services.plans import plan_night
from groups.nights.queries import tonight
from groups.services.demo import INVENTOR, import_trial_rows
from groups.ui.forms import new_form_token
from scoring.plays import Entry

WEEKS = 6
GAMES = demo.GAMES[:5]
# Each seat's score in each round so far.
ROUNDS = ((7, 5, 9), (12, 14, 8))
REPLIES = (Reply.YES, Reply.YES, Reply.MAYBE)


def add_nights(group: Group, players: Sequence[Player]) -> None:
    names = [player.name for player in players]
    rows = demo.invented_rows(tonight(group), names, GAMES, WEEKS)
    import_trial_rows(group, "invented-plays.csv", demo.COLUMNS, rows)
    _start_sheet(group, names[:3])
    _plan_night(group, players[1:])


def _start_sheet(group: Group, names: Sequence[str]) -> None:
    sheet = start_sheet(
        group,
        GAMES[0].name,
        [SeatInput(name, Entry()) for name in names],
        scoring=GAMES[0].scoring,
        categories=None,
        form_token=new_form_token(),
        by=INVENTOR,
    )
    taps = [
        TapInput(new_form_token(), "score", seat, line, Decimal(score))
        for line, scores in enumerate(ROUNDS, start=1)
        for seat, score in enumerate(scores)
    ]
    record_taps(sheet, taps, by=INVENTOR)


def _plan_night(group: Group, others: Sequence[Player]) -> None:
    details = DetailsInput(place=f"{others[0]}’s kitchen", host=others[0], minutes=180)
    date = tonight(group) + dt.timedelta(days=3)
    plan = plan_night(group, date, dt.time(19, 30), details, by=INVENTOR)
    for player, reply in zip(others, REPLIES, strict=False):
        answer(plan, player, reply, by=INVENTOR)
