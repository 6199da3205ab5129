"""Everything here is derived from the plays, by `ladders.recalculation`."""

from decimal import Decimal

from django.db import models

from groups.models import GroupRow, Player, derived_from
from groups.nights.models import Game, Play
from scoring.ranks import Rank, rank_of

# Points are kept as whole ten-thousandths, which both databases add exactly and quickly.
UNITS_PER_POINT = 10_000


def as_points(units: int) -> Decimal:
    return Decimal(units) / UNITS_PER_POINT


class Record(GroupRow):
    """The abstract base of a player's points, plays and wins over some set of plays."""

    player = derived_from(Player)
    units = models.BigIntegerField()
    plays = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def points(self) -> Decimal:
        return as_points(self.units)


class Standing(Record):
    """A player's rating, and their totals over all plays."""

    rating = models.IntegerField()
    peak = models.IntegerField()
    peak_on = models.DateField()
    last_played = models.DateField()

    class Meta:
        indexes = [models.Index(fields=["group", "player"])]

    @property
    def rank(self) -> Rank:
        return rank_of(self.rating)


class GameStanding(Record):
    """A player's totals over all plays of one game."""

    game = derived_from(Game)

    class Meta:
        indexes = [models.Index(fields=["group", "player"]), models.Index(fields=["group", "game"])]


class Rivalry(GroupRow):
    """How often a player has finished above, below and level with an opponent."""

    player = derived_from(Player)
    opponent = derived_from(Player)
    above = models.PositiveIntegerField()
    below = models.PositiveIntegerField()
    level = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "rivalries"
        indexes = [models.Index(fields=["group", "player"])]

    @property
    def meetings(self) -> int:
        return self.above + self.below + self.level


class Outcome(GroupRow):
    """The points and rating change that one play gave one player."""

    play = derived_from(Play)
    player = derived_from(Player)
    # This was the player's nth play that counted.
    number = models.PositiveIntegerField()
    rating_before = models.IntegerField()
    change = models.SmallIntegerField()
    units = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["group", "play"]),
            models.Index(fields=["group", "player", "number"]),
        ]

    @property
    def points(self) -> Decimal:
        return as_points(self.units)

    @property
    def rating(self) -> int:
        return int(self.rating_before + self.change)
