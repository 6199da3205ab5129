from backgammon.engine.actions import Abandon
from tests.backgammon.engine.games import at_random
from tests.backgammon.review.factories import kept
from tests.routes import Route


def populate(world):
    played = at_random("routes", 8).after(Abandon(1))
    world.game_record = kept(world.group, played, (world.player.name, "Computer (Hard)"))


def a_game(world):
    return [world.game_record.game.public_id]


ROUTES = {
    "backgammon_review": Route(None, a_game, owned=True),
    "backgammon_verdicts": Route(None, a_game, owned=True),
    "download_backgammon_game": Route(None, a_game, owned=True),
    "download_backgammon_series": Route(None, a_game, owned=True),
}
