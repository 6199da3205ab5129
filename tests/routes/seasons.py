import datetime as dt

from groups.models import Role
from tests.routes import Route


def this_season(world):
    return [world.play.date]


def an_archive(world):
    return [world.play.date - dt.timedelta(400)]


def a_revision(world):
    return [*an_archive(world), 1]


ROUTES = {
    "league": Route(None),
    "hall_of_fame": Route(None),
    "all_time_league": Route(None),
    "season": Route(None, an_archive),
    "season_card": Route(None, this_season),
    "revisions": Route(None, an_archive),
    "revision": Route(None, a_revision),
    "revision_card": Route(None, a_revision),
    "season_points": Route(
        None, lambda world: [*this_season(world), world.player.public_id], owned=True
    ),
    "season_schedule": Route(Role.ADMIN),
    "name_season": Route(Role.ADMIN, this_season),
    "end_season": Route(Role.ADMIN, this_season),
}
