from typing import Annotated

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from pydantic import Field, StrictBool, StrictInt

from backgammon.competitions import models, queries, recalculation
from backgammon.competitions.services import setting_up
from backgammon.inputs import LONGEST_MATCH
from backgammon.models import BACKGAMMON
from groups.api.access import ApiRequest, group_router
from groups.api.idempotency import save_once
from groups.api.schemas import IS_A_NAME, Date, Input, Output, PlayerName, example
from groups.queries import recalculation_awaited
from scoring.competitions import Outcome

router = group_router("Backgammon competitions", BACKGAMMON)


class NewCompetition(Input):
    model_config = example(
        name="The Cup", format="knockout", length=7, players=["Ann", "Bo", "Cy", "Di"]
    )

    name: Annotated[str, Field(max_length=models.NAME_LENGTH), IS_A_NAME]
    format: models.Format
    length: StrictInt = Field(ge=1, le=LONGEST_MATCH)
    players: list[PlayerName] = Field(min_length=2, max_length=max(models.MOST_ENTRANTS.values()))
    """Best seed first. A new name adds a player."""
    twice: StrictBool = False
    """For a round robin in which everybody meets twice."""
    growth: StrictInt = Field(0, ge=0, le=models.MOST_GROWTH)
    """For a knockout: the points added to the length in each round after the first."""
    starts_on: Date | None = None
    """The first day whose matches count. Left out, they count from this moment."""


class Fixture(Output):
    round: int
    """From 1."""
    players: list[str | None]
    """Two names, each null until it is known."""
    winner: str | None
    length: int
    match: str | None
    """The id of the match that fills it. Null if there is none yet, or somebody withdrew."""


class Competition(Output):
    id: str
    name: str
    format: models.Format
    url: str
    winner: str | None
    """Null until it is finished, and if the title is shared."""
    winners: list[str]
    """Empty until it is finished. More than one if they are level on everything."""
    fixtures: list[Fixture]
    """In order of round. A bye is not a fixture."""
    questions: list[str]
    """The ids of matches that could fill a fixture here or in another competition. They fill
    neither until somebody chooses, on the match's page."""


@router.post("/backgammon/competitions", response={201: Competition}, summary="Start a competition")
def start_competition(request: ApiRequest, body: NewCompetition) -> HttpResponse:
    """Matches that are recorded from now on fill its fixtures by themselves."""

    def save() -> str:
        plan = setting_up.Plan(**body.model_dump(exclude={"players"}))
        return setting_up.create(request.group, plan, body.players, by=request.actor).public_id

    return save_once(request, body, save, read_competition)


@router.get(
    "/backgammon/competitions/{competition_id}", response=Competition, summary="Read a competition"
)
def read_competition(request: ApiRequest, competition_id: str) -> Competition:
    found = get_object_or_404(queries.competitions(), public_id=competition_id)
    found.group = request.group
    if found.drawn_at and recalculation_awaited(request.group, BACKGAMMON):
        # A client decides whom to pair next from this, so it is never given the old fixtures.
        replay = recalculation.replay()
        fixtures, winners = replay.filled.fixtures[found.pk], replay.winners()[found.pk]
        questions = [match for match, ids in replay.filled.questions.items() if found.pk in ids]
    else:
        fixtures = [each.as_value for each in queries.fixtures(found)]
        winners = [player.pk for player in queries.winners(found)]
        questions = list(queries.in_question(found).values_list("public_id", flat=True))
    players = [entrant.player.current for entrant in queries.entrants(found)]
    names: dict[int | None, str] = {player.pk: player.name for player in players}
    return Competition(
        id=found.public_id,
        name=found.name,
        format=models.Format(found.format),
        url=request.build_absolute_uri(found.get_absolute_url()),
        winner=names[winners[0]] if len(winners) == 1 else None,
        winners=[name for pk, name in names.items() if pk in winners],
        fixtures=[
            Fixture(
                round=each.round,
                players=[names.get(each.first), names.get(each.second)],
                winner=names.get(each.winner),
                length=each.length,
                match=each.match or None,
            )
            for each in fixtures
            if each.outcome != Outcome.BYE
        ],
        questions=questions,
    )
