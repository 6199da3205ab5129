"""Finding challenges, and the games and people that the Play page lists."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from backgammon.models import Game, Match
from backgammon.play import queries
from backgammon.play.lobby.obstacles import why_closed
from backgammon.play.models import Challenge, Contest
from backgammon.review.models import GameRecord
from groups.models import Player
from groups.queries import current_players, with_those_merged_in

MOST_TO_WATCH = 20
# A game against the computer may lie for days, and is worth watching only while it moves.
LATELY = dt.timedelta(minutes=10)


def challenges() -> QuerySet[Challenge]:
    """With all that `why_closed` reads of an unanswered one."""
    return Challenge.objects.select_related(
        "group",
        "challenger__membership",
        "challenger__merged_into__membership",
        "opponent__membership",
        "opponent__merged_into__membership",
    )


def open_challenges(now: dt.datetime, *conditions: Q) -> list[Challenge]:
    """Those that can still be accepted, the soonest to lapse first."""
    unanswered = challenges().filter(*conditions, answer="", lapses_at__gt=now)
    return [each for each in unanswered.order_by("lapses_at") if not why_closed(each, now)]


def sent_by(player: Player, now: dt.datetime) -> list[Challenge]:
    return open_challenges(now, Q(challenger__in=with_those_merged_in(player)))


def rematch_of(contest: Contest, now: dt.datetime) -> Challenge | None:
    """The one that is on offer, or has been accepted and is still being played."""
    latest = challenges().filter(rematch_of=contest).order_by("pk").last()
    if latest and latest.contest:
        return None if latest.contest.is_over else latest
    return latest if latest and not why_closed(latest, now) else None


def contest_behind(result: Game | Match) -> Contest | None:
    """None if it was not played here. Contests are not exported, so a moved group has none."""
    if not result.was_played:
        return None
    if isinstance(result, Match):
        return queries.contests().filter(match=result).first()
    series = GameRecord.objects.filter(game=result).values("series")
    return queries.contests().filter(public_id__in=series).first()


def last_against_the_computer(player: Player) -> Contest | None:
    own = Contest.objects.filter(first__in=with_those_merged_in(player), second=None)
    return own.order_by("pk").last()


def last_challenge(player: Player) -> Challenge | None:
    return Challenge.objects.filter(challenger=player, rematch_of=None).order_by("pk").last()


def challengeable() -> QuerySet[Player]:
    return current_players().filter(membership__isnull=False)


def to_watch(player: Player | None, now: dt.datetime) -> list[Contest]:
    """Other people's games, the latest to move first."""
    own = with_those_merged_in(player) if player else []
    others = queries.unfinished().exclude(first__in=own).exclude(second__in=own)
    moving = others.filter(~Q(second=None) | Q(turn_started_at__gt=now - LATELY))
    return list(moving.order_by("level", "-turn_started_at")[:MOST_TO_WATCH])


@dataclass(frozen=True)
class OwnGame:
    contest: Contest
    side: int

    @property
    def opponent(self) -> str:
        return self.contest.names[1 - self.side]

    @property
    def score(self) -> tuple[int, int]:
        """The player's own points first."""
        return self.contest.points[self.side], self.contest.points[1 - self.side]

    @property
    def is_waiting(self) -> bool:
        """A live game always wants its players at the board."""
        return self.contest.is_live or self.contest.waiting_for == self.side


def games_of(player: Player) -> list[OwnGame]:
    games = [OwnGame(each, each.players.index(player)) for each in queries.unfinished_of(player)]
    return sorted(games, key=lambda game: not game.contest.is_live)


@dataclass(frozen=True)
class Agenda:
    """One player's games and challenges."""

    games: list[OwnGame]
    received: list[Challenge]  # those made to them, and then those open to anyone
    sent: list[Challenge]

    @classmethod
    def of(cls, player: Player, now: dt.datetime) -> "Agenda":
        found = open_challenges(now)
        received = [each for each in found if each.is_for(player) and not player.is_retired]
        return cls(
            games_of(player),
            sorted(received, key=lambda each: each.opponent_id is None),
            [each for each in found if each.sender == player],
        )

    @property
    def has_games_by_post(self) -> bool:
        return any(not (game.contest.is_live or game.contest.level) for game in self.games)

    def pressing(self) -> "Agenda":
        """Only what is theirs to answer."""
        return Agenda([game for game in self.games if game.is_waiting], self.received, [])
