"""Invented results for the demo group, kept up to today."""

import datetime as dt
from collections.abc import Iterator
from functools import partial
from random import Random

from django.db import transaction
from django_scopes import scopes_disabled

from dailies.catalogue import HOUSE, Measure, Mode, Puzzle
from dailies.models import DAILIES, Rules
from groups.background.jobs import for_each
from groups.models import Group
from groups.replay.recalculation import catch_up
from groups.services.demo import REGULARS, import_rows
from groups.ui.csv_writer import Cell
from scoring.days import DAY

DAYS = 35
COLUMNS = ("date", "player", "puzzle", "result", "hints", "mode")
# For each regular: how often they turn up, and how far from par they tend to be.
HABITS = ((1, 0.9), (0.9, 1), (1, 0.88), (0.6, 1.1), (1, 0.94), (0.5, 1.2), (1, 1), (0.4, 1.1))
PAR = {"pipes": 95, "bridges": 140, "storm": 70, "blooms": 110, "trail": 55, "traffic": 160}


def add_history(group: Group, today: dt.date) -> None:
    """The last day filled in is gone over again, since it was left half played."""
    since = max(today - DAY * DAYS, Rules.objects.get().invented_to or dt.date.min)
    dates = [since + DAY * count for count in range((today - since).days + 1)]
    rows = [row for date in dates for row in _rows(date, is_over=date < today)]
    with transaction.atomic():
        import_rows(group, "puzzles.csv", COLUMNS, rows)
        Rules.objects.update(invented_to=today)


def top_up(now: dt.datetime) -> None:
    """The job that fills the demo up to today.

    Only `add_history` sets `invented_to`, so no real group is ever touched.
    """
    with scopes_disabled():
        demos = Rules.objects.filter(invented_to__isnull=False, group__closed_at=None)
        due = [
            rules.group
            for rules in demos.select_related("group")
            if DAILIES in rules.group.activities
            and rules.invented_to != now.astimezone(rules.group.zone).date()
        ]
    for_each(due, "top_up", partial(_top_up, now=now))


def _top_up(group: Group, now: dt.datetime) -> None:
    add_history(group, now.astimezone(group.zone).date())
    catch_up(group, DAILIES)


def _rows(date: dt.date, *, is_over: bool) -> Iterator[tuple[Cell, ...]]:
    """A date always has the same results, so importing it again adds only what was held back."""
    dice = Random(date.toordinal())  # noqa: S311
    for player, (keenness, skill) in zip(REGULARS, HABITS, strict=False):
        if dice.random() > keenness:
            continue
        for puzzle in HOUSE:
            result, luck = _result(dice, puzzle, skill), dice.random()
            hints, mode = int(dice.random() < 0.06), dice.choices(list(Mode), (96, 1, 1, 1, 1))[0]
            if luck < (0.92 if is_over else 0.8):
                yield date.isoformat(), player, puzzle.slug, result, hints, mode


def _result(dice: Random, puzzle: Puzzle, skill: float) -> int | str:
    if puzzle.measure == Measure.SECONDS:
        seconds = int(PAR[puzzle.slug] * skill * dice.lognormvariate(0, 0.35))
        return "gave up" if dice.random() < 0.02 else max(10, seconds)
    least, par = (10, 12.8) if puzzle.measure == Measure.SWAPS else (2, 4.5)
    figure = max(least, int(dice.gauss(par + 4 * (skill - 1), 1.2)))
    return "failed" if puzzle.fault(figure) else figure
