"""The game-night statistics on a player's page."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf

from django.contrib.humanize.templatetags.humanize import apnumber
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.safestring import SafeString

from groups.models import Player
from groups.nights.models import Seat
from groups.ui.charts import Band, Series, line_chart, starting_from
from ladders import queries
from ladders.models import GameStanding, Outcome, Rivalry, Standing
from scoring import ranks
from scoring.rating import START, wins_to_gain

# The chart samples a long history, so that it costs the same as a short one.
CHART_POINTS = 60
LATEST_PLAYS = 5
GAMES_SHOWN = 6
_LISTED_FIELDS = (
    *("rating_before", "change", "units"),
    *("play__public_id", "play__date", "play__scoring", "play__game__name"),
)


def _seat_of(player: Player, field: str) -> Subquery:
    """For annotating outcomes with somebody's place or side in the same play."""
    return Subquery(Seat.objects.filter(play=OuterRef("play"), player=player).values(field))


def outcomes_of(player: Player) -> QuerySet[Outcome]:
    """Latest first, each with its play and its `place`."""
    outcomes = Outcome.objects.filter(player=player).annotate(place=_seat_of(player, "place"))
    return outcomes.select_related("play__game").only(*_LISTED_FIELDS).order_by("-number")


def meetings_of(player: Player, opponent: Player) -> QuerySet[Outcome]:
    """The outcomes of plays in which the two were on different sides, with `their_place`."""
    together = outcomes_of(player).alias(their_side=_seat_of(opponent, "side"))
    opposed = together.filter(their_side__isnull=False).exclude(their_side=_seat_of(player, "side"))
    return opposed.annotate(their_place=_seat_of(opponent, "place"))


def games_of(player: Player) -> QuerySet[GameStanding]:
    rows = GameStanding.objects.filter(player=player).select_related("game")
    return rows.order_by("-plays", "-wins", "game__name_key")


def rating_chart(
    player: Player, start: int, points: Sequence[tuple[dt.date, int]], caption: str
) -> SafeString:
    """A rating's line from `start`, over the bands of the ranks."""
    edges = pairwise([-inf, *(rank.floor or 0 for rank in ranks.RANKS[1:]), inf])
    return line_chart(
        [
            Series(
                player.name, starting_from(start, points), colour=player.colour, piece=player.piece
            )
        ],
        caption=caption,
        value_label="Rating",
        bands=[Band(rank.name, *edge) for rank, edge in zip(ranks.RANKS, edges, strict=True)],
    )


@dataclass(frozen=True)
class PlayerStats:
    """One player's rating, rank, rivalries, latest plays and most played games."""

    standing: Standing
    # Everybody's, by player.
    standings: Mapping[int, Standing]

    @classmethod
    def of(cls, player: Player) -> "PlayerStats | None":
        """None until a play of theirs counts."""
        standings = {each.player_id: each for each in queries.standings()}
        return cls(standings[player.pk], standings) if player.pk in standings else None

    @property
    def rungs(self) -> list[queries.Rung]:
        return queries.rungs(queries.ratings(self.standings.values()), self.standing.player)

    @cached_property
    def _rank_progress(self) -> ranks.Climb:
        return ranks.climb(self.standing.rating)

    @property
    def percent(self) -> int:
        return int(self._rank_progress.progress * 100)

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        """Most often met first."""
        rows = list(Rivalry.objects.filter(player=self.standing.player_id))
        for rivalry in rows:
            rivalry.opponent = self.standings[rivalry.opponent_id].player
        return sorted(rows, key=lambda rivalry: (-rivalry.meetings, rivalry.opponent.name_key))

    @property
    def nemesis(self) -> Rivalry | None:
        """The opponent with the biggest lead over this player."""
        leading = [rivalry for rivalry in self.rivalries if rivalry.below > rivalry.above]
        return max(leading, key=lambda rivalry: rivalry.below - rivalry.above, default=None)

    @property
    def to_next_rank(self) -> str:
        """The distance to the next rank, in wins over the most familiar opponent."""
        needed, next_rank = self._rank_progress.needed, self._rank_progress.next_rank
        if needed is None or next_rank is None:
            return "There is no higher rank"
        rival = next((r.opponent for r in self.rivalries if not r.opponent.is_retired), None)
        theirs = self.standings[rival.pk].rating if rival else START
        wins = wins_to_gain(needed, self.standing.rating, theirs)
        return (
            f"{needed} short of {next_rank.name}, about {apnumber(wins)} "
            f"{'win' if wins == 1 else 'wins'} over {rival or 'a newcomer'}"
        )

    @property
    def latest_outcomes(self) -> QuerySet[Outcome]:
        return outcomes_of(self.standing.player)[:LATEST_PLAYS]

    @cached_property
    def _games(self) -> list[GameStanding]:
        return list(games_of(self.standing.player)[: GAMES_SHOWN + 1])

    @property
    def games(self) -> list[GameStanding]:
        return self._games[:GAMES_SHOWN]

    @property
    def has_more_games(self) -> bool:
        return len(self._games) > GAMES_SHOWN

    @property
    def chart(self) -> SafeString:
        plays, player = self.standing.plays, self.standing.player
        numbers = {1, *range(plays, 0, -(plays // CHART_POINTS + 1))}
        rows = Outcome.objects.filter(player=player, number__in=numbers).order_by("number")
        points = [
            (date, before + change)
            for date, before, change in rows.values_list("play__date", "rating_before", "change")
        ]
        return rating_chart(player, START, points, "Rating over time")
