"""Competitions in the change log."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from backgammon.competitions.models import Competition
from groups.activities import Description
from groups.models import Change, Group
from groups.ui.wording import listed
from groups.writes.change_log import logged_day, player_names, with_sides

# The subject of the first is a competition, and of the second a match.
COMPETITION, CHOICE = KINDS = "competition", "competition-choice"

_SENTENCES = {
    "opened": "opened {name} for sign-up",
    "started": "started {name}",
    "changed": "changed {name}",
    "deleted": "deleted the competition {name}",
    "restored": "restored the competition {name}",
    "entered": "entered {players} in {name}",
    "removed": "took {players} out of {name}",
    "withdrew": "withdrew {players} from {name}",
    "reinstated": "put {players} back in {name}",
    "counted": "counted the match between {players} for {name}",
    "excluded": "marked the match between {players} as not for a competition",
    "cleared": "left the match between {players} to fill any fixture that it fits",
}


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    facts: list[Any] = [change.after for change in changes]
    names = player_names(pk for each in facts for pk in each.get("players", ()))
    still_here = Competition.objects.filter(public_id__in={f.get("competition") for f in facts})
    titles = dict(still_here.values_list("public_id", "name"))

    def one(change: Change, after: Any) -> Description:
        text = _SENTENCES[change.verb].format(
            name=titles.get(after.get("competition"), after.get("name")),
            players=listed(names[pk] for pk in after.get("players", ())),
        )
        if change.kind == CHOICE:
            return Description(text, group.url("backgammon_match", change.subject))
        url = group.url("competition", change.subject) if change.subject in titles else ""
        if "rounds" not in after:
            return Description(text, url)
        return with_sides(text, change, partial(_lines, names=names), url)

    return [one(change, after) for change, after in zip(changes, facts, strict=True)]


def _lines(facts: Any, names: Mapping[str, str]) -> list[str]:
    lines = [f"Name: {facts['name']}", *facts.get("terms", ())]
    if "players" in facts:
        lines.append(f"Seeds: {listed(names[pk] for pk in facts['players'])}")
    for number, length, due in facts["rounds"]:
        lines.append(f"Round {number}: to {length}" + (f", by {logged_day(due)}" if due else ""))
    return lines
