from collections.abc import Iterable

from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.utils import timezone

from backgammon.engine.state import Ending
from backgammon.models import Game
from backgammon.review.verdicts import Mark, Verdict, mark_for
from backgammon.transcripts import Entry
from groups.models import GroupRow, Player
from groups.names import tidy
from scoring.matches import Score


class GameRecord(GroupRow):
    """A finished game's moves. The sides are 0 and 1, and the `Game` says who they were."""

    EXPORTED = (
        *("game", "series", "number", "winner_side", "length", "first_score", "second_score"),
        *("crawford", "with_cube", "jacoby", "from_opening", "turns", "ending", "seed"),
    )

    game = models.OneToOneField(Game, models.CASCADE, related_name="record")
    # Shared by the games of one match or session, which may have no `Match` to join them.
    series = models.CharField(max_length=12)
    number = models.PositiveIntegerField()
    winner_side = models.PositiveSmallIntegerField(validators=[MaxValueValidator(1)])
    # The match's length, or 0 outside one, and each side's score before this game.
    length = models.PositiveIntegerField(default=0)
    first_score = models.PositiveIntegerField(default=0)
    second_score = models.PositiveIntegerField(default=0)
    crawford = models.BooleanField(default=False)
    with_cube = models.BooleanField(default=True)
    jacoby = models.BooleanField(default=False)
    from_opening = models.BooleanField(default=True)
    # A line for each entry, after its side: "0 31: 8/5 6/5". A file's are kept as it wrote them.
    turns = models.TextField(blank=True, validators=[RegexValidator(r"\A(?:[01] \S.*\n)*\Z")])
    # A match file gives neither of these.
    ending = models.CharField(
        max_length=10, blank=True, choices=[(e.value, e.value) for e in Ending]
    )
    seed = models.CharField(max_length=128, blank=True)

    # Its place in the queue for a review: see `jobs`.
    is_waiting = models.BooleanField(default=True)
    tries = models.PositiveSmallIntegerField(default=0)
    held_until = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["group", "series", "number"]),
            models.Index(
                fields=["held_until"], condition=models.Q(is_waiting=True), name="reviews_waiting"
            ),
        ]

    def get_absolute_url(self) -> str:
        return self.group.url("backgammon_review", self.game.public_id)

    @property
    def entries(self) -> list[Entry]:
        return [(int(line[0]), line[2:]) for line in self.turns.split("\n") if line]

    @entries.setter
    def entries(self, entries: Iterable[Entry]) -> None:
        self.turns = "".join(f"{side} {tidy(text)}\n" for side, text in entries)

    @property
    def has_moves(self) -> bool:
        return self.from_opening and bool(self.turns)

    @property
    def score(self) -> Score | None:
        points = self.first_score, self.second_score
        return Score(self.length, points, self.crawford) if self.length else None

    @score.setter
    def score(self, score: Score | None) -> None:
        if score:
            self.length, self.crawford = score.length, score.crawford
            self.first_score, self.second_score = score.points

    @property
    def players(self) -> tuple[Player | None, Player | None]:
        """By side. None is the computer."""
        winner, loser = self.game.winner, self.game.loser
        return (loser, winner) if self.winner_side else (winner, loser)

    @property
    def names(self) -> tuple[str, str]:
        first, second = map(self.game.name_of, self.players)
        return first, second

    @property
    def topic(self) -> str:
        """Nudged when its review arrives."""
        return f"review.{self.game.public_id}"


class Review(GroupRow):
    """What the computer made of one side's play in a game. Another site works it out again."""

    exported = False

    record = models.ForeignKey(GameRecord, models.CASCADE, related_name="reviews", db_index=False)
    side = models.PositiveSmallIntegerField()
    decisions = models.PositiveIntegerField()
    # In equity, as all that was given up and all that the dice brought.
    cost = models.FloatField()
    luck = models.FloatField()
    # A `verdicts.Verdict` for each of that side's turns.
    verdicts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["record", "side"], name="one_review_a_side")]

    @property
    def judged(self) -> list[Verdict]:
        return [Verdict(**verdict) for verdict in self.verdicts]

    @property
    def marks(self) -> list[int]:
        """How many of its decisions have each `Mark`, the worst first."""
        marks = [mark_for(cost) for verdict in self.judged for cost in verdict.costs]
        return [marks.count(mark) for mark in Mark]

    @property
    def error_rate(self) -> float | None:
        """In thousandths of a point a decision."""
        return 1000 * self.cost / self.decisions if self.decisions else None
