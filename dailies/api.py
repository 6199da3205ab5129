"""The API's daily results. As on the pages, the server's clock says when each was finished."""

import datetime as dt
from typing import Annotated, Any, TypedDict

from django.http import HttpResponse
from django.utils import timezone
from ninja import Query
from pydantic import BeforeValidator, Field, StrictInt, WithJsonSchema

from dailies import catalogue, models
from dailies.catalogue import MOST_HINTS, PUZZLES, Mode, Outcome
from dailies.explanations import explain_result
from dailies.forms.pasting import LONGEST_PASTE
from dailies.inputs import ResultInput
from dailies.models.rules import PUZZLE_NAME_LENGTH
from dailies.readers.spreadsheet import parse_result
from dailies.rulebook import Rulebook
from dailies.senders import UNNAMED
from dailies.services import results
from groups.api.access import ApiRequest, group_router
from groups.api.errors import api_field_names
from groups.api.idempotency import save_once
from groups.api.paging import Page
from groups.api.results import Listing, Saved, find, newest_first, result_fields
from groups.api.schemas import (
    IS_A_NAME,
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
from groups.models import Player
from groups.names import name_key
from groups.standings.boards import as_json
from groups.transactions import snapshot
from groups.writes.players import PlayerFinder
from groups.writes.results import delete_result
from groups.writes.writing import writing
from scoring.dailies import Scale, award

router = group_router("Daily puzzles", models.DAILIES)


def _as_typed(value: Any) -> str:
    if type(value) not in (int, str):
        raise ValueError("A result is a whole number, or text such as “1:23” or “failed”.")
    return str(value)


class Attempt(Input):
    result: Annotated[
        str,
        Field(max_length=20),
        IS_A_NAME,
        BeforeValidator(_as_typed),
        WithJsonSchema({"type": ["integer", "string"]}),
    ]
    """Before any hint cost: a count, seconds, `m:ss`, `h:mm:ss`, `failed` or `gave up`."""
    hints: StrictInt = Field(0, ge=0, le=MOST_HINTS)
    mode: Mode = Mode.DAILY
    """Only `daily` scores."""

    def to_input(self, puzzle: catalogue.Puzzle) -> ResultInput:
        with api_field_names("result"):
            return ResultInput(
                *parse_result(self.result, puzzle.in_mode(self.mode)), self.hints, self.mode
            )


class NewDaily(Attempt):
    model_config = example(player="Ann", puzzle="pipes", result="1:23", hints=1)

    player: PlayerName
    """A new name adds a player."""
    puzzle: Annotated[str, Field(max_length=PUZZLE_NAME_LENGTH), IS_A_NAME]
    """The slug or the name of a puzzle in the line-up."""
    date: Date | None = None
    """The puzzle's date. Left out, it is today in the group's time zone."""


class CorrectedDaily(Attempt):
    version: Version


class Share(Input):
    model_config = example(player="Ann", text="Wordle 1,234 4/6")

    player: PlayerName
    """A new name adds a player."""
    text: Annotated[str, Field(max_length=LONGEST_PASTE), IS_STORABLE]
    """What the puzzle's Share button gives. It may hold several results, and talk around them.
    In a block copied from a chat, each result goes to its sender instead of `player`."""


class Daily(Saved):
    player: str
    puzzle: str
    """Its slug."""
    outcome: Outcome
    result: int | None
    """A count or seconds, before any hint cost. Null unless solved."""
    hints: int
    mode: Mode
    finished_at: dt.datetime | None
    """Null if all that is known is that it was finished on its date."""
    grid: str | None
    """The emoji grid from its share text, with a line for each row."""
    on_time: bool
    counts: bool
    """Whether it is on its day's board."""
    place: int | None
    """So far: others may yet do better. Null with no finish, or if it does not count."""
    points: Number


class DailyInFull(Daily):
    working: str
    """How it earned its points, or why it earned none."""


class Shared(Output):
    results: list[DailyInFull]
    """Those in the text, whether they are new or were already here."""
    skipped: list[str]
    """Why each impossible or unreadable result, or unknown sender's, was left out."""


class _Kept(TypedDict):
    ids: list[str]
    skipped: list[str]


@router.get("/dailies", response=Page[Daily], summary="List daily results")
def list_dailies(request: ApiRequest, listing: Query[Listing]) -> Page[Daily]:
    kept = models.DailyResult.objects.filter(deleted_at=None).prefetch_related("player", "puzzle")
    return newest_first(request, kept, listing, _shown, within_a_date="pk")


@router.post("/dailies", response={201: DailyInFull}, summary="Record a daily result")
def record_daily(request: ApiRequest, body: NewDaily) -> HttpResponse:
    """One that arrives after its day has closed is kept, but scores nothing."""
    now, today = timezone.now(), request.group.today()  # `save` waits for the lock

    def save() -> str:
        group, puzzle = request.group, _puzzle(request, body.puzzle)
        player, date = _player(request, body.player), body.date or today
        entered = body.to_input(puzzle)
        return results.record_result(
            group, player, puzzle.slug, date, entered, now=now, by=request.actor
        ).public_id

    return save_once(request, body, save, read_daily)


@router.post("/shares", response={201: Shared}, summary="Record share text")
def record_share(request: ApiRequest, body: Share) -> HttpResponse:
    """Text with no possible result in it gets 422. Sending a result again adds nothing."""
    now = timezone.now()

    def save() -> _Kept:
        player = _player(request, body.player)
        pasted = results.paste(
            request.group, player, body.text, answers={UNNAMED: player}, now=now, by=request.actor
        )
        skipped = pasted.refusals + pasted.unread
        skipped += [
            f"The sender “{name}” is not a player. Add them, or send their text without its stamp."
            for name in pasted.strangers
        ]
        if not pasted.results:
            raise Refused(" ".join(skipped), field="text")
        return _Kept(ids=[each.public_id for each, _ in pasted.results], skipped=skipped)

    def show(request: ApiRequest, kept: _Kept) -> Shared:
        found = [read_daily(request, daily_id) for daily_id in kept["ids"]]
        return Shared(results=found, skipped=kept["skipped"])

    return save_once(request, body, save, show)


@router.get("/dailies/{daily_id}", response=DailyInFull, summary="Read a daily result")
def read_daily(request: ApiRequest, daily_id: str) -> DailyInFull:
    result = _find(request, daily_id)
    explanation = explain_result(Rulebook(request.group), result)
    words = explanation.why_not or " ".join(words for _, words in explanation.steps)
    return DailyInFull(**dict(_shown(request, [result])[0]), working=words)


@router.put("/dailies/{daily_id}", response=DailyInFull, summary="Correct a daily result")
def correct_daily(request: ApiRequest, daily_id: str, body: CorrectedDaily) -> DailyInFull:
    """Its player, puzzle and date cannot change. Delete it, and record another."""
    result = _find(request, daily_id)
    entered = body.to_input(result.puzzle.spec)
    results.correct_result(result, entered, version=body.version, by=request.actor)
    with snapshot():
        return read_daily(request, daily_id)


@router.delete("/dailies/{daily_id}", response={204: None}, summary="Delete a daily result")
def delete_daily(request: ApiRequest, daily_id: str) -> None:
    delete_result(_find(request, daily_id), by=request.actor)


def _find(request: ApiRequest, daily_id: str) -> models.DailyResult:
    return find(request, models.DailyResult.objects.select_related("player", "puzzle"), daily_id)


def _player(request: ApiRequest, name: str) -> Player:
    with writing(request.group, request.actor) as write:
        return PlayerFinder(write).get_or_add(name, field="player")


def _puzzle(request: ApiRequest, name: str) -> catalogue.Puzzle:
    rulebook = Rulebook(request.group)
    for puzzle in (*(each.spec for each in rulebook.puzzles), *PUZZLES.values()):
        if name_key(name) in (puzzle.slug, name_key(puzzle.name)):
            return puzzle
    today = ", ".join(each.slug for each in rulebook.line_up(request.group.today())) or "empty"
    raise Refused(f"There is no puzzle “{name}”. Today's line-up is {today}.", field="puzzle")


def _shown(request: ApiRequest, some: list[models.DailyResult]) -> list[Daily]:
    rulebook, dates = Rulebook(request.group), {result.date for result in some}
    scales = dict(models.Day.objects.filter(date__in=dates).values_list("date", "scale"))
    # The dates are for the index.
    placed = models.Placing.objects.filter(date__in=dates, result__in=some)
    placings = {placing.result_id: placing for placing in placed}

    def show(result: models.DailyResult) -> Daily:
        placing, won = None if result.deleted_at else placings.get(result.pk), None
        if placing and placing.place and placing.tied and placing.field:
            won = award(placing.place, placing.tied, placing.field, Scale(scales[result.date]))
        return Daily(
            **result_fields(request, result),
            player=result.player.name,
            puzzle=result.puzzle.slug,
            outcome=Outcome(result.outcome),
            result=result.figure,
            hints=result.hints,
            mode=Mode(result.mode),
            finished_at=result.finished_at and result.finished_at.replace(microsecond=0),
            grid=result.grid or None,
            on_time=rulebook.is_on_time(result),
            counts=placing is not None,
            place=won.place if won else None,
            points=as_json(won.points) if won else 0,
        )

    return [show(result) for result in some]
