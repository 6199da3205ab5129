from groups.models import Role
from tests.backgammon.play.factories import contest, resigned, under_way
from tests.routes import Route


def populate(world):
    member, owner = world.members[Role.MEMBER], world.members[Role.OWNER]
    world.contest = under_way(contest(member, owner, length=3))
    world.finished_contest = resigned(contest(member, owner), 0)


def a_contest(world):
    return [world.contest.public_id]


ROUTES = {
    "backgammon_contest": Route(None, a_contest, owned=True),
    "backgammon_moves": Route(None, a_contest, owned=True),
    "backgammon_why_not": Route(None, a_contest, owned=True),
}
