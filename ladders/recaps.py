"""A night summed up, for the chat."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.template.defaultfilters import pluralize

from groups.models import Group, Player
from groups.nights import queries
from groups.nights.models import Play
from groups.ui.cards import Card, Row
from groups.ui.wording import counted, day, isolated, listed, number, signed
from ladders.models import Outcome
from scoring.points import positions
from scoring.ranks import Rank, rank_of


@dataclass
class Mover:
    """One player's night."""

    player: Player
    went_in: int
    change: int = 0
    points: Decimal = Decimal(0)

    @property
    def rating(self) -> int:
        return self.went_in + self.change

    @property
    def figures(self) -> str:
        return f"{number(self.points)} pt{pluralize(self.points)}, {signed(self.change)}"

    @property
    def promotion(self) -> Rank | None:
        rank = rank_of(self.rating)
        return rank if self.change > 0 and rank != rank_of(self.went_in) else None


@dataclass(frozen=True)
class Recap:
    date: dt.date

    @cached_property
    def plays(self) -> list[Play]:
        return list(queries.with_seats(queries.plays().filter(date=self.date)))

    @cached_property
    def movers(self) -> list[Mover]:
        """Everyone who played, from the biggest rise to the biggest fall."""
        movers: dict[int, Mover] = {}
        outcomes = Outcome.objects.filter(play__in=self.plays).select_related("player")
        for outcome in sorted(outcomes, key=lambda outcome: outcome.number):
            mover = movers.setdefault(
                outcome.player_id, Mover(outcome.player, outcome.rating_before)
            )
            mover.change += outcome.change
            mover.points += outcome.points
        return sorted(movers.values(), key=lambda mover: (-mover.change, mover.player.name_key))

    @property
    def table(self) -> list[tuple[int, Mover]]:
        return positions(self.movers, lambda mover: mover.points)

    @property
    def promoted(self) -> list[str]:
        return [f"{isolated(m.player)} to {m.promotion.name}" for m in self.movers if m.promotion]

    @property
    def lines(self) -> list[str]:
        lines = [f"{isolated(play.game)}: {play.verdict()}" for play in self.plays]
        if top := [mover for position, mover in self.table if position == 1]:
            names = listed(isolated(mover.player) for mover in top)
            lines += ["", f"Most points: {names}, with {number(top[0].points)}"]
        for label, movers in (
            ("Up", [mover for mover in self.movers if mover.change > 0]),
            ("Down", [mover for mover in reversed(self.movers) if mover.change < 0]),
        ):
            if movers:
                moves = (
                    f"{isolated(m.player)} {signed(m.change)} ({m.rating})" for m in movers[:3]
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
            rows=tuple(Row(str(n), mover.player.name, mover.figures) for n, mover in self.table),
            footnote=f"Promoted: {listed(self.promoted)}" if self.promoted else "",
        )
