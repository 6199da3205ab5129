import datetime as dt

from groups.models import Role
from tests.dailies.factories import import_csv, solve
from tests.routes import Route


def days_ago(world, days):
    return world.group.today() - dt.timedelta(days)


def populate(world):
    import_csv(world.group, f"{days_ago(world, 1)},Ann,pipes,1:05")
    for name in ("Ann", world.members[Role.OWNER].player.name, world.player.name):
        world.daily = solve(world.group, name, 3, hints=1)


def grow(world):
    names = [world.player.name, *(f"Solver {number}" for number in range(8))]
    rows = [
        f"{days_ago(world, days)},{name},{puzzle},{days % 5 + 1}"
        for days in range(8)
        for name in names
        for puzzle in ("equation", "storm")
    ]
    import_csv(world.group, *rows)


def a_result(world):
    return [world.daily.public_id]


def a_player(world):
    return [world.player.public_id]


def yesterday(world):
    return [days_ago(world, 1)]


ROUTES = {
    "puzzle_today": Route(None),
    "puzzle_poll": Route(None),
    "puzzle_day": Route(None, yesterday),
    "puzzle_week": Route(None),
    "puzzle_week_of": Route(None, yesterday),
    "puzzle_month": Route(None),
    "puzzle_month_of": Route(None, yesterday),
    "puzzle_all_time": Route(None),
    "puzzle_record": Route(None, a_player, owned=True),
    "puzzle_results": Route(None, a_player, owned=True),
    "puzzle_help": Route(None),
    "puzzle": Route(None, lambda world: ["five-letters"]),
    "line_up": Route(None),
    "daily": Route(None, a_result, owned=True),
    "paste_results": Route(Role.MEMBER),
    "enter_result": Route(Role.MEMBER),
    "correct_daily": Route(Role.MEMBER, a_result, owned=True),
    "add_pasted_puzzle": Route(Role.ADMIN, a_result, owned=True, method="post"),
    "choose_line_up": Route(Role.ADMIN),
    "cancel_line_up_change": Route(Role.ADMIN, yesterday, method="post"),
    "add_own_puzzle": Route(Role.ADMIN),
    "puzzle_rules": Route(Role.ADMIN),
}
