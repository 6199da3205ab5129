"""Nights, repeats and polls in the change log."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from groups.activities import Description
from groups.models import Change, Group
from groups.nights.planning.wording import in_hours
from groups.ui.wording import counted
from groups.writes.change_log import player_names, with_sides

KINDS = ("plan", "repeat", "poll")

_SENTENCES = {
    ("plan", "fixed"): "fixed the date of {name}: {when}",
    ("plan", "moved"): "moved {name} to {when}",
    ("plan", "put back"): "put {name} back on, for {when}",
    ("plan", "answered"): "answered {reply} for {player}{party} to {name} on {when}",
    ("poll", "offered"): "offered dates for {name}",
    ("poll", "ticked"): "ticked {when} for {player}",
    ("poll", "unticked"): "unticked {when} for {player}",
}
_USUAL = {
    "plan": "{verb} {name} on {when}",
    "repeat": "{verb} the repeat of {name}",
    "poll": "{verb} the dates on offer for {name}",
}


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    sides = [side for change in changes for side in (change.before, change.after) if side]
    players = player_names(side.get(key) for side in sides for key in ("host", "player"))

    def one(change: Change) -> Description:
        after: Any = change.after
        text = _SENTENCES.get((change.kind, change.verb), _USUAL[change.kind]).format(
            verb=change.verb,
            name=after["title"] or "a game night",
            when=after["when"][0],
            reply=after.get("reply"),
            player=players[after.get("player", "")],
            party=f" and {counted(after['guests'], 'guest')}" if after.get("guests") else "",
        )
        url = (
            group.url("plans")
            if change.kind == "repeat"
            else group.url(change.kind, change.subject)
        )
        if "player" in after:
            return Description(text, url)
        return with_sides(text, change, partial(_lines, players=players), url)

    return [one(change) for change in changes]


def _lines(side: Any, players: Mapping[str, str]) -> list[str]:
    facts = {
        "Name": side["title"],
        "Place": side["place"],
        "Host": side["host"] and players[side["host"]],
        "Limit": side["limit"],
        "Length": side["minutes"] and in_hours(side["minutes"]),
        "Note": side["note"],
    }
    return [*side["when"], *(f"{label}: {value}" for label, value in facts.items() if value)]
