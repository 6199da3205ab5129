from groups.access.actors import OPERATOR
from groups.models import Role
from groups.services.members import make_invite
from groups.services.merges import PlayerMerging
from tests.factories import MembershipFactory, PlayerFactory
from tests.routes import SITE_WIDE, Route


def populate(world):
    world.invite = make_invite(world.group, by=OPERATOR)
    world.merge = PlayerMerging().merge(PlayerFactory(group=world.group), world.player, by=OPERATOR)


def grow(world):
    MembershipFactory.create_batch(5, group=world.group)


def a_player(world):
    return [world.player.public_id]


def a_play(world):
    return ["play", world.play.public_id]


ROUTES = {
    "front": SITE_WIDE,
    "account": SITE_WIDE,
    "start": SITE_WIDE,
    "join": SITE_WIDE,
    "manifest": SITE_WIDE,
    "healthz": SITE_WIDE,
    "home": Route(None),
    "fresh_home": Route(None),
    "waiting_count": Route(Role.MEMBER),
    "group_card": Route(None),
    "progress": Route(None),
    "players": Route(None),
    "player": Route(None, a_player, owned=True),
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
    "flag_result": Route(Role.MEMBER, a_play, owned=True),
    "flags": Route(Role.ADMIN),
    "settle_flag": Route(Role.ADMIN, lambda world: [world.flag.public_id], owned=True),
    "edit_player": Route(Role.ADMIN, a_player, owned=True),
    "choose_piece": Route(Role.MEMBER, a_player, owned=True),
    "release_player": Route(Role.ADMIN, a_player, owned=True, method="post"),
    "delete_player": Route(Role.ADMIN, a_player, owned=True),
    "merge_player": Route(Role.ADMIN, a_player, owned=True),
    "unmerge_player": Route(Role.ADMIN, lambda world: [world.merge.source], owned=True),
    "change_email": SITE_WIDE,
    "delete_account": SITE_WIDE,
    "downloads": Route(Role.MEMBER),
    "download_board": Route(None, lambda world: ["rating"]),
    "download_board_on": Route(None, lambda world: [world.play.date, "league"]),
    "download_results": Route(Role.MEMBER, lambda world: ["plays"]),
    "download_group": Route(Role.OWNER),
    "close": Route(Role.OWNER),
}
