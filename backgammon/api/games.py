import datetime as dt
from typing import Annotated

from django.http import Http404, HttpResponse
from ninja import Query
from pydantic import Field, StrictInt

from backgammon import models, queries
from backgammon.inputs import MOST_HINTS, GameInput, side_named
from backgammon.scorecards import Scorecard, scorecards
from backgammon.services import games
from groups.api.access import ApiRequest, group_router
from groups.api.errors import api_field_names
from groups.api.idempotency import save_once
from groups.api.paging import Page
from groups.api.results import Listing, Saved, find, newest_first, result_fields
from groups.api.schemas import Date, Input, Output, PlayerName, Version, example
from groups.transactions import snapshot
from groups.writes.players import clean_player_name
from groups.writes.results import delete_result
from scoring.backgammon import CUBES, Result

router = group_router("Backgammon games", models.BACKGAMMON)

Hints = Annotated[StrictInt, Field(ge=0, le=MOST_HINTS)]


class Win(Input):
    result: Result = Result.SINGLE
    cube: StrictInt = Field(1, ge=1, le=CUBES[-1])
    """1, 2, 4 and so on."""


class GameFacts(Win):
    winner: PlayerName
    """A new name adds a player. The computer is `Computer (Easy)`, `(Medium)`, `(Hard)` or
    `(Expert)`."""
    loser: PlayerName
    winner_hints: Hints | None = None
    """How many were used. Null if hints were off."""
    loser_hints: Hints | None = None

    def to_input(self, date: dt.date) -> GameInput:
        with api_field_names("winner"):
            winner = side_named(clean_player_name(self.winner, field=None), self.winner_hints)
        with api_field_names("loser"):
            loser = side_named(clean_player_name(self.loser, field=None), self.loser_hints)
        return GameInput(date, winner, loser, self.result, self.cube)


class NewGame(GameFacts):
    model_config = example(winner="Ann", loser="Bo", result="gammon", cube=2)

    date: Date | None = None
    """Left out, it is today."""


class CorrectedGame(GameFacts):
    date: Date
    version: Version


class Rated(Output):
    player: str
    rating: float | None
    """Afterwards, unrounded. Null if unrated, or waiting for a recalculation."""
    rating_change: float | None


class Scored(Rated):
    points: int
    """Negative for the loser."""


class Game(Saved):
    winner: str
    loser: str
    result: Result
    cube: int
    winner_hints: int | None
    loser_hints: int | None
    match: str | None
    """The id of the match it was part of."""
    changes: list[Scored]
    """The winner's, then the loser's. The computer keeps no score, nor does a deleted game."""


@router.get("/backgammon/games", response=Page[Game], summary="List games")
def list_games(request: ApiRequest, listing: Query[Listing]) -> Page[Game]:
    """With those played in matches."""
    counted = queries.games().prefetch_related("winner", "loser", "match")
    return newest_first(request, counted, listing, _shown)


@router.post("/backgammon/games", response={201: Game}, summary="Record a game")
def record_game(request: ApiRequest, body: NewGame) -> HttpResponse:
    @api_field_names(None, opponent="loser")
    def save() -> str:
        entered = body.to_input(body.date or request.group.today())
        return games.record_game(request.group, entered, by=request.actor).public_id

    return save_once(request, body, save, read_game)


@router.get("/backgammon/games/{game_id}", response=Game, summary="Read a game")
def read_game(request: ApiRequest, game_id: str) -> Game:
    return _shown(request, [_find(request, game_id)])[0]


@router.put("/backgammon/games/{game_id}", response=Game, summary="Correct a game")
def correct_game(request: ApiRequest, game_id: str, body: CorrectedGame) -> Game:
    """Send the whole game, as it should be. One in a match is corrected through the match."""
    game = _find(request, game_id)
    with api_field_names(None, opponent="loser"):
        games.correct_game(game, body.to_input(body.date), version=body.version, by=request.actor)
    with snapshot():
        return read_game(request, game_id)


@router.delete("/backgammon/games/{game_id}", response={204: None}, summary="Delete a game")
def delete_game(request: ApiRequest, game_id: str) -> None:
    delete_result(_find(request, game_id), by=request.actor)


def _find(request: ApiRequest, game_id: str) -> models.Game:
    game = find(request, models.Game.objects.select_related("winner", "loser", "match"), game_id)
    if game.is_deleted and not request.actor.is_member:
        raise Http404
    return game


def _shown(request: ApiRequest, some: list[models.Game]) -> list[Game]:
    return [
        Game(
            **result_fields(request, game) | {"deleted": game.is_deleted},
            winner=game.name_of(game.winner),
            loser=game.name_of(game.loser),
            result=Result(game.result),
            cube=game.cube,
            winner_hints=game.winner_hints,
            loser_hints=game.loser_hints,
            match=game.match.public_id if game.match else None,
            changes=[] if game.is_deleted else _changes(card),
        )
        for game, card in scorecards(some)
    ]


def _changes(card: Scorecard) -> list[Scored]:
    return [
        Scored(
            player=line.side.name,
            rating=line.after,
            rating_change=line.change,
            points=line.points.change,
        )
        for line in card.lines
    ]
