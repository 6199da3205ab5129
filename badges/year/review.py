"""The figures of one year, for a group or for one of its players."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from badges.models import Award
from badges.queries import awards_in
from badges.year import highlights
from badges.year.plays import YearPlay, read_year, year_after, year_before
from groups.models import Group, Player
from groups.nights.models import Game
from groups.nights.queries import tonight
from groups.ui.wording import isolated, number
from ladders.models import Rivalry
from ladders.player_stats import CHART_POINTS, rating_chart
from scoring.h_index import h_index, plays_to_next
from scoring.points import positions

# The months are drawn filled to one of this many heights.
MONTH_STEPS = 5
PODIUM = 3
GAMES_SHOWN = 5


class GamePlays(NamedTuple):
    position: int
    game: Game
    plays: int


class PlayerPlays(NamedTuple):
    player: Player
    plays: int


class Month(NamedTuple):
    first_day: dt.date
    plays: int
    step: int


@dataclass(frozen=True)
class Review:
    """Reads nothing until a figure is asked for, so a link to one is cheap."""

    group: Group
    year: int
    player: Player | None = None

    @property
    def is_so_far(self) -> bool:
        return self.year >= tonight(self.group).year

    @property
    def title(self) -> str:
        if self.player:
            return f"{isolated(self.player)}'s {self.year}{' so far' if self.is_so_far else ''}"
        return f"{self.year} {'so far' if self.is_so_far else 'in review'}"

    def _url(self, route: str) -> str:
        if self.player:
            return self.group.url(f"player_{route}", self.player.public_id, self.year)
        return self.group.url(route, self.year)

    @cached_property
    def url(self) -> str:
        return self._url("year")

    @cached_property
    def plays_url(self) -> str:
        return self._url("year_plays")

    @cached_property
    def card_url(self) -> str:
        return self._url("year_card")

    @cached_property
    def earlier(self) -> "Review | None":
        year = year_before(self.year, self.player)
        return Review(self.group, year, self.player) if year else None

    @cached_property
    def later(self) -> "Review | None":
        year = year_after(self.year, self.player)
        return Review(self.group, year, self.player) if year else None

    @cached_property
    def plays(self) -> list[YearPlay]:
        return read_year(self.year, self.player)

    @cached_property
    def counted(self) -> int:
        """How many of the plays count towards points and ratings."""
        return sum(play.finish is not None for play in self.plays)

    @property
    def uncounted(self) -> int:
        return len(self.plays) - self.counted

    @cached_property
    def wins(self) -> int:
        return sum(play.is_won_by(self.player.pk) for play in self.plays) if self.player else 0

    @cached_property
    def timed(self) -> list[int]:
        """The minutes of each play that has them."""
        return [play.minutes for play in self.plays if play.minutes]

    @property
    def hours(self) -> str:
        """To one decimal place, or two where that would round a few minutes down to nothing."""
        hours = Fraction(sum(self.timed), 60)
        return number(hours, 1 if hours >= Fraction(1, 10) else 2)

    @cached_property
    def nights(self) -> Counter[dt.date]:
        return Counter(play.date for play in self.plays)

    @property
    def night_count(self) -> int:
        return len(self.nights)

    @cached_property
    def busiest_nights(self) -> list[tuple[dt.date, int]]:
        return [(date, self.nights[date]) for date in highlights.highest(self.nights)]

    @property
    def months(self) -> list[Month]:
        counts = Counter(play.date.month for play in self.plays)
        most = max(counts.values())
        return [
            Month(
                dt.date(self.year, month, 1),
                counts[month],
                ceil(MONTH_STEPS * counts[month] / most),
            )
            for month in range(1, 13)
        ]

    @cached_property
    def games(self) -> list[GamePlays]:
        """Most played first."""
        counts = Counter(play.game for play in self.plays)
        games = Game.objects.filter(pk__in=counts).only("name", "public_id").order_by("name_key")
        ranked = positions(games, lambda game: counts[game.pk])
        return [GamePlays(position, game, counts[game.pk]) for position, game in ranked]

    @property
    def most_played(self) -> list[Game]:
        return [each.game for each in self.games if each.position == 1]

    @property
    def top_games(self) -> list[GamePlays]:
        return self.games[:GAMES_SHOWN]

    @property
    def level_with_last(self) -> list[Game]:
        """The games that only their names keep out of `top_games`."""
        last = self.top_games[-1].position
        return [each.game for each in self.games[GAMES_SHOWN:] if each.position == last]

    @cached_property
    def h_index(self) -> int:
        return h_index(each.plays for each in self.games)

    @property
    def h_index_games(self) -> list[GamePlays]:
        return self.games[: self.h_index]

    @property
    def to_next_h_index(self) -> int:
        return plays_to_next(each.plays for each in self.games)

    @cached_property
    def _seats(self) -> Counter[int | None]:
        return Counter(player for play in self.plays for player in play.players)

    @cached_property
    def _players(self) -> dict[int, Player]:
        seated = Player.objects.filter(pk__in=filter(None, self._seats)).order_by("name_key")
        return {player.pk: player for player in seated}

    @cached_property
    def company(self) -> list[PlayerPlays]:
        """Everyone else at the table, by how often."""
        others = (player for player in self._players.values() if player != self.player)
        found = [PlayerPlays(player, self._seats[player.pk]) for player in others]
        return sorted(found, key=lambda each: -each.plays)

    @cached_property
    def best_nights(self) -> list[highlights.BestNight]:
        return highlights.best_nights(self.plays, self._players)

    @cached_property
    def nemeses(self) -> list[Rivalry]:
        over = self.player.pk if self.player else None
        return highlights.biggest_leads(self.plays, self._players, over)

    @cached_property
    def climbs(self) -> list[highlights.Climb]:
        """On a player's review, theirs alone."""
        return highlights.climbs(self.plays, self._players)

    @cached_property
    def risers(self) -> list[tuple[int, highlights.Climb]]:
        risen = (climb for climb in self.climbs if climb.change > 0)
        return positions(risen, lambda climb: climb.change)

    @property
    def podium(self) -> list[tuple[int, highlights.Climb]]:
        """The three biggest rises, and any level with them."""
        return [(position, climb) for position, climb in self.risers if position <= PODIUM]

    @property
    def chart(self) -> SafeString:
        climb = self.climbs[0]
        steps, stride = climb.steps, len(climb.steps) // CHART_POINTS + 1
        kept = sorted({0, *range(len(steps) - 1, 0, -stride)})
        points = [(steps[n][0], steps[n][1].rating) for n in kept]
        return rating_chart(climb.player, climb.start, points, f"Rating through {self.year}")

    @cached_property
    def awards(self) -> list[Award]:
        return awards_in(self.year, self.player)
