"""The API's plays. They are here, above groups.nights, to answer with points and ratings."""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Query
from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from groups.api.access import ApiRequest, group_router
from groups.api.errors import api_field_names
from groups.api.idempotency import save_once
from groups.api.paging import Page
from groups.api.results import Listing, Saved, find, newest_first, result_fields
from groups.api.schemas import (
    IS_A_NAME,
    IS_A_NUMBER,
    IS_STORABLE,
    Date,
    Input,
    Number,
    Output,
    PlayerName,
    Version,
    example,
)
from groups.errors import Refused
from groups.imports.files import MAX_SEATS
from groups.names import GAME_NAME_LENGTH, GUEST, name_key, tidy
from groups.nights import models, queries
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.services import plays
from groups.nights.services.details import MOST_EXPANSIONS
from groups.standings.boards import as_json
from groups.transactions import snapshot
from groups.writes.results import delete_result
from ladders.scorecards import Line, scorecards
from scoring.plays import Entry, Scoring, place_seats

router = group_router("Plays", models.NIGHTS)

_SCORE_LIMIT = 10**12

Detail = Annotated[str, Field(max_length=models.DETAIL_LENGTH), IS_STORABLE]
Name = Annotated[str, Field(max_length=GAME_NAME_LENGTH), IS_A_NAME]


def _score(value: Any) -> Decimal:
    if type(value) not in (int, Decimal) or not Decimal(value).is_finite():
        raise ValueError("A score is a number.")
    if not -_SCORE_LIMIT < value < _SCORE_LIMIT or round(value, 4) != value:
        raise ValueError("A score has up to 12 digits before the point, and 4 after it.")
    # Rounded, since 0e-999999 and endless trailing zeros are more than PostgreSQL can hold.
    return Decimal(f"{round(Decimal(value), 4).normalize():f}")


def _said(body: Input, name: str, blank: Any) -> Any:
    """A detail as the services take it: None if it was left out, and `blank` for null."""
    return (getattr(body, name) or blank) if name in body.model_fields_set else None


class NewSeat(Input):
    player: PlayerName | None
    """A new name adds a player. Null, or `Guest`, is a guest."""
    guest_name: PlayerName | None = None
    """For a guest whose name is noted, but who joins no table."""
    score: Annotated[Decimal, BeforeValidator(_score), IS_A_NUMBER] | None = None
    place: StrictInt | None = Field(None, ge=1, le=MAX_SEATS)
    """Places overrule `winner`, which overrules scores. A side with none of them comes last."""
    winner: StrictBool | None = None
    team: Annotated[str, Field(max_length=models.TEAM_LENGTH), IS_STORABLE] = ""
    role: Detail | None = None
    """A faction, character or colour."""
    started: StrictBool | None = None
    """True for whoever went first."""

    def to_input(self, field: str) -> SeatInput:
        is_guest = self.player is None or name_key(self.player) == name_key(GUEST)
        if self.guest_name and not is_guest:
            raise Refused("Only a guest has a guest's name.", field=f"{field}.guest_name")
        place = None if self.place is None else Decimal(self.place)
        entry = Entry(self.score, place, self.winner, tidy(self.team))
        return SeatInput(
            None if is_guest else self.player,
            entry,
            self.guest_name or "",
            role=_said(self, "role", ""),
            started=_said(self, "started", blank=False),
        )


class PlayFacts(Input):
    game: Name
    """A new name adds a game."""
    seats: list[NewSeat] = Field(min_length=1, max_length=MAX_SEATS)
    scoring: Scoring | None = None
    """Left out: `places` if there are places, the game's own if scores, else `winner-only`."""
    summed: StrictBool = False
    """Add up team-mates' scores even if each team's are alike. If any team's differ, all are."""
    rated: StrictBool = True
    note: Annotated[str, Field(max_length=models.NOTE_LENGTH), IS_STORABLE] = ""
    location: Detail | None = None
    """Where it was played."""
    minutes: StrictInt | None = Field(None, ge=1, le=models.MOST_MINUTES)
    variant: Detail | None = None
    """A board, map or scenario."""
    expansions: list[Name] | None = Field(None, max_length=MOST_EXPANSIONS)
    """A new name adds an expansion to the game."""

    def to_input(self, date: dt.date) -> PlayInput:
        seats = tuple(seat.to_input(f"seats[{number}]") for number, seat in enumerate(self.seats))
        scoring = self.scoring or self._implied_scoring()
        first, *others = place_seats([seat.entry for seat in seats], scoring or Scoring.HIGHEST)
        if self.rated and others and first.place is None:
            raise Refused(
                "There is no result. Give places, a winner, or scores with `highest` or `lowest`.",
                field="seats",
            )
        expansions = _said(self, "expansions", ())
        return PlayInput(
            "",
            date,
            GameInput(self.game),
            seats,
            scoring,
            self.rated,
            self.note,
            summed=self.summed,
            location=_said(self, "location", ""),
            minutes=_said(self, "minutes", 0),
            variant=_said(self, "variant", ""),
            expansions=expansions and tuple(expansions),
        )

    def _implied_scoring(self) -> Scoring | None:
        if any(seat.place for seat in self.seats):
            return Scoring.PLACES
        return None if any(seat.score is not None for seat in self.seats) else Scoring.WINNER_ONLY


class NewPlay(PlayFacts):
    model_config = example(
        game="Azul", seats=[{"player": "Ann", "score": 71}, {"player": "Bo", "score": 64}]
    )

    date: Date | None = None
    """Left out, it is tonight, which runs on into the small hours."""


class CorrectedPlay(PlayFacts):
    date: Date
    version: Version


class Seat(Output):
    player: str | None
    """Null for a guest."""
    guest_name: str | None
    team: str
    score: Number | None
    place: int | None
    role: str
    started: bool
    points: Number | None
    """For the league. Null for a guest, and in a play that counts for nothing."""
    rating: int | None
    """After this play. Null as `points` is, and while the play waits for a recalculation."""
    rating_change: int | None


class Play(Saved):
    game: str
    scoring: Scoring
    summed: bool
    """Whether a team's score is the sum of its players', rather than a figure they repeat."""
    rated: bool
    counts: bool
    """False if it is unrated, deleted or solo, or has no result."""
    note: str | None
    """Null without a token."""
    location: str | None
    """Null without a token."""
    minutes: int | None
    variant: str
    expansions: list[str]
    seats: list[Seat]
    """In the order given."""


@router.get("/plays", response=Page[Play], summary="List plays")
def list_plays(request: ApiRequest, listing: Query[Listing]) -> Page[Play]:
    return newest_first(request, queries.with_details(queries.plays()), listing, _as_output)


@router.post("/plays", response={201: Play}, summary="Record a play")
def record_play(request: ApiRequest, body: NewPlay) -> HttpResponse:
    """A play dated in a season that has ended revises that season's archive."""

    @api_field_names("seats")
    def save() -> str:
        play_input = body.to_input(body.date or queries.tonight(request.group))
        return plays.record_play(request.group, play_input, by=request.actor).public_id

    return save_once(request, body, save, read_play)


@router.get("/plays/{play_id}", response=Play, summary="Read a play")
def read_play(request: ApiRequest, play_id: str) -> Play:
    return _as_output(request, [_find(request, play_id)])[0]


@router.put("/plays/{play_id}", response=Play, summary="Correct a play")
def correct_play(request: ApiRequest, play_id: str, body: CorrectedPlay) -> Play:
    """Send the whole play, as it should be.

    Only `location`, `minutes`, `variant`, `expansions`, `role` and `started` stay as they are
    if left out. Send null to take one off.
    """
    play = _find(request, play_id)
    with api_field_names("seats"):
        plays.correct_play(play, body.to_input(body.date), version=body.version, by=request.actor)
    with snapshot():
        return read_play(request, play_id)


@router.delete("/plays/{play_id}", response={204: None}, summary="Delete a play")
def delete_play(request: ApiRequest, play_id: str) -> None:
    delete_result(_find(request, play_id), by=request.actor)


def _find(request: ApiRequest, play_id: str) -> models.Play:
    return find(request, queries.with_details(models.Play.objects.all()), play_id)


def _as_output(request: ApiRequest, some: list[models.Play]) -> list[Play]:
    return [
        Play(
            **result_fields(request, card.play),
            game=card.play.game.name,
            scoring=Scoring(card.play.scoring),
            summed=card.play.adds_up_teams([line.seat for line in card.lines]),
            rated=card.play.rated,
            counts=card.finish is not None,
            note=card.play.note if request.actor.is_member else None,
            location=card.play.location if request.actor.is_member else None,
            minutes=card.play.minutes,
            variant=card.play.variant,
            expansions=card.play.expansion_names(),
            seats=[_seat(line) for line in sorted(card.lines, key=lambda line: line.seat.pk)],
        )
        for card in scorecards(some)
    ]


def _seat(line: Line) -> Seat:
    seat, player = line.seat, line.seat.player
    is_rated = player is not None and line.after is not None
    return Seat(
        player=player.name if player else None,
        guest_name=seat.guest_name or None,
        team=seat.team,
        score=as_json(seat.score),
        place=seat.place,
        role=seat.role,
        started=seat.started,
        points=as_json(line.points) if player else None,
        rating=line.after if is_rated else None,
        rating_change=line.change if is_rated else None,
    )
