import datetime as dt

from django.db import models

from dailies import catalogue
from dailies.wording import MEASURES
from groups.models import GroupRow
from scoring.dailies import Scale
from scoring.days import Turnover

DAILIES = "dailies"
PUZZLE_NAME_LENGTH = 40
# The first day of a line-up period that covers all past dates.
ALWAYS = dt.date.min


class Rules(GroupRow):
    """A group's scale and grace, and how far its midnight reset has got."""

    scale = models.CharField(max_length=20, default=Scale.HALF_POINT.value)
    scale_changed_at = models.DateTimeField(null=True)
    grace_hours = models.PositiveSmallIntegerField(default=0)
    # Whether members may type in results of house puzzles, as well as play them.
    members_may_type = models.BooleanField(default=False)
    # Covers the line-up and hint costs too, so that one admin's form cannot undo another's.
    version = models.PositiveIntegerField(default=1)

    # The last day whose winner the midnight reset has named.
    finalised_to = models.DateField()
    # When the next day closes, and the time zone in which that was worked out.
    reset_at = models.DateTimeField()
    reset_zone = models.CharField(max_length=64)
    # Set in the demo group alone: the last day that has been given invented results.
    invented_to = models.DateField(null=True)

    class Meta:
        verbose_name_plural = "rules"
        constraints = [models.UniqueConstraint(fields=["group"], name="one_set_of_daily_rules")]

    @property
    def grace(self) -> dt.timedelta:
        return dt.timedelta(hours=self.grace_hours)


class Puzzle(GroupRow):
    """A puzzle the group has used: one from the catalogue, or one of its own."""

    slug = models.CharField(max_length=PUZZLE_NAME_LENGTH)
    name = models.CharField(max_length=PUZZLE_NAME_LENGTH)
    measure = models.CharField(max_length=10)
    most = models.PositiveIntegerField(null=True)
    hint_cost = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "slug"], name="one_puzzle_a_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def spec(self) -> catalogue.Puzzle:
        """The catalogue's entry or, for a puzzle of the group's own, one like it."""
        if known := catalogue.PUZZLES.get(self.slug):
            return known
        measure = catalogue.Measure(self.measure)
        least = 0 if measure in (catalogue.Measure.MISTAKES, catalogue.Measure.HINTS) else 1
        return catalogue.Puzzle(self.slug, self.name, self.name[:4], measure, least, self.most)

    @property
    def is_house(self) -> bool:
        return self.slug in catalogue.HOUSE_SLUGS

    @property
    def played_at(self) -> str:
        """The address of a popular puzzle's own site."""
        return catalogue.ADDRESSES.get(self.slug, "")

    @property
    def measure_name(self) -> str:
        return MEASURES[self.measure]

    @property
    def turnover(self) -> Turnover | None:
        return self.spec.turnover


class Spell(GroupRow):
    """Days for which a puzzle is in the line-up. One puzzle's periods never overlap."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+", db_index=False)
    first = models.DateField()
    last = models.DateField(null=True)

    class Meta:
        indexes = [models.Index(fields=["group", "puzzle"])]

    def covers(self, date: dt.date) -> bool:
        return self.first <= date <= (self.last or date)


# Backups and group exports know the model as Spell, so it keeps that name. Code uses this one.
LineUpPeriod = Spell
