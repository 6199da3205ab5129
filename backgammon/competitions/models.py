"""What people decide about a competition, and the tables that are derived from its matches."""

from django.db import models
from django.utils import timezone

from backgammon.inputs import LONGEST_PLAYED_HERE
from backgammon.models import Match
from groups.models import GroupRow, Player, derived_from
from groups.models.tenant import Addressed
from scoring import competitions as rules
from scoring.competitions import Outcome

NAME_LENGTH = 60
MOST_GROWTH = 20


class Format(models.TextChoices):
    ROUND_ROBIN = "round-robin", "Round robin"
    KNOCKOUT = "knockout", "Knockout"


class Seeding(models.TextChoices):
    RATING = "rating", "By rating"
    DRAW = "draw", "By random draw"
    LISTED = "listed", "In the order given"


MOST_ENTRANTS = {Format.ROUND_ROBIN.value: 64, Format.KNOCKOUT.value: 128}


class Competition(Addressed):
    """Open for sign-up until it is drawn. The draw gives it its seeds and its rounds."""

    name = models.CharField(max_length=NAME_LENGTH)
    format = models.CharField(max_length=12, choices=Format)
    twice = models.BooleanField(default=False)
    seeding = models.CharField(max_length=10, choices=Seeding)
    # The draw makes the rounds from these four.
    length = models.PositiveIntegerField()
    growth = models.PositiveSmallIntegerField(default=0)
    first_due = models.DateField(null=True)
    round_days = models.PositiveSmallIntegerField(default=14)
    # What a random draw was made from: see `scoring.pairings.drawn_order`.
    draw_key = models.CharField(max_length=16, blank=True)
    drawn_at = models.DateTimeField(null=True)
    # Matches count from this day. On the day itself, only those recorded since `starts_at` do.
    starts_on = models.DateField(null=True)
    starts_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=1)
    token = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.group.url("competition", self.public_id)

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT


class Round(GroupRow):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    length = models.PositiveIntegerField()
    due = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group", "competition", "number"], name="one_round_a_number"
            )
        ]


class Entrant(GroupRow):
    """A merge leaves `player` alone, so that undoing it has nothing to put back."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # From 1. Until the draw it is the order of entry.
    seed = models.PositiveIntegerField()
    # For a late entrant alone.
    joined_on = models.DateField(null=True)
    joined_at = models.DateTimeField(null=True)
    withdrew_on = models.DateField(null=True)
    withdrew_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group", "competition", "player"], name="one_entry_a_player"
            )
        ]


class Choice(GroupRow):
    """Somebody's word on which competition a match counts for. Null is none of them."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["group"])]


class Fixture(GroupRow):
    """Derived: a stored `scoring.competitions.Fixture`."""

    competition = derived_from(Competition)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    length = models.PositiveIntegerField()
    first = derived_from(Player, null=True)
    second = derived_from(Player, null=True)
    outcome = models.CharField(max_length=10, blank=True)
    winner = derived_from(Player, null=True)
    # A public id and not a key, so that undoing an import leaves no hole in a bracket.
    match = models.CharField(max_length=12, blank=True)
    date = models.DateField(null=True)
    losers_points = models.PositiveIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["group", "competition", "round", "number"]),
            models.Index(fields=["group", "first", "second"]),
            models.Index(fields=["group", "outcome"]),
        ]

    def get_absolute_url(self) -> str:
        place = self.competition.public_id, self.round, self.number
        return self.group.url("competition_fixture", *place)

    def opponent_of(self, player: Player) -> Player | None:
        return next((each for each in self.players if each != player), None)

    @property
    def players(self) -> list[Player]:
        """Those who are known so far."""
        return [player for player in (self.first, self.second) if player]

    @property
    def is_ready(self) -> bool:
        return not self.outcome and len(self.players) == 2

    @property
    def why_not_here(self) -> str:
        """Why it cannot be played on the site. Empty if it can."""
        if self.length > LONGEST_PLAYED_HERE:
            return f"The site plays matches up to {LONGEST_PLAYED_HERE}"
        for player in self.players:
            if player.is_retired:
                return f"{player} has retired"
            if not hasattr(player, "membership"):
                return f"{player} has no account in this group"
        return ""

    @property
    def as_value(self) -> rules.Fixture:
        return rules.Fixture(
            self.competition_id,
            self.round,
            self.number,
            self.length,
            self.first_id,
            self.second_id,
            Outcome(self.outcome),
            self.winner_id,
            self.match,
            self.date,
            self.losers_points,
        )


class Question(GroupRow):
    """Derived: a match that could fill two fixtures has a row for each competition."""

    match = derived_from(Match)
    competition = derived_from(Competition)

    class Meta:
        indexes = [models.Index(fields=["group", "match"])]


class Title(GroupRow):
    """Derived: the winner of a finished competition, or one of those who share it."""

    competition = derived_from(Competition)
    player = derived_from(Player)

    class Meta:
        indexes = [models.Index(fields=["group", "player"])]
