from functools import cache

from django_scopes import scope

from backgammon.engine.actions import Abandon
from backgammon.models import Game
from backgammon.review.keeping import keep_played
from backgammon.review.models import GameRecord
from groups.models import ResultSource
from groups.models.tenant import new_public_id
from scoring.matches import Score
from tests.backgammon import factories
from tests.backgammon.engine.games import at_random
from tests.backgammon.readers.matchfiles.test_reader import DATED
from tests.backgammon.readers.matchfiles.test_reader import game as written
from tests.helpers import import_text


def kept(group, played, names=("Ann", "Bo"), *, series=None, number=1):
    """Saves an engine's finished game as the referee does. `names` are by side."""
    outcome = played.state.outcome
    winner, loser = names[outcome.winner], names[1 - outcome.winner]
    with scope(group=group):
        result = factories.game(group, winner, loser, outcome.result, outcome.cube)
        Game.objects.filter(pk=result.pk).update(source=ResultSource.PLAYED)
        keep_played(result, played, series=series or new_public_id(), number=number)
        return GameRecord.objects.select_related("game__winner", "game__loser").get(game=result)


@cache
def played_match(length=5, seed="match"):
    """The games of a match that is played at random."""
    score, games = Score(length), []
    while not score.finished:
        games.append(at_random(f"{seed} {len(games)}", score=score))
        outcome = games[-1].state.outcome
        score = score.after(outcome.winner, outcome.result, outcome.cube)
    return games


def short_game(seed="short", steps=8):
    """A few turns, and then side 1 leaves."""
    return at_random(seed, steps).after(Abandon(1))


def file_of(*games, length=0, head=DATED):
    return f"{head}{length} point match\n{''.join(games)}"


def imported(group, *rows, **options):
    """The record of one game between Ada and Bo, from rows of a match file."""
    import_text(group, file_of(written(rows), **options), "game.mat")
    return GameRecord.objects.latest("pk")
