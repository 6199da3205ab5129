import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from groups.activities import Board, Row
from groups.models import Group, Player
from ladders.models import Standing
from scoring.points import positions
from scoring.ranks import RANKS, Rank

ON_A_RUNG = 50


def standings() -> QuerySet[Standing]:
    return Standing.objects.select_related("player")


def ratings(everyone: Iterable[Standing]) -> list[tuple[int, Standing]]:
    """The current ratings list, which retired players have left."""
    current = (standing for standing in everyone if not standing.player.is_retired)
    by_name = sorted(current, key=lambda standing: standing.player.name_key)
    return positions(by_name, lambda standing: standing.rating)


@dataclass(frozen=True)
class Rung:
    rank: Rank
    standings: list[Standing]
    left_out: int


def rungs(rated: list[tuple[int, Standing]], player: Player | None) -> list[Rung]:
    """The ranks from the top, with who is on each. A crowded rung still shows `player`."""
    on_rank: dict[Rank, list[Standing]] = {rank: [] for rank in reversed(RANKS)}
    for _, standing in rated:
        on_rank[standing.rank].append(standing)
    ladder = []
    for rank, on_it in on_rank.items():
        shown = [s for n, s in enumerate(on_it) if n < ON_A_RUNG or s.player == player]
        ladder.append(Rung(rank, shown, len(on_it) - len(shown)))
    return ladder


def _rating_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {"position": n, "player": own.player.name, "rating": own.rating, "rank": own.rank.name}
        for n, own in ratings(standings())
    ]


RATING = Board(("position", "player", "rating", "rank"), _rating_rows, "Ratings")
