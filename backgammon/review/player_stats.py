"""A player's error rate over time, and their dice against what chance expects."""

import datetime as dt
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from backgammon.review import queries
from groups.models import Player
from groups.ui.charts import Series, line_chart
from groups.ui.wording import number

CHARTED_GAMES = 200
RECENT_GAMES = 10
DICE_GAMES = 1000
# Standard deviations either side of what is expected, which hold 19 counts in 20.
_USUAL = 1.96
_ROLL = re.compile(r"^([01]) ([1-6])([1-6]):", re.MULTILINE)


class Reviewed(NamedTuple):
    date: dt.date
    cost: float
    decisions: int


@dataclass(frozen=True)
class ErrorRates:
    player: Player
    games: Sequence[Reviewed]  # the oldest first

    @property
    def recent(self) -> Sequence[Reviewed]:
        return self.games[-RECENT_GAMES:]

    @property
    def cost(self) -> float:
        return sum(game.cost for game in self.recent)

    @property
    def decisions(self) -> int:
        return sum(game.decisions for game in self.recent)

    @property
    def rate(self) -> float:
        return 1000 * self.cost / self.decisions

    def chart(self) -> SafeString:
        points = [
            (game.date, ErrorRates(self.player, self.games[:count]).rate)
            for count, game in enumerate(self.games, 1)
        ]
        return line_chart(
            [Series(self.player.name, points, colour=self.player.colour, piece=self.player.piece)],
            caption=f"After each game, over the last {RECENT_GAMES}",
            value_label="Error rate",
            show=lambda value: number(value, 1),
        )


def error_rates(player: Player) -> ErrorRates:
    review = "game__record__reviews__"
    rows = queries.latest_of(
        player,
        2 * CHARTED_GAMES,  # a row for each side
        f"{review}side",
        "game__date",
        f"{review}cost",
        f"{review}decisions",
        game__record__is_waiting=False,
    )
    own = [Reviewed(*figures) for side, whose, *figures in reversed(rows) if side == whose]
    return ErrorRates(player, [game for game in own if game.decisions])


@dataclass(frozen=True)
class Tally:
    """How often something with one chance in six came up."""

    label: str
    count: int
    out_of: int

    @property
    def expected(self) -> float:
        return self.out_of / 6

    @property
    def usual(self) -> tuple[int, int]:
        spread = _USUAL * math.sqrt(self.expected * 5 / 6)
        return max(0, round(self.expected - spread)), round(self.expected + spread)


@dataclass(frozen=True)
class DiceCount:
    games: int
    rolls: int
    tallies: Sequence[Tally]


def dice_count(player: Player) -> DiceCount:
    """Of games played here. The opening roll is left out: it is shared, and never a double."""
    games = queries.latest_of(player, DICE_GAMES, "game__record__turns", game__record__seed__gt="")
    rolls = [
        (high, low)
        for side, turns in games
        for whose, high, low in _ROLL.findall(turns)[1:]
        if int(whose) == side
    ]
    faces = Counter(face for roll in rolls for face in roll)
    tallies = [Tally(f"{face}s", faces[face], 2 * len(rolls)) for face in "123456"]
    doubles = Tally("Doubles", sum(high == low for high, low in rolls), len(rolls))
    return DiceCount(len(games), len(rolls), [*tallies, doubles])
