"""Changes to the shelf, in the change log."""

from collections.abc import Sequence
from typing import Any

from groups.activities import Description
from groups.models import Change, Group
from groups.nights.models import Game
from groups.ui.wording import counted, listed
from groups.writes.change_log import deleted_names, player_names, with_sides


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    sides = [side for change in changes for side in (change.before, change.after) if side]
    players = player_names(owner for side in sides for owner in side["owners"])
    wanted = {change.subject for change in changes}
    games = dict(Game.objects.filter(public_id__in=wanted).values_list("public_id", "name"))
    names = games | deleted_names("game", wanted - games.keys())

    def lines(box: Any) -> list[str]:
        owners = [players[owner] for owner in box["owners"]] + ["the group"] * box["is_the_groups"]
        said = [
            box["players"] and f"Players: {box['players']}",
            box["minutes"] and counted(box["minutes"], "minute"),
            f"Owned by {listed(owners) or 'nobody'}",
            *(f"Expansion: {name}" for name in box["expansions"]),
        ]
        return [line for line in said if line]

    return [
        with_sides(
            f"changed {names[change.subject]} on the shelf",
            change,
            lines,
            group.url("game", change.subject) if change.subject in games else "",
        )
        for change in changes
    ]
