"""Rebuilds the puzzles' tables from the results: for one puzzle's day, or for the whole history."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from django.db.models import Q, QuerySet

from dailies.models import DailyResult, Day, Leader, Placing, Streak, Total
from dailies.placings import PlacingRow, place_results
from dailies.rulebook import Rulebook
from dailies.totals import OneField, PlacingTotals
from groups.activities import RecalculationRun
from groups.replay.bulk import Values
from groups.replay.derived import Rewrite
from scoring import days
from scoring.days import DAY, Span

# A whole replay holds this many days' results in memory at once.
DAYS_AT_A_TIME = 14


def recalculate(run: RecalculationRun) -> list[Rewrite]:
    rulebook = Rulebook(run.group)
    if isinstance(run.result, DailyResult):
        return _recalculate_one_field(rulebook, run.result.date, run.result.puzzle_id)
    return _replay(rulebook, run)


def _replay(rulebook: Rulebook, run: RecalculationRun) -> list[Rewrite]:
    totals = PlacingTotals(rulebook)
    add: list[Values] = []
    remove: list[int] = []
    played = defaultdict(list)
    ranges = _date_ranges()
    for done, within in enumerate(ranges, 1):
        placed = place_results(rulebook, within)
        part = Rewrite.of(run.group, Placing.objects.filter(within), PlacingRow._fields, placed)
        add += part.add
        remove += part.remove
        for player, date in totals.enter(placed):
            played[player].append(date)
        run.report(90 * done // len(ranges))
    streaks = {player: days.streaks(dates) for player, dates in played.items()}
    return [
        Rewrite(run.group, Placing, PlacingRow._fields, add, remove),
        *totals.rewrites(),
        *_days_and_leaders(rulebook, Q(), totals.day_merits()),
        _streaks(rulebook, Streak.objects.all(), streaks),
    ]


def _date_ranges() -> list[Q]:
    """Ranges of dates that between them cover the calendar."""
    dates = list(DailyResult.objects.values_list("date", flat=True).distinct().order_by("date"))
    edges = [dt.date.min, *dates[DAYS_AT_A_TIME::DAYS_AT_A_TIME], dt.date.max]
    return [Q(date__gte=first, date__lt=stop) for first, stop in pairwise(edges)]


def _recalculate_one_field(rulebook: Rulebook, date: dt.date, puzzle: int) -> list[Rewrite]:
    within = Q(date=date, puzzle=puzzle)
    stored = Placing.objects.filter(within).values_list("pk", *PlacingRow._fields)
    old = {PlacingRow(*values): pk for pk, *values in stored}
    new = dict.fromkeys(place_results(rulebook, within))
    gained = [placed for placed in new if placed not in old]
    lost = [placed for placed in old if placed not in new]
    placings = Rewrite(
        rulebook.group, Placing, PlacingRow._fields, gained, [old[each] for each in lost]
    )

    gained, lost = _changing_totals(rulebook, gained, lost)
    players = {placed.player for placed in (*gained, *lost)}
    totals = PlacingTotals(rulebook, OneField(date, puzzle, players))
    turned = totals.enter(gained, lost)

    others = Total.objects.filter(span=Span.DAY, start=date).exclude(player__in=players)
    merits = dict(others.values_list("player", "merit")) | totals.day_merits().get(date, {})
    nearby = Streak.objects.filter(
        player__in=[player for player, _ in turned], last__gte=date - DAY, first__lte=date + DAY
    )
    streaks = {
        player: days.streaks_with(
            nearby.filter(player=player).values_list("first", "last"), date, played=played
        )
        for (player, _), played in turned.items()
    }
    return [
        placings,
        *totals.rewrites(),
        *_days_and_leaders(rulebook, Q(date=date), {date: merits} if merits else {}),
        _streaks(rulebook, nearby, streaks),
    ]


def _changing_totals(
    rulebook: Rulebook, gained: list[PlacingRow], lost: list[PlacingRow]
) -> tuple[list[PlacingRow], list[PlacingRow]]:
    """Drops players whose totals stay the same, as most on half a point do in a large field."""

    def worth(placed: PlacingRow) -> Values:
        return placed.figure, placed.place == 1, placed.points(rulebook.scale)

    was = {placed.player: worth(placed) for placed in lost}
    same = {placed.player for placed in gained if was.get(placed.player) == worth(placed)}
    return [p for p in gained if p.player not in same], [p for p in lost if p.player not in same]


def _days_and_leaders(
    rulebook: Rulebook, within: Q, merits: Mapping[dt.date, Mapping[int, float]]
) -> Iterator[Rewrite]:
    scales = [(date, rulebook.rules.scale) for date in merits]
    yield Rewrite.of(rulebook.group, Day.objects.filter(within), ["date", "scale"], scales)
    leaders = [
        (date, player)
        for date, table in merits.items()
        if (best := max(table.values()))  # a day on which nobody finished has no winner
        for player, merit in table.items()
        if merit == best
    ]
    yield Rewrite.of(rulebook.group, Leader.objects.filter(within), ["date", "player"], leaders)


def _streaks(
    rulebook: Rulebook, stored: QuerySet[Streak], streaks: Mapping[int, Iterable[days.Streak]]
) -> Rewrite:
    wanted = [
        (player, first, last, (last - first).days + 1)
        for player, runs in streaks.items()
        for first, last in runs
    ]
    return Rewrite.of(rulebook.group, stored, ["player", "first", "last", "days"], wanted)
