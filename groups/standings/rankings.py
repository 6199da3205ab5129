"""Players in order of merit. Level players share a position, and are listed by name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from django.db.models import F, Q, QuerySet

from groups.models import Player
from scoring.points import positions

# How many rows of a board the home page has room for.
SHORT_TABLE = 5


class PlayerRow(Protocol):
    @property
    def player(self) -> Any: ...


R = TypeVar("R", bound=PlayerRow)
# A row and its position. One with no figure to be ranked by has none, and comes last.
Placed = tuple[int | None, R]


class Ranking(ABC, Generic[R]):
    """Rows with positions. `paged` can page one, and `groups/standings/board.html` draws it."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[Placed[R]]: ...

    @abstractmethod
    def __getitem__(self, stretch: slice) -> list[Placed[R]]: ...

    @abstractmethod
    def row_of(self, player: Player) -> Placed[R] | None: ...

    def left_out(self, player: Player | None, shown: Iterable[Placed[R]]) -> list[Placed[R]]:
        """The reader's own row, if they have one and it is not among those shown."""
        if player is None or any(row.player == player for _, row in shown):
            return []
        return [own] if (own := self.row_of(player)) else []

    def head(self, player: Player | None, size: int = SHORT_TABLE) -> list[Placed[R]]:
        """The leaders, and the reader even if they are further down."""
        leaders = self[:size]
        return [*leaders, *self.left_out(player, leaders)]


class MemoryRanking(Ranking[R]):
    """A ranking sorted in memory, for a table that is read whole."""

    def __init__(self, rows: Iterable[R], merit: Callable[[R], Any]) -> None:
        self._placed: list[Placed[R]] = [*positions(_by_name(rows), merit)]

    def __len__(self) -> int:
        return len(self._placed)

    def __iter__(self) -> Iterator[Placed[R]]:
        return iter(self._placed)

    def __getitem__(self, stretch: slice) -> list[Placed[R]]:
        return self._placed[stretch]

    def row_of(self, player: Player) -> Placed[R] | None:
        return next((placed for placed in self if placed[1].player == player), None)


@dataclass(frozen=True)
class DatabaseRanking(Ranking[R]):
    """A ranking that the database sorts by the column `figure`, for a table that may be long."""

    everyone: QuerySet[Any]
    figure: str
    # Which rows are listed. They keep their positions among everyone.
    only: Q | None = None

    def __len__(self) -> int:
        return self._listed.count()

    def __iter__(self) -> Iterator[Placed[R]]:
        # Sorted here, so that level names come in one order whatever the database's collation.
        placed = self._placed(_by_name(self._listed.select_related("player")), from_the_top=True)
        return iter(sorted(placed, key=lambda each: (each[0] is None, each[0])))

    def __getitem__(self, stretch: slice) -> list[Placed[R]]:
        if not stretch.stop:
            return []
        # Finding the stretch's lowest figure first spares sorting everybody below it by name.
        rows = self._listed
        figures = rows.filter(self._is("isnull", False)).values_list(self.figure, flat=True)
        for lowest in figures.order_by(f"-{self.figure}")[stretch.stop - 1 : stretch.stop]:
            rows = rows.filter(self._is("gte", lowest))
        rows = rows.order_by(F(self.figure).desc(nulls_last=True), "player__name_key")
        return self._placed(rows.select_related("player")[stretch], from_the_top=not stretch.start)

    def row_of(self, player: Player) -> Placed[R] | None:
        for row in self._listed.filter(player=player):
            row.player = player
            return self._placed([row], from_the_top=False)[0]
        return None

    def rows_before(self, player: Player) -> int:
        """How far down the list a player is. 0 if they are not on it."""
        for own in self._listed.filter(player=player).values_list(self.figure, flat=True):
            ahead = self._is("isnull", False) if own is None else self._is("gt", own)
            level = self._is("exact", own) & Q(player__name_key__lt=player.name_key)
            return self._listed.filter(ahead | level).count()
        return 0

    @property
    def _listed(self) -> QuerySet[Any]:
        return self.everyone.filter(self.only) if self.only else self.everyone

    def _is(self, lookup: str, value: object) -> Q:
        return Q(**{f"{self.figure}__{lookup}": value})

    def _placed(self, rows: Iterable[R], *, from_the_top: bool) -> list[Placed[R]]:
        """Add positions. Unless the rows start from the top, this counts those ahead of them."""
        figured = [(getattr(row, self.figure), row) for row in rows]
        figures, ahead = [figure for figure, _ in figured if figure is not None], 0
        if figures and (self.only or not from_the_top):
            low, high = min(figures), max(figures)
            ahead, figures = self.everyone.filter(self._is("gt", high)).count(), [low]
            if low < high:
                between = self.everyone.filter(self._is("gt", low), self._is("lte", high))
                figures += between.values_list(self.figure, flat=True)
        position = {figure: ahead + number for number, figure in positions(figures, _itself)}
        return [(position.get(figure), row) for figure, row in figured]


def _by_name(rows: Iterable[R]) -> Sequence[R]:
    return sorted(rows, key=lambda row: row.player.name_key)


def _itself(figure: float) -> float:
    return figure
