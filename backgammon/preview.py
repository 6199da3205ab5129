"""What a game that is not yet saved would do, at today's ratings."""

from dataclasses import dataclass

from backgammon import queries
from backgammon.inputs import GameInput, Side
from backgammon.scorecards import Scorecard
from groups.models import Player
from groups.name_search import NameIndex
from scoring import elo


@dataclass(frozen=True)
class Stakes:
    """What a game would do either way, and the names in it that would add players."""

    # One side winning, and then the other.
    outcomes: tuple[Scorecard, Scorecard]
    newcomers: list[str]


def at_stake(entered: GameInput) -> Stakes:
    entered.check()
    sides = entered.winner, entered.loser
    players = [_player(side) for side in sides]
    one, other = (s.elo if (s := queries.standing_of(p)) else elo.Rating() for p in players)
    return Stakes(
        Scorecard(entered, (one, other)).both_ways(),
        [
            side.name
            for side, player in zip(sides, players, strict=True)
            if side.name and not player
        ],
    )


def _player(side: Side) -> Player | None:
    return NameIndex(Player).find(side.name) if side.name else None
