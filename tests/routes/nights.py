import datetime as dt

from groups.access.actors import Actor
from groups.models import Role
from groups.services.flags import raise_flag
from tests.groups.nights.factories import play
from tests.routes import Route


def table(world):
    return f"{world.player.name} Ann Bo+Cy Guest"


def populate(world):
    by = Actor.of(world.members[Role.OWNER])
    for days in (400, 400, 400, 400, 0, 0, 0, 0):
        date = world.group.today() - dt.timedelta(days)
        world.play = play(world.group, table(world), date=date, by=by, note="A secret note")
    world.flag = raise_flag(world.play, "A secret complaint", by=by)


def grow(world):
    for number in range(30):
        date = world.group.today() - dt.timedelta(number % 10 * 50)
        order = f"New{number % 12} {table(world)}"
        play(world.group, order, date=date, game=("Azul", f"Game {number}")[number % 2])


def a_play(world):
    return [world.play.public_id]


def a_game(world):
    return [world.play.game.public_id]


ROUTES = {
    "nights": Route(None),
    "night": Route(None, lambda world: [world.play.date]),
    "play": Route(None, a_play, owned=True),
    "ratings": Route(None),
    "game": Route(None, a_game, owned=True),
    "record_play": Route(Role.MEMBER),
    "correct_play": Route(Role.ADMIN, a_play, owned=True),
    "move_play": Route(Role.ADMIN, lambda world: [*a_play(world), 1], owned=True, method="post"),
    "recap": Route(None, lambda world: [world.play.date]),
    "night_card": Route(None, lambda world: [world.play.date]),
    "player_plays": Route(None, lambda world: [world.player.public_id], owned=True),
    "player_games": Route(None, lambda world: [world.player.public_id], owned=True),
    "head_to_head": Route(None),
    "scoring": Route(None),
    "delete_game": Route(Role.ADMIN, a_game, owned=True),
    "merge_game": Route(Role.ADMIN, a_game, owned=True),
    "unmerge_game": Route(Role.ADMIN, a_game, owned=True),
    "set_complexities": Route(Role.ADMIN),
    "add_game": Route(Role.ADMIN),
    "edit_game": Route(Role.ADMIN, a_game, owned=True),
}
