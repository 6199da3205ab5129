import datetime as dt

from django.db import models

from backgammon.play.models.contests import Contest
from backgammon.play.terms import WithTerms
from groups.models import Player
from groups.models.tenant import Addressed

# Whoever asks for a live game will not wait for long.
LIVE_LAPSES_AFTER = dt.timedelta(minutes=30)
LAPSES_AFTER = dt.timedelta(days=7)


class Answer(models.TextChoices):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    # A live one, withdrawn because its challenger began another live game.
    BUSY = "busy"


class Challenge(Addressed, WithTerms):
    """An offer to play, made to one member or to the whole group.

    Only its answer is stored. Whether it has lapsed, or lost a player, is worked out on reading.
    """

    exported = False

    # Merging leaves these alone, as it does a contest's. No opponent means anyone.
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", db_index=False
    )
    rematch_of = models.ForeignKey(Contest, models.CASCADE, null=True, related_name="+")
    lapses_at = models.DateTimeField()
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    contest = models.OneToOneField(Contest, models.CASCADE, null=True, related_name="+")

    class Meta(Addressed.Meta):
        indexes = [
            models.Index(fields=["group", "lapses_at"]),
            models.Index(fields=["group", "challenger"]),
        ]

    def __str__(self) -> str:
        return f"{self.sender} challenges {self.recipient or 'anyone'}"

    def get_absolute_url(self) -> str:
        return self.group.url("backgammon_challenge_page", self.public_id)

    @property
    def sender(self) -> Player:
        return self.challenger.current

    @property
    def recipient(self) -> Player | None:
        return self.opponent.current if self.opponent else None

    def is_for(self, player: Player | None) -> bool:
        return player not in (None, self.sender) and self.recipient in (None, player)
