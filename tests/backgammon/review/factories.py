from django_scopes import scope

from backgammon.models import Game
from backgammon.review.keeping import keep_played
from backgammon.review.models import GameRecord
from groups.models import ResultSource
from groups.models.tenant import new_public_id
from tests.backgammon import factories


def kept(group, played, names=("Ann", "Bo"), *, series=None, number=1):
    """Saves an engine's finished game as the referee does. `names` are by side."""
    outcome = played.state.outcome
    winner, loser = names[outcome.winner], names[1 - outcome.winner]
    with scope(group=group):
        result = factories.game(group, winner, loser, outcome.result, outcome.cube)
        Game.objects.filter(pk=result.pk).update(source=ResultSource.PLAYED)
        keep_played(result, played, series=series or new_public_id(), number=number)
        return GameRecord.objects.select_related("game__winner", "game__loser").get(game=result)
