"""One player's backgammon figures, read in a fixed number of rows however much they play."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from backgammon import leaderboard, queries
from backgammon.models import Game, Match, MatchStanding, Rivalry, Standing, Step
from backgammon.scorecards import Line, scorecards
from groups.activities import PlayerFigure
from groups.models import Group, Player
from groups.ui.charts import Band, Series, line_chart, starting_from
from groups.ui.wording import number
from scoring import elo
from scoring.backgammon import Level
from scoring.rounding import half_up

CHART_POINTS = 120
SHORT_LIST = 8

_BANDS = [Band(tier.name, tier.floor or -math.inf, tier.ceiling or math.inf) for tier in elo.TIERS]


@dataclass(frozen=True)
class Outcome:
    """A game as one of its players saw it."""

    game: Game
    opponent: str
    line: Line


@dataclass(frozen=True)
class PlayerStats:
    player: Player

    @cached_property
    def standing(self) -> Standing | None:
        return queries.standing_of(self.player)

    @cached_property
    def match_standing(self) -> MatchStanding | None:
        return queries.match_standing_of(self.player)

    @cached_property
    def position(self) -> int | None:
        placed = leaderboard.RATING.ranking().row_of(self.player)
        return placed[0] if placed else None

    @property
    def rating(self) -> float:
        return self.standing.rating if self.standing else elo.START

    @property
    def next_tier(self) -> tuple[elo.Tier, int] | None:
        return elo.next_tier(self.rating)

    @property
    def percent_of_tier(self) -> int | None:
        """How far the rating is through its tier. None in the top and bottom tiers."""
        tier = elo.tier(self.rating)
        if tier.floor is None or tier.ceiling is None:
            return None
        return 100 * (half_up(self.rating) - tier.floor) // (tier.ceiling - tier.floor)

    @property
    def games_until_established(self) -> int:
        return max(0, elo.ESTABLISHED_GAMES - (self.standing.rated_games if self.standing else 0))

    @property
    def numbers(self) -> range:
        """The `Step.number` of each of the player's games, latest first."""
        return range(self.standing.games if self.standing else 0, 0, -1)

    def chart(self) -> SafeString:
        """Their rating over time. Past `CHART_POINTS` games, it plots evenly spaced ones."""
        spaced = self.numbers[:: max(1, math.ceil(len(self.numbers) / CHART_POINTS))]
        steps = Step.objects.filter(player=self.player, number__in=[1, *spaced]).order_by("number")
        points = list(steps.values_list("game__date", "after"))
        return line_chart(
            [
                Series(
                    self.player.name,
                    starting_from(elo.START, points),
                    colour=self.player.colour,
                    piece=self.player.piece,
                )
            ],
            caption=f"{self.player}'s backgammon rating",
            value_label="Rating",
            bands=_BANDS,
            show=lambda value: number(value, 0),
        )

    def outcomes(self, numbers: Sequence[int]) -> list[Outcome]:
        steps = Step.objects.filter(player=self.player, number__in=numbers).order_by("-number")
        games = [step.game for step in steps.select_related("game__winner", "game__loser")]
        found = []
        for game, card in scorecards(games):
            # While a correction is being recalculated, a game may no longer be theirs.
            if self.player in (game.winner, game.loser):
                won = game.winner == self.player
                opponent = game.name_of(game.loser if won else game.winner)
                found.append(Outcome(game, opponent, card.lines[0 if won else -1]))
        return found

    def latest(self) -> list[Outcome]:
        return self.outcomes(self.numbers[:SHORT_LIST])

    def opponents(self) -> QuerySet[Rivalry]:
        return queries.rivalries(self.player)[:SHORT_LIST]

    def computers(self) -> list[Rivalry]:
        found = Rivalry.objects.filter(player=self.player, opponent=None)
        return sorted(found, key=lambda rivalry: list(Level).index(Level(rivalry.level)))

    @cached_property
    def matches(self) -> list[Match]:
        return list(queries.latest_matches(self.player)[:SHORT_LIST])


def player_figures(group: Group, players: Sequence[Player]) -> dict[int, PlayerFigure]:
    """A rating or, for somebody who has played only the computer, their points."""
    return {
        each.player_id: PlayerFigure(number(each.rating, 0), elo.tier(each.rating).name)
        if each.rated_games
        else PlayerFigure(number(each.points), "points")
        for each in Standing.objects.filter(player__in=players)
    }
