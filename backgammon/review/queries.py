from typing import Any

from django.db.models import Q, QuerySet

from backgammon.models import Match, Step
from backgammon.review.models import GameRecord
from groups.models import Player


def records() -> QuerySet[GameRecord]:
    return GameRecord.objects.select_related("game__winner", "game__loser", "game__match")


def of_match(match: Match) -> QuerySet[GameRecord]:
    found = records().filter(game__match=match, game__deleted_at=None)
    return found.order_by("game__date", "game__order")


def of_series(record: GameRecord) -> QuerySet[GameRecord]:
    """The games of its match or session, without any that have been deleted from it."""
    if record.game.match:
        return of_match(record.game.match)
    found = records().filter(series=record.series, game__deleted_at=None)
    return found.order_by("number", "pk")


def latest_of(player: Player, most: int, *columns: str, **conditions: Any) -> list[tuple[Any, ...]]:
    """Rows of the player's latest games with moves, latest first: their side, and then `columns`.

    It starts from their steps, which alone are indexed by player. Those lag behind a correction.
    """
    steps = Step.objects.filter(
        Q(game__winner=player) | Q(game__loser=player),
        player=player,
        game__deleted_at=None,
        game__match__deleted_at=None,
        game__record__isnull=False,
        **conditions,
    )
    rows = steps.order_by("-number").values_list(
        "game__winner", "game__record__winner_side", *columns
    )
    return [(side ^ (winner != player.pk), *rest) for winner, side, *rest in rows[:most]]
