from django.db import models

from groups.models import GroupRow, Player, derived_from
from groups.nights.models import Play
from scoring.badges import BY_SLUG, Badge


class Patron(GroupRow):
    """A Patron medal, which the operator grants. No recalculation gives or removes one."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_patron_medal")]

    def __str__(self) -> str:
        return self.player.name


# The rest is derived, by `badges.recalculation`.


class Award(GroupRow):
    """A badge that a player holds, with the play or the season that earned it."""

    player = derived_from(Player)
    slug = models.CharField(max_length=20)
    date = models.DateField()
    # Null for a season's badge. That season is the one whose last day is `date`.
    play = derived_from(Play, null=True)

    class Meta:
        indexes = [
            models.Index(fields=["group", "player"]),
            models.Index(fields=["group", "play"]),
            models.Index(fields=["group", "slug", "date"]),
        ]

    @property
    def badge(self) -> Badge:
        return BY_SLUG[self.slug]


class BadgeCount(GroupRow):
    """How far a player has got in one family. For streaks, the run they are on now."""

    player = derived_from(Player)
    family = models.CharField(max_length=20)
    count = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "player"])]
