"""The page that explains scoring. Every figure on it comes from the engines."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.nights.models import NIGHTS, Game, Play, Seat
from groups.pieces import Box
from ladders.forms import CalculatorForm
from ladders.scorecards import Scorecard, scorecard
from scoring import rating
from scoring.finishes import finish
from scoring.plays import Entry, Scoring, place_seats
from scoring.points import league_points
from scoring.ranks import RANKS

CALCULATOR_DEFAULTS = {
    "complexity": 3,
    "per_player": 1,
    **{f"rating{n}": each for n, each in enumerate((1088, 1150, 1000, 960), start=1)},
    **{f"place{n}": n for n in range(1, 5)},
}
EXAMPLES = ((1, 2), (1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 4, 5), (1, 1, 3, 4), (1, 2, 3, 4, 4))


@group_view(PUBLIC, activity=NIGHTS)
def how_it_works(request: GroupRequest) -> HttpResponse:
    form = CalculatorForm(request.GET if "complexity" in request.GET else CALCULATOR_DEFAULTS)
    context = {
        "form": form,
        "card": _calculate(form) if form.is_valid() else None,
        "examples": [*map(_example, EXAMPLES), _example((1, 2, 2, 2), winner_only=True)],
        "duels": [
            (gap, rating.duel_gain(rating.START, rating.START + gap)) for gap in (-200, 0, 200)
        ],
        "ranks": RANKS,
        "rules": {"start": rating.START, "stake": rating.STAKE, "max_loss": rating.MAX_LOSS},
    }
    return render(request, "ladders/scoring.html", context)


def _example(places: tuple[int, ...], *, winner_only: bool = False) -> dict[str, Any]:
    table = finish(places, None, winner_only)
    rated = rating.rate(table, [rating.START] * len(places))
    changes: Sequence[int] = rated.changes if rated else ()
    return {"finish": table, "points": league_points(table, 1), "changes": changes}


def _calculate(form: CalculatorForm) -> Scorecard:
    """Scores a play that is never saved."""
    data = form.cleaned_data
    kind = Scoring.WINNER_ONLY if data["winner_only"] else Scoring.PLACES
    game = Game(complexity=data["complexity"], points_per_player=data["per_player"])
    ratings = [rating.START if each is None else each for each, _ in form.seats]
    placings = place_seats([Entry(place=Decimal(place)) for _, place in form.seats], kind)
    players, box = [Player(name=f"On {before}") for before in ratings], Box()
    for player in players:
        player.colour, player.piece = box.deal()
    seats = [
        Seat(player=player, side=placing.side, place=placing.place)
        for player, placing in zip(players, placings, strict=True)
    ]
    return scorecard(Play(game=game, scoring=kind), seats, ratings)
