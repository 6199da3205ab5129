"""Games, matches and competitions in the change log."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from backgammon.competitions import change_log as competitions
from backgammon.inputs import computer_name
from backgammon.models import Game
from backgammon.models.results import manner
from groups.activities import Description
from groups.models import Change, Group
from groups.ui.wording import counted
from groups.writes.change_log import Describer, describe_each, logged_day, player_names, with_sides
from scoring.backgammon import Level

_SIDES = ("winner", "loser")


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    def describer(change: Change) -> Describer:
        return competitions.describe if change.kind in competitions.KINDS else _describe_results

    return describe_each(group, changes, describer)


def _describe_results(group: Group, changes: Sequence[Change]) -> list[Description]:
    facts = [side for change in changes for side in (change.before, change.after) if side]
    names = player_names(each.get(key) for each in facts for key in (*_SIDES, "first", "second"))

    def one(change: Change) -> Description:
        latest: Any = change.after or change.before
        if change.kind == Game.kind:
            noun, lines = "game", _game_lines
            pair = [_name(latest, side, names) for side in _SIDES]
        else:
            noun, lines = "match", _match_lines
            pair = [names[latest["first"]], names[latest["second"]]]
        text = f"{change.verb} the backgammon {noun} {' v '.join(pair)} on {_day(latest)}"
        url = group.url(f"backgammon_{noun}", change.subject)
        return with_sides(text, change, partial(lines, names=names), url)

    return [one(change) for change in changes]


def _day(facts: Any) -> str:
    return logged_day(facts["date"])


def _name(game: Any, side: str, names: Mapping[str, str]) -> str:
    return names[game[side]] if game[side] else computer_name(Level(game["level"]))


def _game_lines(facts: Any, names: Mapping[str, str]) -> list[str]:
    return [
        _day(facts),
        " beat ".join(_name(facts, side, names) for side in _SIDES),
        manner(facts["result"], facts["cube"]).capitalize(),
        *(
            f"{_name(facts, side, names)} used {counted(hints, 'hint')}"
            for side in _SIDES
            if (hints := facts[f"{side}_hints"]) is not None
        ),
    ]


def _match_lines(facts: Any, names: Mapping[str, str]) -> list[str]:
    one, other = facts["score"]
    first, second = names[facts["first"]], names[facts["second"]]
    noted = {games: points for games, *points in facts.get("noted", ())}
    lines = [
        _day(facts),
        ", ".join(filter(None, [f"To {facts['length']}", facts["unrated"]])),
        f"{first} {one}, {second} {other}",
    ]
    for played, game in enumerate(facts["games"]):
        if points := noted.get(played):
            lines.append(f"Noted by score alone: {first} {points[0]}, {second} {points[1]}")
        line = f"Game {played + 1}: {names[game['winner']]}, {manner(game['result'], game['cube'])}"
        lines.append(line if game["date"] == facts["date"] else f"{line}, on {_day(game)}")
    return lines
