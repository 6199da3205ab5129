from groups.access.actors import Actor
from groups.models import Role
from groups.nights.planning import queries
from groups.nights.planning.services.feeds import issue_feed
from groups.nights.queries import tonight
from tests.groups.nights.planning.factories import plan, poll, repeat, say, tick
from tests.routes import SITE_WIDE, Route


def populate(world):
    group = world.group
    details = {"place": "A secret place", "note": "A secret note", "host": world.player}
    world.plan = plan(group, title="Long games", limit=3, minutes=180, **details)
    say(world.plan, "Ann", guests=2)
    world.repeat = repeat(group, until=tonight(group) + queries.DAY * 16, **details)
    world.poll = poll(group, **details)
    tick(queries.tallies(world.poll)[0].option, "Ann")
    issue_feed(group, by=Actor.of(world.members[Role.OWNER]))


def grow(world):
    say(world.plan, "Bo", guests=1)
    tick(queries.tallies(world.poll)[1].option, "Ann Bo")
    for _ in range(3):
        say(plan(world.group, host=world.player), "Ann Bo")


def about(name, role=Role.MEMBER, method="get"):
    return Route(role, lambda world: [getattr(world, name).public_id], owned=True, method=method)


# The member is the host of each, and so may change them.
ROUTES = {
    "calendar": Route(None),
    "member_calendar": SITE_WIDE,
    "subscribe": Route(Role.MEMBER),
    "plans": Route(None),
    "add_plan": Route(Role.MEMBER),
    "plan": about("plan", None),
    "plan_calendar": about("plan", None),
    "edit_plan": about("plan"),
    "answer_plan": about("plan", method="post"),
    "cancel_plan": about("plan", method="post"),
    "put_plan_back": about("plan", method="post"),
    "edit_repeat": about("repeat"),
    "end_repeat": about("repeat"),
    "add_poll": Route(Role.MEMBER),
    "poll": about("poll"),
    "edit_poll": about("poll"),
    "tick_date": about("poll", method="post"),
    "no_dates": about("poll", method="post"),
    "fix_date": about("poll", method="post"),
    "withdraw_poll": about("poll", method="post"),
    "reopen_poll": about("poll", method="post"),
}
