import secrets
from functools import cached_property

from django.db import models
from django.db.models import Q

from backgammon.engine.state import Phase, State
from backgammon.inputs import computer_name
from backgammon.models import Match
from backgammon.play.stored import state_from
from backgammon.play.terms import WithTerms
from groups.models import Player
from groups.models.tenant import Addressed
from groups.streams.nudges import public_topic
from scoring.backgammon import Level

# The side that the computer takes.
COMPUTER = 1


def new_seed() -> str:
    return secrets.token_hex(16)


class Contest(Addressed, WithTerms):
    """A single game or a match that is being played on the site, or was.

    It is not a result: each of its games saves one as it ends. A list of two has each side's.
    """

    exported = False  # it holds the dice to come

    # Merging leaves these alone, so each side is `player.current`'s. None is the computer.
    first = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    level = models.CharField(max_length=10, blank=True)
    started_at = models.DateTimeField()

    version = models.PositiveIntegerField(default=1)
    # Digests of each side's last move, by which a repeat is known.
    last_moves = models.JSONField()

    # The latest game. The seeds are secret until their games are over.
    seed = models.CharField(max_length=64)
    next_seed = models.CharField(max_length=64, default=new_seed)
    throws = models.PositiveIntegerField(default=0)
    events = models.JSONField(default=list)
    # What the events come to, kept so that no move has to replay them.
    stored_state = models.JSONField()
    hints = models.JSONField()
    # The last hint asked for: its `decision` and, once the computer has given it, `advice`.
    hint = models.JSONField(null=True)
    computer_due_at = models.DateTimeField(null=True)

    # The side whose time is running, and when it runs out.
    waiting_for = models.PositiveSmallIntegerField()
    turn_started_at = models.DateTimeField()
    deadline = models.DateTimeField()
    reserve_seconds = models.JSONField()
    adjourning = models.PositiveSmallIntegerField(null=True)

    # The public ids of the games that it has saved, and between people their match.
    results = models.JSONField(default=list)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    ended_at = models.DateTimeField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    # The side that left or ran out of time, and which: an `Ending`.
    quitter = models.PositiveSmallIntegerField(null=True)
    quit_by = models.CharField(max_length=10, blank=True)
    # Why it ended with no result, if that was nobody's doing.
    called_off = models.CharField(max_length=200, blank=True)

    class Meta(Addressed.Meta):
        indexes = [
            models.Index(fields=["group", "ended_at"]),
            models.Index(fields=["deadline"], condition=Q(ended_at=None), name="running_clocks"),
            models.Index(
                fields=["computer_due_at"],
                condition=Q(computer_due_at__isnull=False),
                name="waiting_for_the_computer",
            ),
        ]

    def __str__(self) -> str:
        return " v ".join(self.names)

    def get_absolute_url(self) -> str:
        return self.group.url("backgammon_contest", self.public_id)

    @property
    def topic(self) -> str:
        return public_topic(f"contest.{self.public_id}")

    @cached_property
    def players(self) -> tuple[Player, Player | None]:
        return self.first.current, self.second.current if self.second else None

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.players
        return first.name, second.name if second else computer_name(Level(self.level))

    def side_of(self, player: Player | None) -> int | None:
        return self.players.index(player) if player and player in self.players else None

    @cached_property
    def state(self) -> State:
        return state_from(self.stored_state)

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def is_between_games(self) -> bool:
        return self.state.phase is Phase.OVER and not self.is_over

    @property
    def game_number(self) -> int:
        return len(self.results) + (self.state.phase is not Phase.OVER)

    @property
    def game_counts(self) -> bool:
        """Whether a game is in play, and leaving would lose it. Between people, both must move."""
        movers = {event["side"] for event in self.events if event["kind"] == "play"}
        return not self.state.outcome and (bool(self.level) or len(movers) == 2)

    @property
    def points(self) -> tuple[int, int]:
        """The score, with the latest game once it is over."""
        score, outcome = self.state.score, self.state.outcome
        first, second = score.points if score else (0, 0)
        if outcome is None:
            return first, second
        won = outcome.points
        return (first, second + won) if outcome.winner else (first + won, second)

    @property
    def is_computers_turn(self) -> bool:
        return bool(self.level) and self.waiting_for == COMPUTER and not self.is_over

    @property
    def is_against_oneself(self) -> bool:
        """As it is while its two players are merged."""
        first, second = self.players
        return first == second

    @property
    def decision(self) -> str:
        """Names what is now to be decided. A resignation that is turned down leaves it the same."""
        state = self.state
        return f"{self.game_number} {self.throws} {state.phase} {state.cube.value}"

    @property
    def is_hinted(self) -> bool:
        return bool(self.hint) and self.hint["decision"] == self.decision  # type: ignore[index]


class Heartbeat(models.Model):
    """The one row that says when the site was last known to be up."""

    at = models.DateTimeField()
    # With no beat by then, the site has been down.
    next_by = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up at {self.at}"
