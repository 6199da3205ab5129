from django.db import models

from groups.models import GroupRow, Player
from groups.nights.models import Game
from groups.nights.planning.models import Plan


class Vote(GroupRow):
    """A player would like to play this game on this night. They may vote for several."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group", "plan", "game", "player"], name="one_vote_a_game"
            )
        ]
