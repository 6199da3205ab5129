from backgammon.inputs import GameInput, MatchGame, MatchInput, Sitting, side_named
from backgammon.services.games import record_game
from backgammon.services.matches import record_match
from groups.access.actors import OPERATOR
from scoring.backgammon import Result


def game(group, winner="Ann", loser="Bo", result="single", cube=1, *, date=None, **options):
    hints = options.pop("hints", (None, None))
    sides = map(side_named, (winner, loser), hints)
    entered = GameInput(date or group.today(), *sides, Result(result), cube)
    return record_game(group, entered, **{"by": OPERATOR, **options})


def sitting(group, games=(), score=None, date=None):
    """Each game is its winning side, or that with a result and a cube."""
    played = [MatchGame(g) if g in (0, 1) else MatchGame(g[0], Result(g[1]), g[2]) for g in games]
    return Sitting(date or group.today(), tuple(played), score)


def match(group, length=5, games=(), score=None, *, date=None, players=("Ann", "Bo"), **options):
    unrated = options.pop("unrated", "")
    entered = MatchInput(players, length, sitting(group, games, score, date), unrated)
    return record_match(group, entered, **{"by": OPERATOR, **options})
