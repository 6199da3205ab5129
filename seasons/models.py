from django.db import models

from groups.models import GroupRow, Player, derived_from
from groups.nights.models import Game
from ladders.models import Record
from scoring.seasons import Schedule

NAME_LENGTH = 80


class Era(GroupRow):
    """The schedule in force from a date. Seasons follow from these, and go by their start."""

    start = models.DateField()
    schedule = models.CharField(max_length=10, choices=[(s.value, s.value) for s in Schedule])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "start"], name="one_era_a_start")]


class SeasonName(GroupRow):
    """The name that an admin gave a season, in place of its usual one."""

    start = models.DateField()
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "start"], name="one_name_a_season")]


class Revision(GroupRow):
    """An ended season as it stood at one time. Never changed: a correction adds another.

    Only undoing an import removes one. Players and games are given by public id, and points as
    text.
    """

    start = models.DateField()
    end = models.DateField()
    number = models.PositiveIntegerField()
    made_at = models.DateTimeField()
    # [{"player", "points", "plays", "wins"}]
    table = models.JSONField()
    winners = models.JSONField()
    # [{"game", "plays", "players", "wins"}]
    champions = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group", "start", "number"], name="one_revision_a_number"
            )
        ]


# The rest is derived, and held only for seasons that are not yet archived.


class OpenSeason(GroupRow):
    """A season with plays in it. The rollover job finds its work here."""

    start = models.DateField()
    archive_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["group", "start"])]


class SeasonLine(Record):
    """A player's totals in an open season."""

    start = models.DateField()

    class Meta:
        indexes = [models.Index(fields=["group", "start"])]


class SeasonGameLine(Record):
    """A player's totals at one game in an open season."""

    start = models.DateField()
    game = derived_from(Game)

    class Meta:
        indexes = [models.Index(fields=["group", "start", "game"])]


class SeasonGame(GroupRow):
    """How often a game has been played in an open season."""

    start = models.DateField()
    game = derived_from(Game)
    plays = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "start"])]


class RaceMark(GroupRow):
    """A player's running total after their nth night of a season. See `seasons.race`."""

    start = models.DateField()
    player = derived_from(Player)
    night = models.PositiveIntegerField()
    date = models.DateField()
    units = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "start", "player"])]
