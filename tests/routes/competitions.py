from backgammon.competitions.services import choices, entrants
from groups.access.actors import OPERATOR
from groups.models import Role
from tests.backgammon.competitions.factories import beat, cup, league
from tests.routes import Route

LENGTH = 13  # which no other match has


def populate(world):
    group, name = world.group, world.player.name
    world.competition = league(group, [name, "Owner", "Admin"], length=LENGTH)
    world.cup = cup(group, [name, "Owner"], length=LENGTH)
    world.cup_final = beat(group, name, "Owner", length=LENGTH)
    choices.choose(world.cup_final, world.cup.public_id, by=OPERATOR)
    world.sign_up = cup(group, ["Owner"], name="The Plate", sign_up=True)


def grow(world):
    names = [f"New{number}" for number in range(4)]
    entrants.enter(world.competition, names, by=OPERATOR)
    for name in names:
        beat(world.group, name, world.player.name, length=LENGTH)
    cup(world.group, [world.player.name, *names], name="The Shield", length=15)


def a_competition(world):
    return [world.competition.public_id]


def an_entrant(world):
    return [world.competition.public_id, world.player.public_id]


def an_open_one(world):
    return [world.sign_up.public_id]


ROUTES = {
    "competitions": Route(None),
    "competition": Route(None, a_competition, owned=True),
    "competition_card": Route(None, lambda world: [world.cup.public_id], owned=True),
    "competition_fixture": Route(None, lambda world: [*a_competition(world), 3, 1], owned=True),
    "new_competition": Route(Role.ADMIN),
    "change_competition": Route(Role.ADMIN, a_competition, owned=True),
    "start_competition": Route(Role.ADMIN, an_open_one, owned=True, method="post"),
    "delete_competition": Route(Role.ADMIN, a_competition, owned=True),
    "restore_competition": Route(Role.ADMIN, a_competition, owned=True),
    "give_walkover": Route(Role.ADMIN, a_competition, owned=True, method="post"),
    "competition_sign_up": Route(Role.MEMBER, an_open_one, owned=True, method="post"),
    "competition_entrants": Route(Role.ADMIN, a_competition, owned=True),
    "withdraw_entrant": Route(Role.MEMBER, an_entrant, owned=True, method="post"),
    "reinstate_entrant": Route(Role.ADMIN, an_entrant, owned=True, method="post"),
    "choose_competition": Route(Role.MEMBER, lambda w: [w.cup_final.public_id], owned=True),
}
