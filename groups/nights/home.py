"""Plays as news for a group's home: who won, and any record score."""

import datetime as dt
from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, Q

from groups.home_parts import Highlight, News, named
from groups.models import Group
from groups.nights import queries
from groups.nights.models import Play, Seat
from groups.ui.wording import isolated, number
from scoring.plays import Scoring

# A game's first scores would all be records.
PLAYS_BEFORE_A_RECORD = 3


def news_of(play: Play, group: Group, at: dt.datetime, highlights: Sequence[Highlight]) -> News:
    seats = sorted(play.seat_list(), key=lambda seat: seat.place or 0)
    first = [seat for seat in seats if seat.place == 1] or seats
    who, game, detail = named(seat.name for seat in first), isolated(play.game), ""
    if play.is_co_op:
        title = f"{who} {'beat' if play.scoring == Scoring.CO_OP_WON else 'lost to'} {game}"
    elif beaten := seats[len(first) :]:
        title, detail = f"{who} won {game}", f"ahead of {named(seat.name for seat in beaten)}"
    else:
        title = f"{who} {'drew' if len(seats) > 1 and seats[0].place else 'played'} {game}"
    url = group.url("play", play.public_id)
    return News(play.date, at, first[0].player, title, detail, url, highlights)


def record_scores(plays: Sequence[Play]) -> Iterator[tuple[int, Highlight]]:
    """For each play in which somebody beat every earlier score at its game. Teams are left out."""
    best = [seat.pk for play in plays if (seat := _best_seat(play))]
    if not best:
        return
    date = OuterRef("play__date")
    earlier = queries.plays().filter(
        Q(date__lt=date) | Q(date=date, order__lt=OuterRef("play__order")),
        game=OuterRef("play__game"),
        scoring=OuterRef("play__scoring"),
        rated=True,
    )
    as_high = Q(scoring=Scoring.HIGHEST, seats__score__gte=OuterRef("score"))
    as_low = Q(scoring=Scoring.LOWEST, seats__score__lte=OuterRef("score"))
    # Not a maximum, so that the search stops at the first score that is as good.
    records = Seat.objects.filter(
        ~Exists(earlier.filter(as_high | as_low, seats__team="")),
        Exists(earlier[PLAYS_BEFORE_A_RECORD - 1 :]),
        pk__in=best,
        play__in=plays,  # or SQLite reads all the group's seats
    )
    for play_id, score in records.values_list("play", "score"):
        yield play_id, Highlight("record", f"A record score of {number(score or 0)}")


def _best_seat(play: Play) -> Seat | None:
    """A winner whose score is their own."""
    if not (play.rated and Scoring(play.scoring).by_score):
        return None
    winners = (seat for seat in play.seat_list() if seat.place == 1 and not seat.team)
    return next((seat for seat in winners if seat.score is not None), None)
