"""Results, rules and finalised days in the change log."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from dailies.catalogue import PUZZLES
from dailies.models import DailyResult, Puzzle
from dailies.models.rules import ALWAYS
from dailies.wording import MODES, amount, moment, result_words
from groups.activities import Description
from groups.models import Change, Group
from groups.ui.wording import counted, listed
from groups.writes.change_log import logged_day, player_names, with_sides


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    sides: list[Any] = [change.after or change.before for change in changes]
    names = player_names(who for side in sides for who in side.get("winners", [side.get("player")]))
    puzzles = {puzzle.slug: puzzle for puzzle in Puzzle.objects.all()}

    def one(change: Change, side: Any) -> Description:
        if change.kind == DailyResult.kind:
            puzzle = puzzles[side["puzzle"]]
            text = (
                f"{change.verb} {names[side['player']]}'s {puzzle} for {logged_day(side['date'])}"
            )
            lines = partial(_result_lines, puzzle=puzzle, group=group)
            return with_sides(text, change, lines, group.url("daily", change.subject))
        if change.kind == "day":
            winners = listed(sorted(names[who] for who in side["winners"]))
            text = f"finalised the puzzles for {logged_day(side['date'])}, won by {winners}"
            return Description(text, group.url("puzzle_day", side["date"]))
        lines = partial(_rules_lines, puzzles=puzzles)
        return with_sides("changed the puzzles or their rules", change, lines)

    return [one(change, side) for change, side in zip(changes, sides, strict=True)]


def _result_lines(result: Any, puzzle: Puzzle, group: Group) -> list[str]:
    at = result["finished_at"]
    when = f"at {moment(dt.datetime.fromisoformat(at), group.zone)}" if at else "on the day"
    words = result_words(puzzle.measure, result["outcome"], result["figure"], result["hints"])
    return [words.capitalize(), MODES[result["mode"]], f"Finished {when}"]


def _rules_lines(rules: Any, puzzles: Mapping[str, Puzzle]) -> list[str]:
    lines = [f"The {rules['scale']} scale", f"{counted(rules['grace_hours'], 'hour')} of grace"]
    if "members_may_type" in rules:  # older entries lack it
        who = "Members may" if rules["members_may_type"] else "Only admins may"
        lines.append(f"{who} type in results of house puzzles")
    for each in rules["puzzles"]:
        # An import that was undone may have taken the group's copy with it.
        puzzle = puzzles.get(each["slug"]) or PUZZLES[each["slug"]]
        periods = (
            listed(_period_in_words(first, last) for first, last in each["spells"]) or "not played"
        )
        cost = amount(puzzle.measure, each["hint_cost"])
        lines.append(f"{puzzle.name}: {periods}; a hint adds {cost}")
    return lines


def _period_in_words(first: str, last: str | None) -> str:
    start = "the start" if first == ALWAYS.isoformat() else logged_day(first)
    return f"from {start} to {logged_day(last)}" if last else f"from {start}"
