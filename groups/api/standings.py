"""The routes for boards and players, which serve every activity."""

from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from ninja import Path, Query
from ninja.errors import HttpError
from pydantic import Field

from groups import models
from groups.activities import activities_of, boards_of, every_activity
from groups.api.access import ApiRequest, group_router
from groups.api.paging import Page, Paging, page_of
from groups.api.schemas import Date, Input, Output
from groups.queries import all_players
from groups.standings.boards import as_json
from groups.ui.wording import listed

router = group_router("Boards and players")

_BOARDS = " ".join(
    f"`{name}` gives {listed(board.columns)}."
    for activity in every_activity().values()
    for name, board in activity.boards.items()
)


class When(Input):
    date: Date | None = None
    """Picks the season or the day. Today, if left out."""


class Player(Output):
    id: str
    name: str
    retired: bool
    url: str
    """Their page."""


class PlayerInFull(Player):
    standings: dict[str, dict[str, Any]]
    """Their row on each board that has one, by the board's name."""


@router.get("/standings/{board}", response=list[dict[str, Any]], summary="Read a board")
def read_board(
    request: ApiRequest, board: Path[Annotated[str, Field(description=_BOARDS)]], when: Query[When]
) -> Any:
    """A bare list of rows, as the command `standings` prints it."""
    for activity in activities_of(request.group):
        if board in activity.boards:
            request.activity = activity.key
            date = when.date or request.group.today()
            return as_json(activity.boards[board].rows(request.group, date))
    raise HttpError(404, f"There is no such board. Try {listed(boards_of(request.group))}.")


@router.get("/players", response=Page[Player], summary="List players")
def list_players(request: ApiRequest, paging: Query[Paging]) -> Page[Player]:
    """In order of name, with those who have retired."""

    def show(players: list[models.Player]) -> list[Player]:
        return [Player(**_facts(request, player)) for player in players]

    return page_of(request, all_players(), ["name_key"], paging, show)


@router.get("/players/{player_id}", response=PlayerInFull, summary="Read a player")
def read_player(request: ApiRequest, player_id: str, when: Query[When]) -> PlayerInFull:
    """The id of a player who has been merged gives the player they became."""
    player, group = get_object_or_404(models.Player, public_id=player_id).current, request.group
    standings = {
        name: as_json(row)
        for name, board in boards_of(group).items()
        if "player" in board.columns
        for row in board.rows(group, when.date or group.today())
        if row["player"] == player.name
    }
    return PlayerInFull(**_facts(request, player), standings=standings)


def _facts(request: ApiRequest, player: models.Player) -> dict[str, Any]:
    return {
        "id": player.public_id,
        "name": player.name,
        "retired": player.is_retired,
        "url": request.build_absolute_uri(request.group.url("player", player.public_id)),
    }
