from groups.access.actors import OPERATOR, Actor
from groups.api.models import Token
from groups.api.tokens import make_token
from groups.models import Role
from tests.routes import Route


def populate(world):
    by = Actor.of(world.members[Role.OWNER])
    world.writer = make_token(world.group, "Chat bot", can_write=True, by=by)
    world.reader = make_token(world.group, "Wall display", can_write=False, by=OPERATOR)
    world.token = Token.objects.get(name="Chat bot")


def grow(world):
    for role in (Role.ADMIN, Role.OWNER):
        make_token(world.group, "Another", can_write=True, by=Actor.of(world.members[role]))


ROUTES = {
    "tokens": Route(Role.ADMIN),
    "revoke_token": Route(
        Role.ADMIN, lambda world: [world.token.public_id], owned=True, method="post"
    ),
}
