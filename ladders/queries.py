import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from groups.activities import PlayerFigure
from groups.models import Group, Player
from groups.standings.boards import Board, RowValues
from groups.standings.rankings import MemoryRanking, Ranking
from ladders.models import Standing
from scoring.ranks import RANKS, Rank

ON_A_RUNG = 50


def standings() -> QuerySet[Standing]:
    return Standing.objects.select_related("player")


def ratings(everyone: Iterable[Standing]) -> Ranking[Standing]:
    """The current ratings list, which retired players have left."""
    current = (standing for standing in everyone if not standing.player.is_retired)
    return MemoryRanking(current, lambda standing: standing.rating)


@dataclass(frozen=True)
class Rung:
    """One rank of the ladder, with the players shown on it and how many are left out."""

    rank: Rank
    standings: list[Standing]
    left_out: int


def rungs(rated: Ranking[Standing], player: Player | None) -> list[Rung]:
    """The ranks from the top, with who is on each. A crowded rung still shows `player`."""
    on_rank: dict[Rank, list[Standing]] = {rank: [] for rank in reversed(RANKS)}
    for _, standing in rated:
        on_rank[standing.rank].append(standing)
    ladder = []
    for rank, on_it in on_rank.items():
        shown = [s for n, s in enumerate(on_it) if n < ON_A_RUNG or s.player == player]
        ladder.append(Rung(rank, shown, len(on_it) - len(shown)))
    return ladder


def _rating_rows(group: Group, date: dt.date) -> RowValues:
    for position, own in ratings(standings()):
        yield position, own.player.name, own.rating, own.rank.name


RATING = Board(("position", "player", "rating", "rank"), _rating_rows, "Ratings")


def player_figures(group: Group, players: Sequence[Player]) -> dict[int, PlayerFigure]:
    found = Standing.objects.filter(player__in=players)
    return {each.player_id: PlayerFigure(str(each.rating), each.rank.name) for each in found}
