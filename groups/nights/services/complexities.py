"""Setting the complexity of several games at once, as after an import."""

from collections.abc import Mapping
from decimal import Decimal

from groups.access.actors import Actor
from groups.errors import Confirmed
from groups.models import Group
from groups.nights.models import NIGHTS, Game
from groups.nights.services.games import save_and_log, set_figures
from groups.writes.writing import writing


def set_complexities(
    group: Group, complexities: Mapping[Game, Decimal], *, by: Actor, confirmed: Confirmed = True
) -> None:
    with writing(group, by) as write:
        write.own(*complexities)
        changed = False
        for game, complexity in complexities.items():
            before = game.snapshot()
            changed |= set_figures(game, complexity=complexity, points_per_player=None)
            save_and_log(write, game, before)
        if changed:
            write.stale(NIGHTS)
            write.confirm(NIGHTS, None, confirmed=confirmed)
