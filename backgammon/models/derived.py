"""The tables that `backgammon.recalculation` works out from the games and matches."""

from django.db import models

from backgammon.models.results import Game, Match
from groups.models import GroupRow, Player, derived_from
from scoring import elo, fibs


class Standing(GroupRow):
    """A player's figures after their latest game."""

    player = derived_from(Player)
    rating = models.FloatField()
    rated_games = models.PositiveIntegerField()
    points = models.BigIntegerField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    # Wins by a gammon or a backgammon.
    gammons = models.PositiveIntegerField()
    last_played = models.DateField()
    # As they stood before that day's first game.
    rating_was = models.FloatField()
    points_was = models.BigIntegerField()
    # Null until there is a rated game. It is a column so that the leaderboard has an index.
    earned_rating = models.GeneratedField(
        expression=models.Case(models.When(rated_games__gt=0, then="rating")),
        output_field=models.FloatField(null=True),
        db_persist=True,
    )

    class Meta:
        indexes = [
            models.Index(fields=["group", "player"]),
            models.Index(fields=["group", "earned_rating", "player"]),
            models.Index(fields=["group", "points", "player"]),
        ]

    @property
    def elo(self) -> elo.Rating:
        return elo.Rating(self.rating, self.rated_games)

    @property
    def rating_moved(self) -> float:
        return self.rating - self.rating_was

    @property
    def points_moved(self) -> int:
        return self.points - self.points_was


class Step(GroupRow):
    """One person's part in one game, and the rating they brought to it."""

    game = derived_from(Game)
    player = derived_from(Player)
    # Counts the player's games from 1, so that any stretch of them is found by index.
    number = models.PositiveIntegerField()
    before = models.FloatField()
    rated_games = models.PositiveIntegerField()
    after = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["group", "game"]),
            models.Index(fields=["group", "player", "number"]),
        ]

    @property
    def elo(self) -> elo.Rating:
        return elo.Rating(self.before, self.rated_games)


class Rivalry(GroupRow):
    """A player's wins and points against one person, or against the computer at one level."""

    player = derived_from(Player)
    opponent = derived_from(Player, null=True)
    level = models.CharField(max_length=10, blank=True)
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    points = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "rivalries"
        indexes = [models.Index(fields=["group", "player", "opponent"])]

    @property
    def losses(self) -> int:
        return self.games - self.wins


class MatchStanding(GroupRow):
    """A player's figures after their latest rated match."""

    player = derived_from(Player)
    rating = models.FloatField()
    experience = models.PositiveBigIntegerField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    last_played = models.DateField()
    rating_was = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["group", "player"])]

    @property
    def rating_moved(self) -> float:
        return self.rating - self.rating_was


class MatchStep(GroupRow):
    """The match ratings that two people brought to a rated match."""

    match = derived_from(Match)
    winner_rating = models.FloatField()
    winner_experience = models.PositiveBigIntegerField()
    loser_rating = models.FloatField()
    loser_experience = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["group", "match"])]

    @property
    def winner(self) -> fibs.MatchRating:
        return fibs.MatchRating(self.winner_rating, self.winner_experience)

    @property
    def loser(self) -> fibs.MatchRating:
        return fibs.MatchRating(self.loser_rating, self.loser_experience)
