import datetime as dt
from typing import Annotated

from django.http import HttpResponse
from ninja import Query
from pydantic import Field, StrictBool, StrictInt

from backgammon import models, queries
from backgammon.api.games import Rated, Win
from backgammon.competitions.services.common import catch_up_fixtures
from backgammon.inputs import (
    LONGEST_MATCH,
    GameIdentity,
    MatchGame,
    MatchInput,
    Sitting,
    check_cube,
    names_the_computer,
)
from backgammon.scorecards import match_card
from backgammon.services import matches
from groups.api.access import ApiRequest, group_router
from groups.api.errors import api_field_names
from groups.api.idempotency import save_once
from groups.api.paging import Page
from groups.api.results import Listing, Saved, find, newest_first, result_fields
from groups.api.schemas import Date, Input, Output, PlayerName, Version, example
from groups.errors import Refused
from groups.names import name_key, search_key
from groups.transactions import snapshot
from groups.writes.players import clean_player_name
from groups.writes.results import delete_result
from scoring.backgammon import Result

router = group_router("Backgammon matches", models.BACKGAMMON)

MOST_GAMES = 500
_A_PAIR = Field(min_length=2, max_length=2)


class NewMatchGame(Win):
    winner: PlayerName
    """One of `players`."""
    id: str | None = Field(None, max_length=40)
    """In a correction, the game that this is, so that it keeps its date and its place in that day.
    If no game has one, they are told by what has not changed."""
    date: Date | None = None
    """For a game played before the match's last day. Left out, a stored game keeps its own."""


class MatchFacts(Input):
    players: Annotated[list[PlayerName], _A_PAIR]
    """Two people. A new name adds a player."""
    length: StrictInt = Field(ge=1, le=LONGEST_MATCH)
    score: Annotated[list[StrictInt], _A_PAIR] | None = None
    """In the order of `players`. Give this, the games, or both. Short of `length`, the match is
    unfinished."""
    games: list[NewMatchGame] = Field([], max_length=MOST_GAMES)
    unrated: models.Unrated | None = None
    confirmed: StrictBool = False
    """A match that looks wrong gets 409: its games do not come to its score, somebody doubled in
    the Crawford game, another member has recorded it, or a knockout's later rounds would change.
    Send it again with this to insist."""

    def to_input(self, date: dt.date) -> MatchInput:
        first, second = (clean_player_name(name, field="players") for name in self.players)
        if names_the_computer(first) or names_the_computer(second):
            raise Refused(
                "A match is between people. Record games against the computer.", field="players"
            )
        games = tuple(self._game(number) for number in range(len(self.games)))
        score = (self.score[0], self.score[1]) if self.score else None
        sitting = Sitting(date, games, score)
        identities = tuple(GameIdentity(game.id or "", game.date) for game in self.games)
        unrated = str(self.unrated or "")
        return MatchInput((first, second), self.length, sitting, unrated, identities)

    def _game(self, number: int) -> MatchGame:
        game = self.games[number]
        # Accents count only when nothing else tells the two players apart.
        key = search_key if len({*map(search_key, self.players)}) > 1 else name_key
        keys = [key(name) for name in self.players]
        if key(game.winner) not in keys:
            raise Refused(f"{game.winner} is not in this match.", field=f"games[{number}].winner")
        with api_field_names(None, cube=f"games[{number}].cube"):
            check_cube(game.cube)
        return MatchGame(keys.index(key(game.winner)), game.result, game.cube)


class NewMatch(MatchFacts):
    model_config = example(players=["Ann", "Bo"], length=7, score=[7, 4])

    date: Date | None = None
    """Left out, it is today."""


class CorrectedMatch(MatchFacts):
    date: Date
    version: Version


class Match(Saved):
    players: list[str]
    length: int
    score: list[int]
    winner: str | None
    """Null until it is finished."""
    unrated: models.Unrated | None


class GameOfMatch(Output):
    id: str
    date: dt.date | None
    """Null if it was played on the match's own date."""
    winner: str
    result: Result
    cube: int


class MatchInFull(Match):
    games: list[GameOfMatch]
    """Those that were noted."""
    changes: list[Rated]
    """To the match ratings: the winner's, then the loser's. Empty until it has been rated."""


_RENAMED = {"opponent": "players", "first_score": "score"}


@router.get("/backgammon/matches", response=Page[Match], summary="List matches")
def list_matches(request: ApiRequest, listing: Query[Listing]) -> Page[Match]:
    kept = queries.matches().prefetch_related("first", "second")
    return newest_first(request, kept, listing, _shown)


@router.post("/backgammon/matches", response={201: MatchInFull}, summary="Record a match")
def record_match(request: ApiRequest, body: NewMatch) -> HttpResponse:
    """Its games count on the leaderboard too, so do not record them again."""

    @api_field_names("games", **_RENAMED)
    def save() -> str:
        entered = body.to_input(body.date or request.group.today())
        catch_up_fixtures(request.group, by=request.actor)
        return matches.record_match(
            request.group, entered, by=request.actor, confirmed=body.confirmed
        ).public_id

    return save_once(request, body, save, read_match)


@router.get("/backgammon/matches/{match_id}", response=MatchInFull, summary="Read a match")
def read_match(request: ApiRequest, match_id: str) -> MatchInFull:
    match = _find(request, match_id)
    card, games = match_card(match), match.game_list()
    return MatchInFull(
        **dict(_shown(request, [match])[0]),
        games=[
            GameOfMatch(
                id=game.public_id,
                date=None if game.date == match.date else game.date,
                winner=game.name_of(game.winner),
                result=Result(game.result),
                cube=game.cube,
            )
            for game in games
        ],
        changes=[
            Rated(player=line.name, rating=line.after.value, rating_change=line.change)
            for line in (card.lines if card else ())
        ],
    )


@router.put("/backgammon/matches/{match_id}", response=MatchInFull, summary="Correct a match")
def correct_match(request: ApiRequest, match_id: str, body: CorrectedMatch) -> MatchInFull:
    """Send the whole match, as it should be. This is also how an unfinished one carries on.
    Otherwise a new date moves the games of its last day, and earlier days' games keep their own."""
    match = _find(request, match_id)
    catch_up_fixtures(request.group, by=request.actor)
    with api_field_names("games", **_RENAMED):
        entered = body.to_input(body.date)
        matches.correct_match(
            match, entered, version=body.version, by=request.actor, confirmed=body.confirmed
        )
    with snapshot():
        return read_match(request, match_id)


@router.delete("/backgammon/matches/{match_id}", response={204: None}, summary="Delete a match")
def delete_match(request: ApiRequest, match_id: str, confirmed: bool = False) -> None:
    """Its games go with it. If a knockout's later rounds depend on it, you get 409 until you send
    `confirmed`."""
    match = _find(request, match_id)
    catch_up_fixtures(request.group, by=request.actor)
    delete_result(match, by=request.actor, confirmed=confirmed)


def _find(request: ApiRequest, match_id: str) -> models.Match:
    return find(request, models.Match.objects.select_related("first", "second"), match_id)


def _shown(request: ApiRequest, some: list[models.Match]) -> list[Match]:
    return [
        Match(
            **result_fields(request, match),
            players=[player.name for player in match.players],
            length=match.length,
            score=list(match.score.points),
            winner=None if match.score.winner is None else match.players[match.score.winner].name,
            unrated=models.Unrated(match.unrated) if match.unrated else None,
        )
        for match in some
    ]
