from groups.models import Role
from tests.backgammon.play.factories import challenge, contest, resigned
from tests.factories import MembershipFactory
from tests.routes import Route


def populate(world):
    member, admin, owner = (world.members[role] for role in Role)
    world.challenge = challenge(member, owner, length=5, with_hints=True)
    world.rematched = resigned(contest(owner, member), 0)
    challenge(admin)
    challenge(owner, admin)
    contest(admin, member)


def grow(world):
    owner = world.members[Role.OWNER]
    for _ in range(3):
        rival = MembershipFactory(group=world.group)
        challenge(rival, owner)
        challenge(owner, rival)
        contest(owner, rival)
        contest(rival, world.members[Role.ADMIN])


def a_challenge(world):
    return [world.challenge.public_id]


def a_contest(world):
    return [world.rematched.public_id]


def two_players(world):
    return [world.player.public_id, world.members[Role.OWNER].player.public_id]


ROUTES = {
    "backgammon_play": Route(None),
    "backgammon_lists": Route(None),
    "backgammon_start": Route(Role.MEMBER, method="post"),
    "backgammon_rematch": Route(Role.MEMBER, a_contest, owned=True, method="post"),
    "backgammon_challenge": Route(Role.MEMBER),
    "backgammon_challenge_page": Route(Role.MEMBER, a_challenge, owned=True),
    "backgammon_accept": Route(Role.MEMBER, a_challenge, owned=True, method="post"),
    "backgammon_decline": Route(Role.MEMBER, a_challenge, owned=True, method="post"),
    "backgammon_withdraw": Route(Role.MEMBER, a_challenge, owned=True, method="post"),
    "backgammon_head_to_head": Route(None, two_players, owned=True),
}
