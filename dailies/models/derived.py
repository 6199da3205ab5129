"""The tables that `dailies.recalculation` works out from the results and the rules."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.db import models

from dailies.models.results import DailyResult
from dailies.models.rules import Puzzle
from groups.models import GroupRow, Player, derived_from
from scoring import dailies

if TYPE_CHECKING:
    _Field = models.Field[Fraction, Fraction]
else:
    _Field = models.Field


class FractionField(_Field):
    """An exact number, so that three thirds are level with one in whatever order they came."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Fraction) -> str:
        return str(value)

    def from_db_value(self, value: str, *_: Any) -> Fraction:
        return Fraction(*map(int, value.split("/")))


class Day(GroupRow):
    """A day on which a result counts."""

    date = models.DateField()
    # The scale its totals are on, which trails the rules while a change is being worked through.
    scale = models.CharField(max_length=20)

    class Meta:
        indexes = [models.Index(fields=["group", "date"])]


class Placing(GroupRow):
    """A result that counts. Its points follow from these figures and its day's scale."""

    result = derived_from(DailyResult)
    date = models.DateField()
    puzzle = derived_from(Puzzle)
    player = derived_from(Player)
    # With the hint cost added. This and the next two are null with no finish.
    figure = models.PositiveIntegerField(null=True)
    place = models.PositiveIntegerField(null=True)
    tied = models.PositiveIntegerField(null=True)
    field = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["group", "date", "puzzle", "player"])]


class Ranked(GroupRow):
    """A player's row in a table."""

    player = derived_from(Player)
    points = FractionField()
    results = models.PositiveIntegerField()
    # What the table is ordered by. It is rounded once from the exact figure, so equals stay equal.
    merit = models.FloatField()

    class Meta:
        abstract = True


class Total(Ranked):
    """A player's total for a day, a week, a month or all time."""

    span = models.CharField(max_length=10)
    start = models.DateField()
    days = models.PositiveIntegerField()
    # In the line-up on the days played, whether or not each was tried.
    puzzles = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "span", "start", "player"])]

    @property
    def average(self) -> Fraction:
        return dailies.average(self.points, self.puzzles)

    @property
    def is_provisional(self) -> bool:
        return dailies.is_provisional(self.days)


class PuzzleTotal(Ranked):
    """A player's all-time total in one puzzle."""

    puzzle = derived_from(Puzzle)
    finishes = models.PositiveIntegerField()
    firsts = models.PositiveIntegerField()
    # The figures of its finishes, added up.
    figures = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "puzzle", "player"])]

    @property
    def mean_figure(self) -> Fraction | None:
        return Fraction(self.figures, self.finishes) if self.finishes else None


class Spread(GroupRow):
    """How many of a player's results in a puzzle fell in one of `dailies.spread`'s bands."""

    player = derived_from(Player)
    puzzle = derived_from(Puzzle)
    band = models.IntegerField()
    results = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "player", "puzzle"])]


class Leader(GroupRow):
    """Top of a day's table, alone or jointly. The midnight reset makes a leader the winner."""

    date = models.DateField()
    player = derived_from(Player)

    class Meta:
        indexes = [
            models.Index(fields=["group", "date"]),
            models.Index(fields=["group", "player", "date"]),
        ]


class Streak(GroupRow):
    """An unbroken run of days played."""

    player = derived_from(Player)
    first = models.DateField()
    last = models.DateField()
    days = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "player", "last"])]
