"""Invented results for the demo group, kept up to today."""

import datetime as dt
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple

from django.utils import timezone
from django_scopes import scopes_disabled

from dailies.catalogue import HOUSE, Measure, Mode, Puzzle
from dailies.models import DAILIES, DailyResult, Rules
from dailies.puzzles.house import PLAYABLE
from groups.access.actors import OPERATOR
from groups.background.jobs import for_each
from groups.models import Group, Player
from groups.replay.recalculation import catch_up
from groups.services.demo import REGULARS, import_rows, import_trial_rows
from groups.services.players import add_players
from scoring.days import DAY, window

DAYS = 35
TRIAL_DAYS = 4
# For each regular: how often they turn up, and how far from par they tend to be.
HABITS = ((1, 0.9), (0.9, 1), (1, 0.88), (0.6, 1.1), (1, 0.94), (0.5, 1.2), (1, 1), (0.4, 1.1))
PAR = {"pipes": 95, "bridges": 140, "storm": 70, "blooms": 110, "trail": 55, "traffic": 160}


class Invented(NamedTuple):
    """A row of the dailies' CSV."""

    date: dt.date
    player: str
    puzzle: str
    result: int | str
    hints: int
    mode: Mode


def add_history(group: Group, today: dt.date) -> None:
    """The last day filled in is gone over again, since it was left half played."""
    since = max(today - DAY * DAYS, Rules.objects.get().invented_to or dt.date.min)
    dates = [since + DAY * count for count in range((today - since).days + 1)]
    results = [each for date in dates for each in _invent(date, is_over=date < today)]
    # Playing is slower than importing, so only the latest dailies are played.
    to_play = {since if Rules.objects.get().invented_to else None, today - DAY, today}
    played = [each for each in results if each.date in to_play and each.mode == Mode.DAILY]
    rows = [(str(each.date), *each[1:]) for each in results if each not in played]
    import_rows(group, "puzzles.csv", Invented._fields, rows)
    _play(group, played)
    Rules.objects.update(invented_to=today)


def add_trial_history(group: Group, names: Sequence[str]) -> None:
    """The first name is the visitor's, who has all of today's puzzles still to play."""
    today = group.today()
    rows = [
        (str(date), *each[1:])
        for date in (today - DAY * ago for ago in range(TRIAL_DAYS, -1, -1))
        for each in _invent(date, names if date < today else names[1:], is_over=date < today)
        if each.mode == Mode.DAILY
    ]
    import_trial_rows(group, "invented-puzzles.csv", Invented._fields, rows)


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


def _play(group: Group, results: Sequence[Invented]) -> None:
    from dailies.play.demo import DemoDaily  # brings the share readers, which slow every command

    add_players(group, sorted({each.player for each in results}), by=OPERATOR)
    players = {player.name: player for player in Player.objects.all()}
    stored = DailyResult.objects.filter(date__in={each.date for each in results}, mode=Mode.DAILY)
    done = set(stored.values_list("date", "player__name", "puzzle__slug"))
    daily = cache(lambda slug, date: DemoDaily(group, PLAYABLE[slug], date))
    for each in results:
        if (each.date, each.player, each.puzzle) not in done:
            hours = window(each.date, group.zone)
            at = max(hours.opens, min(timezone.now(), hours.closes - dt.timedelta(hours=3)))
            figure = each.result if isinstance(each.result, int) else None
            daily(each.puzzle, each.date).play(players[each.player], figure, finishing_at=at)


def _invent(date: dt.date, names: Sequence[str] = REGULARS, *, is_over: bool) -> Iterator[Invented]:
    """A date always has the same results, so going over it again adds only what was held back."""
    dice = Random(date.toordinal())  # noqa: S311
    for player, (keenness, skill) in zip(names, HABITS, strict=False):
        if dice.random() > keenness:
            continue
        for puzzle in HOUSE:
            result, luck = _result(dice, puzzle, skill), dice.random()
            hints, mode = int(dice.random() < 0.06), dice.choices(list(Mode), (96, 1, 1, 1, 1))[0]
            if luck < (0.92 if is_over else 0.8):
                yield Invented(date, player, puzzle.slug, result, hints, mode)


def _result(dice: Random, puzzle: Puzzle, skill: float) -> int | str:
    if puzzle.measure == Measure.SECONDS:
        seconds = int(PAR.get(puzzle.slug, 100) * skill * dice.lognormvariate(0, 0.35))
        return "gave up" if dice.random() < 0.02 else max(10, seconds)
    least, par = (10, 12.8) if puzzle.measure == Measure.SWAPS else (2, 4.5)
    figure = max(least, int(dice.gauss(par + 4 * (skill - 1), 1.2)))
    return "failed" if puzzle.fault(figure) else figure
