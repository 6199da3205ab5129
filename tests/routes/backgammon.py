from groups.access.actors import Actor
from groups.models import Role
from tests.backgammon.factories import game, match
from tests.helpers import import_text
from tests.routes import Route


def populate(world):
    group, by, name = world.group, Actor.of(world.members[Role.OWNER]), world.player.name
    game(group, name, "Computer (Hard)", hints=(2, None))
    match(group, 3, [0, (0, "gammon", 1)], players=(name, "Ann"))
    world.backgammon_match = match(group, 3, [0, 0], players=(name, "Owner"), by=by)
    world.backgammon_game = game(group, name, "Owner", "gammon", 2, by=by)


def grow(world):
    name, today = world.player.name, world.group.today()
    rows = [f"{today},{name},New{number % 12}" for number in range(30)]
    for number in range(3):
        match(world.group, 3, score=(3, number), players=(f"New{number}", name))
    import_text(world.group, "\n".join(["date,winner,loser", *rows]))


def a_game(world):
    return [world.backgammon_game.public_id]


def a_match(world):
    return [world.backgammon_match.public_id]


def a_player(world):
    return [world.player.public_id]


ROUTES = {
    "backgammon": Route(None),
    "backgammon_help": Route(None),
    "backgammon_games": Route(None),
    "backgammon_game": Route(None, a_game, owned=True),
    "backgammon_matches": Route(None),
    "backgammon_match": Route(None, a_match, owned=True),
    "backgammon_player": Route(None, a_player, owned=True),
    "backgammon_player_games": Route(None, a_player, owned=True),
    "backgammon_player_matches": Route(None, a_player, owned=True),
    "backgammon_opponents": Route(None, a_player, owned=True),
    "record_backgammon_game": Route(Role.MEMBER),
    "record_backgammon_match": Route(Role.MEMBER),
    "resume_backgammon_match": Route(Role.MEMBER, a_match, owned=True),
    "correct_backgammon_game": Route(Role.ADMIN, a_game, owned=True),
    "correct_backgammon_match": Route(Role.ADMIN, a_match, owned=True),
}
