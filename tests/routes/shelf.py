from groups.models import Role
from groups.nights.models import Play, Seat
from tests.routes import Route
from tests.routes.nights import a_game
from tests.shelf.factories import night, shelve, vote


def populate(world):
    group, name = world.group, world.player.name
    azul = shelve(group, "Azul", (2, 4), 40, f"{name} Owner group", ["Crystal Mosaic"])
    shelve(group, "Skull", (3, 6), 30, "Owner")
    world.night_to_vote_on = night(group, f"{name} Owner Admin Ann", guests=1, days=3, minutes=180)
    vote(world.night_to_vote_on, azul, f"{name} Owner")
    Play.objects.filter(game=azul, minutes=None).update(minutes=45)
    Seat.objects.filter(player=world.player, role="").update(role="Blue", started=True)


def grow(world):
    for number in range(5):
        game = shelve(world.group, f"Box {number}", (2, 3), 20, f"Ann New{number}", ["More"])
        vote(world.night_to_vote_on, game, f"Ann New{number}")


def a_night(world):
    return [world.night_to_vote_on.public_id]


ROUTES = {
    "games": Route(None),
    "shelve_game": Route(Role.MEMBER),
    "edit_box": Route(Role.MEMBER, a_game, owned=True),
    "own_game": Route(Role.MEMBER, a_game, owned=True, method="post"),
    "vote_for_game": Route(Role.MEMBER, a_night, owned=True, method="post"),
    "what_to_play": Route(Role.MEMBER, a_night, owned=True),
}
