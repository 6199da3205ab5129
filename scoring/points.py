"""League points, and the order of a table."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, TypeVar

from scoring.finishes import Finish

if TYPE_CHECKING:
    from _typeshed import SupportsRichComparison

T = TypeVar("T")
Amount = TypeVar("Amount", int, Decimal)


def league_points(finish: Finish, per_player: Amount) -> list[Amount]:
    """One share for turning up, and one for each person beaten."""
    return [per_player * (1 + beaten) for beaten in finish.beaten]


def positions(
    rows: Iterable[T], merit: Callable[[T], "SupportsRichComparison"]
) -> list[tuple[int, T]]:
    """Best first. Level rows share a position, use up those they fill, and keep their order."""
    table: list[tuple[int, T]] = []
    for number, row in enumerate(sorted(rows, key=merit, reverse=True), start=1):
        level = bool(table) and merit(row) == merit(table[-1][1])
        table.append((table[-1][0] if level else number, row))
    return table
