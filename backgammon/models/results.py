import datetime as dt
from typing import Any

from django.db import models
from django.utils import timezone

from backgammon.inputs import MatchGame, NotedScores, computer_name
from groups.access.actors import Actor
from groups.models import Change, Player, Result, User
from groups.models.results import TIME_TO_FIX
from groups.ui.wording import day
from scoring import backgammon as rules
from scoring.matches import Score, running_score

BACKGAMMON = "backgammon"


class Unrated(models.TextChoices):
    """Why a match leaves the match rating alone."""

    FRIENDLY = "friendly"
    WALKOVER = "walkover"


class Forfeit(models.TextChoices):
    """How the loser of a played match lost it early. The values are the engine's `Ending`s."""

    TIMED_OUT = "timed-out", "ran out of time"
    ABANDONED = "abandoned", "left"


class Match(Result):
    """Two people playing to so many points. Its games are listed only if somebody noted them."""

    activity = BACKGAMMON
    kind = "backgammon-match"

    # Within its date, which is the last day it was played on.
    order = models.PositiveIntegerField()
    first = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    length = models.PositiveIntegerField()
    # Kept apart from the games, which a forfeit can overrule.
    first_score = models.PositiveIntegerField(default=0)
    second_score = models.PositiveIntegerField(default=0)
    # The score before the first game that is listed.
    first_start = models.PositiveIntegerField(default=0)
    second_start = models.PositiveIntegerField(default=0)
    # Scores noted between listed games, each as [games before it, first's points, second's].
    later_starts = models.JSONField(default=list)
    unrated = models.CharField(max_length=10, choices=Unrated, blank=True)
    forfeit = models.CharField(max_length=10, choices=Forfeit, blank=True, default="")

    class Meta(Result.Meta):
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["group", "date", "order", "deleted_at"]),
            models.Index(fields=["group", "first", "date"]),
            models.Index(fields=["group", "second", "date"]),
        ]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"

    def get_absolute_url(self) -> str:
        return self.group.url("backgammon_match", self.public_id)

    @property
    def players(self) -> tuple[Player, Player]:
        return self.first, self.second

    @property
    def score(self) -> Score:
        return Score(self.length, (self.first_score, self.second_score))

    @property
    def start(self) -> Score:
        return Score(self.length, (self.first_start, self.second_start))

    @property
    def noted(self) -> dict[int, tuple[int, int]]:
        """The scores that listed games carried on from, where earlier ones were not noted."""
        starts = [(0, self.first_start, self.second_start), *self.later_starts]
        return {games: (one, other) for games, one, other in starts if games or one or other}

    @noted.setter
    def noted(self, scores: NotedScores) -> None:
        self.first_start, self.second_start = scores.get(0, (0, 0))
        self.later_starts = [[games, *points] for games, points in sorted(scores.items()) if games]

    def game_list(self) -> list["Game"]:
        games = Game.objects.filter(match=self, deleted_at=None).select_related("winner", "loser")
        return sorted(games, key=lambda game: game.place)

    def played(self, games: list["Game"]) -> list[MatchGame]:
        return [
            MatchGame(int(game.winner_id != self.first_id), rules.Result(game.result), game.cube)
            for game in games
        ]

    def running_score(self, games: list["Game"]) -> list[Score]:
        return running_score(Score(self.length), self.played(games), self.noted)

    def resumes_from(self) -> Score:
        """The score, which knows of a Crawford game only if the games lead up to it."""
        reached = self.running_score(self.game_list())[-1]
        return reached if reached.points == self.score.points else self.score

    def may_be_resumed_by(self, actor: Actor) -> bool:
        is_open = not (self.deleted_at or self.score.finished or self.was_played)
        return is_open and (actor.is_admin or actor.player in self.players)

    def resumption_by(self, user: User) -> Change | None:
        """The log entry of the first sitting that they added and may still fix."""
        recent = Change.objects.filter(subject=self.public_id, at__gte=timezone.now() - TIME_TO_FIX)
        return recent.filter(verb="resumed", user=user).order_by("id").first()

    def is_partly_open_to(self, user: User) -> bool:
        return self.resumption_by(user) is not None

    def score_in_words(self) -> str:
        winner, points = self.score.winner, self.score.points
        if winner is None:
            return f"{self.first} {points[0]}, {self.second} {points[1]}"
        names = f"{self.players[winner]} beat {self.players[1 - winner]}"
        if self.unrated == Unrated.WALKOVER:
            return f"{names} by walkover"
        return f"{names} {max(points)}–{min(points)}{' by forfeit' if self.forfeit else ''}"

    def summary(self) -> str:
        state = "a" if self.score.finished else "an unfinished"
        return f"{self.score_in_words()} in {state} match to {self.length} on {day(self.date)}"

    def snapshot(self) -> dict[str, Any]:
        games = self.game_list()
        return {
            "date": self.date.isoformat(),
            "first": self.first.public_id,
            "second": self.second.public_id,
            "length": self.length,
            "score": list(self.score.points),
            "unrated": self.unrated,
            "games": [game.snapshot() for game in games],
            "noted": [[played, *points] for played, points in self.noted.items()],
            # So that a game that is moved back to a date regains its place in that day.
            "places": {game.public_id: [game.date.isoformat(), game.order] for game in games},
        }


class Game(Result):
    """One game. The side with no player is the computer."""

    activity = BACKGAMMON
    kind = "backgammon-game"
    part_of = "match"

    # Within its date. History is replayed by date and then by this.
    order = models.PositiveIntegerField()
    winner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    loser = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    level = models.CharField(max_length=10, blank=True)
    result = models.CharField(max_length=10)
    cube = models.PositiveSmallIntegerField(default=1)
    # Null when hints were off.
    winner_hints = models.PositiveSmallIntegerField(null=True)
    loser_hints = models.PositiveSmallIntegerField(null=True)
    # A game counts only while its match is not deleted either: see `queries.games`.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+", db_index=False)

    class Meta(Result.Meta):
        indexes = [
            models.Index(fields=["group", "date", "order", "deleted_at", "match"]),
            models.Index(
                fields=["group", "match"],
                condition=models.Q(match__isnull=False),
                name="backgammon_games_of_a_match",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name_of(self.winner)} beat {self.name_of(self.loser)}"

    def get_absolute_url(self) -> str:
        return self.group.url("backgammon_game", self.public_id)

    def name_of(self, side: Player | None) -> str:
        return side.name if side else computer_name(rules.Level(self.level))

    @property
    def place(self) -> tuple[dt.date, int]:
        """Where it comes in history."""
        return self.date, self.order

    @property
    def manner(self) -> str:
        return manner(self.result, self.cube)

    @property
    def is_crawford(self) -> bool:
        if self.match is None:
            return False
        games = self.match.game_list()
        return self in games and self.match.running_score(games)[games.index(self)].crawford

    @property
    def is_deleted(self) -> bool:
        return bool(self.deleted_at or (self.match and self.match.deleted_at))

    def summary(self) -> str:
        return f"{self} on {day(self.date)}, with a {self.manner}"

    def snapshot(self) -> dict[str, Any]:
        return {
            "date": self.date.isoformat(),
            "winner": self.winner.public_id if self.winner else None,
            "loser": self.loser.public_id if self.loser else None,
            "level": self.level,
            "result": self.result,
            "cube": self.cube,
            "winner_hints": self.winner_hints,
            "loser_hints": self.loser_hints,
        }


def manner(result: str, cube: int) -> str:
    """How a game was won: "gammon, cube on 4"."""
    return result if cube == 1 else f"{result}, cube on {cube}"
