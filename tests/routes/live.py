from groups.access.actors import OPERATOR
from groups.models import Role
from groups.nights.live.services import abandon_sheet
from tests.groups.nights.live.factories import score, send_late, start
from tests.routes import Route


def populate(world):
    world.sheet = start(world.group, f"{world.player.name} Ann Guest", categories=["Birds", "Eggs"])
    score(world.sheet, 0, 5)
    score(world.sheet, 1, 5, line=2)
    world.ended_sheet = start(world.group, f"{world.player.name} Ann")
    abandon_sheet(world.ended_sheet, by=OPERATOR)
    send_late(world.ended_sheet, 0, 5)


def grow(world):
    for number in range(5):
        start(world.group, "Ann Bo", game=f"Game {number}", categories=["Coins"])
        score(world.sheet, number % 3, number)


def a_sheet(world):
    return [world.sheet.public_id]


ROUTES = {
    "sheets": Route(Role.MEMBER),
    "start_sheet": Route(Role.MEMBER),
    "sheet": Route(Role.MEMBER, a_sheet, owned=True),
    "sync_sheet": Route(Role.MEMBER, a_sheet, owned=True),
    "sheet_table": Route(Role.MEMBER, a_sheet, owned=True),
    "sheet_worker": Route(Role.MEMBER),
    "finish_sheet": Route(Role.MEMBER, a_sheet, owned=True),
    "sheet_phones": Route(Role.MEMBER, a_sheet, owned=True),
    "late_taps": Route(Role.MEMBER, lambda world: [world.ended_sheet.public_id], owned=True),
    "abandon_sheet": Route(Role.MEMBER, a_sheet, owned=True, method="post"),
    "reopen_sheet": Route(Role.MEMBER, a_sheet, owned=True, method="post"),
}
