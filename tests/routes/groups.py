from groups.actors import OPERATOR
from groups.models import Role
from groups.services.members import make_invite
from tests.factories import MembershipFactory
from tests.routes import SITE_WIDE, Route


def populate(world):
    world.invite = make_invite(world.group, by=OPERATOR)


def grow(world):
    MembershipFactory.create_batch(5, group=world.group)


def a_play(world):
    return ["play", world.play.public_id]


ROUTES = {
    "front": SITE_WIDE,
    "account": SITE_WIDE,
    "start": SITE_WIDE,
    "join": SITE_WIDE,
    "healthz": SITE_WIDE,
    "home": Route(None),
    "group_card": Route(None),
    "progress": Route(None),
    "players": Route(None),
    "player": Route(None, lambda world: [world.player.public_id], owned=True),
    "more": Route(Role.MEMBER),
    "log": Route(Role.MEMBER),
    "members": Route(Role.MEMBER),
    "claim": Route(Role.MEMBER),
    "leave": Route(Role.MEMBER),
    "add_players": Route(Role.ADMIN, method="post"),
    "member": Route(Role.ADMIN, lambda world: [world.members[Role.MEMBER].public_id], owned=True),
    "invite": Route(Role.ADMIN),
    "revoke_invite": Route(Role.ADMIN, method="post"),
    "settings": Route(Role.ADMIN),
    "delete_result": Route(Role.ADMIN, a_play, owned=True),
    "restore_result": Route(Role.ADMIN, a_play, owned=True),
    "close": Route(Role.OWNER),
}
