"""A round robin's table: matches won, then results among those level, then points difference."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Win(NamedTuple):
    winner: int
    loser: int
    points: tuple[int, int] = (0, 0)  # the winner's first; a walkover has none


class Decider(StrEnum):
    """What settled a player's place."""

    WINS = "wins"
    HEAD_TO_HEAD = "head-to-head"
    DIFFERENCE = "difference"
    NOTHING = "nothing"  # the place is shared


@dataclass(frozen=True, slots=True)
class Line:
    player: int
    position: int | None  # None for somebody who has withdrawn
    won: int
    lost: int
    won_among_level: int  # against those with as many wins
    points_for: int
    points_against: int
    decider: Decider

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def difference(self) -> int:
        return self.points_for - self.points_against


def table(
    players: Sequence[int], wins: Sequence[Win], withdrawn: Collection[int] = ()
) -> list[Line]:
    """Those who have withdrawn come last. Level lines keep the order of `players`."""
    won, lost = Counter(win.winner for win in wins), Counter(win.loser for win in wins)
    level = {player: (player not in withdrawn, won[player]) for player in players}
    among = Counter(win.winner for win in wins if level[win.winner] == level[win.loser])
    scored, conceded = Counter[int](), Counter[int]()
    for winner, loser, (more, fewer) in wins:
        scored.update({winner: more, loser: fewer})
        conceded.update({winner: fewer, loser: more})
    keys = {each: (level[each], among[each], scored[each] - conceded[each]) for each in players}

    def decider(player: int) -> Decider:
        """The first test after which nobody is level with them."""
        for depth, test in enumerate((Decider.WINS, Decider.HEAD_TO_HEAD, Decider.DIFFERENCE), 1):
            if sum(key[:depth] == keys[player][:depth] for key in keys.values()) == 1:
                return test
        return Decider.NOTHING

    return [
        Line(
            player,
            None if player in withdrawn else 1 + sum(key > keys[player] for key in keys.values()),
            won[player],
            lost[player],
            among[player],
            scored[player],
            conceded[player],
            decider(player),
        )
        for player in sorted(players, key=keys.__getitem__, reverse=True)
    ]
