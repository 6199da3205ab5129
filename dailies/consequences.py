"""Warnings about what a change to the line-up or the rules would do to results already in."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Q

from dailies.models import Day, Puzzle
from dailies.placings import NOTHING, PlacingRow, place_results
from dailies.rulebook import Rulebook
from dailies.wording import MOST_NAMED, points_in_words
from groups.models import Player
from groups.ui.wording import counted, day, listed


def points_lost(before: Rulebook, after: Rulebook, within: Q) -> Iterator[str]:
    """For each puzzle, the results that counted and would not. `within` narrows the search."""
    kept = {(each.date, each.puzzle, each.player) for each in place_results(after, within)}
    lost: defaultdict[int, list[PlacingRow]] = defaultdict(list)
    for placed in place_results(before, within):
        if (placed.date, placed.puzzle, placed.player) not in kept:
            lost[placed.puzzle].append(placed)
    for puzzle in before.puzzles:
        if placings := lost.get(puzzle.pk):
            points = sum((placed.points(before.scale) for placed in placings), NOTHING)
            yield (
                f"{counted(len(placings), f'{puzzle} result')} "
                f"{_dates([placed.date for placed in placings])} will stop counting. That takes "
                f"{points_in_words(points)} from {_who(placings)}."
            )


def averages_lowered(before: Rulebook, after: Rulebook) -> Iterator[str]:
    """A puzzle added to a closed day is a zero for those who had no reason to play it."""
    closed = Day.objects.filter(date__lte=before.last_final_day()).values_list("date", flat=True)
    dates: set[dt.date] = set()
    added: dict[Puzzle, None] = {}
    for date in closed:
        for puzzle in after.line_up(date):
            if not before.is_in_line_up(puzzle, date):
                dates.add(date)
                added[puzzle] = None
    if added:
        yield (
            f"This adds {listed(added)} to {counted(len(dates), 'closed day')}, "
            f"{_dates([*dates])}. Winners may change, and a puzzle that somebody skipped is a "
            "zero in their league average."
        )


def plans_undone(before: Rulebook, after: Rulebook, since: dt.date) -> Iterator[str]:
    """Coming changes, due by `since`, that a line-up starting then would reverse."""
    for change in before.coming_changes():
        for verb, puzzles in (("join", change.joining), ("leave", change.leaving)):
            undone = [
                puzzle
                for puzzle in puzzles
                if before.is_in_line_up(puzzle, since) == (verb == "join")
                and after.is_in_line_up(puzzle, since) != (verb == "join")
            ]
            if undone and change.date <= since:
                yield (
                    f"{listed(undone)} had been set to {verb} the line-up on {day(change.date)}. "
                    f"From {day(since)}, this undoes that."
                )


def _dates(dates: Sequence[dt.date]) -> str:
    first, last = min(dates), max(dates)
    return f"on {day(first)}" if first == last else f"from {day(first)} to {day(last)}"


def _who(placings: Sequence[PlacingRow]) -> str:
    players = {placed.player for placed in placings}
    if len(players) > MOST_NAMED:
        return counted(len(players), "player")
    return listed(Player.objects.filter(pk__in=players).order_by("name_key"))
