"""A night's recap, as text for a group chat and as a share card."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.template.defaultfilters import pluralize

from groups.models import Group, Player
from groups.nights import queries
from groups.nights.models import Play
from groups.ui.cards import Card, Row
from groups.ui.wording import counted, day, isolated, listed, number, points_in_words, signed
from ladders.models import Outcome
from ladders.victories import Victory
from scoring.points import positions
from scoring.ranks import Rank, rank_of


@dataclass
class PlayerNight:
    """One player's points and rating change over a night."""

    player: Player
    rating_before: int
    change: int = 0
    points: Decimal = Decimal(0)

    @property
    def rating(self) -> int:
        return self.rating_before + self.change

    @property
    def figures(self) -> str:
        return f"{number(self.points)} pt{pluralize(self.points)}, {signed(self.change)}"

    @property
    def promotion(self) -> Rank | None:
        rank = rank_of(self.rating)
        return rank if self.change > 0 and rank != rank_of(self.rating_before) else None


@dataclass(frozen=True)
class Recap:
    date: dt.date

    @cached_property
    def plays(self) -> list[Play]:
        return list(queries.with_seats(queries.plays().filter(date=self.date)))

    @cached_property
    def players(self) -> list[PlayerNight]:
        """Everyone who played, from the biggest rise to the biggest fall."""
        players: dict[int, PlayerNight] = {}
        outcomes = Outcome.objects.filter(play__in=self.plays).select_related("player")
        for outcome in sorted(outcomes, key=lambda outcome: outcome.number):
            each = players.setdefault(
                outcome.player_id, PlayerNight(outcome.player, outcome.rating_before)
            )
            each.change += outcome.change
            each.points += outcome.points
        return sorted(players.values(), key=lambda each: (-each.change, each.player.name_key))

    @property
    def table(self) -> list[tuple[int, PlayerNight]]:
        return positions(self.players, lambda each: each.points)

    @property
    def leaders(self) -> list[PlayerNight]:
        return [each for position, each in self.table if position == 1]

    @property
    def victory(self) -> Victory | None:
        """Whoever had most points, if any play counted."""
        if not (top := self.leaders):
            return None
        winners: list[Player | None] = [each.player for each in top]
        points = points_in_words(top[0].points)
        remarks = [f"{points} each" if top[1:] else points]
        return Victory(winners, listed(map(isolated, winners)), remarks)

    @property
    def promoted(self) -> list[str]:
        return [
            f"{isolated(each.player)} to {each.promotion.name}"
            for each in self.players
            if each.promotion
        ]

    @property
    def lines(self) -> list[str]:
        lines = [f"{isolated(play.game)}: {play.verdict()}" for play in self.plays]
        if top := self.leaders:
            names = listed(isolated(each.player) for each in top)
            lines += ["", f"Most points: {names}, with {number(top[0].points)}"]
        for label, players in (
            ("Up", [each for each in self.players if each.change > 0]),
            ("Down", [each for each in reversed(self.players) if each.change < 0]),
        ):
            if players:
                moves = (
                    f"{isolated(each.player)} {signed(each.change)} ({each.rating})"
                    for each in players[:3]
                )
                lines.append(f"{label}: {', '.join(moves)}")
        if self.promoted:
            lines.append(f"Promoted: {listed(self.promoted)}")
        return lines

    def card(self, group: Group) -> Card:
        games = dict.fromkeys(play.game.name for play in self.plays)
        return Card(
            eyebrow=group.name,
            title=day(self.date),
            subtitle=f"{counted(len(self.plays), 'play')}: {listed(games)}",
            rows=tuple(
                Row(str(n), each.player.name, each.figures, *each.player.look)
                for n, each in self.table
            ),
            footnote=f"Promoted: {listed(self.promoted)}" if self.promoted else "",
        )
