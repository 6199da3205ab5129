from badges.services import grant_patron
from groups.access.actors import OPERATOR
from tests.routes import Route


def populate(world):
    grant_patron(world.group, world.player.name, by=OPERATOR)


ROUTES = {
    "badges": Route(None),
    "badge": Route(None, lambda world: ["plays-1"]),
    "medal": Route(None, lambda world: ["plays-1"]),
}
