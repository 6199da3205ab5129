import datetime as dt
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_scopes import scope
from hypothesis import given, settings
from hypothesis import strategies as st

from dailies.catalogue import Mode, Outcome
from dailies.models import DailyResult, Placing, Streak, Total
from dailies.models.rules import ALWAYS
from dailies.services.results import correct_result
from dailies.services.rules import change_rules, set_line_up
from groups.access.actors import OPERATOR
from groups.errors import Conflict
from groups.models import Progress
from groups.replay.recalculation import differences
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result, restore_result
from scoring.dailies import Scale
from tests.dailies.factories import import_csv, player, result_input, solve
from tests.factories import GroupFactory
from tests.helpers import board, column

DAY = dt.date(2026, 3, 2)


def test_the_evening_in_the_rules_comes_out_as_written(group):
    guesses = [2, 3, 3, 3, 4, 4, 5, 6, Outcome.FAILED]
    for number, figure in enumerate(guesses):
        solve(group, f"P{number}", figure)
    assert [row["total"] for row in board(group, "day")] == [10, 9, 9, 9, 7.75, 7.75, 7, 6.5, 0]

    solve(group, "Late", 2)

    rows = board(group, "day")
    assert [row["total"] for row in rows] == [9.75, 9.75, 8.5, 8.5, 8.5, 7.25, 7.25, 6.5, 6, 0]
    assert [row["position"] for row in rows] == [1, 1, 3, 3, 3, 6, 6, 8, 9, 10]
    assert [row["player"] for row in rows[:2]] == ["Late", "P0"]
    assert rows[2]["cells"]["five-letters"] == {"place": 3, "points": 8.5}
    assert rows[-1]["cells"]["five-letters"] == {"place": None, "points": 0}
    assert len(rows[0]["cells"]) == 10


def test_a_skipped_puzzle_is_a_zero_in_the_average_and_a_day_away_is_not(group):
    import_csv(
        group,
        "2026-03-02,Ann,pipes,60",
        "2026-03-02,Ann,storm,60",
        "2026-03-02,Bo,pipes,70",
        "2026-03-03,Bo,pipes,gave up",
        "2026-03-03,Cy,pipes,10,,,practice",
    )
    assert board(group, "dailies") == [
        {"position": 1, "player": "Ann", "points": 20, "days": 1, "average": 2},
        {"position": 2, "player": "Bo", "points": 9.5, "days": 2, "average": 0.475},
    ]


def test_a_hint_costs_part_of_the_result_and_a_finish_stays_a_finish(group):
    import_csv(
        group,
        "2026-03-02,Ann,pipes,60,1",
        "2026-03-02,Bo,pipes,89",
        "2026-03-02,Cy,equation,6,2",
    )
    assert column(board(group, "day", DAY), "total") == {"Bo": 10, "Cy": 10, "Ann": 9.5}
    change_rules(group, hint_costs={"pipes": 29}, by=OPERATOR)
    assert column(board(group, "day", DAY), "total") == {"Cy": 10, "Ann": 9.75, "Bo": 9.75}


def test_changing_scale_recalculates_the_past_and_leaves_the_places(group):
    import_csv(group, *(f"2026-03-02,P{n},pipes,{60 + n}" for n in range(5)))
    placings = list(Placing.objects.values_list())
    change_rules(group, scale=Scale.STRETCHED, by=OPERATOR)
    assert [row["total"] for row in board(group, "day", DAY)] == [10, 7.625, 5.25, 2.875, 0.5]
    assert list(Placing.objects.values_list()) == placings


def test_totals_that_are_equal_in_thirds_and_sixths_are_level(group):
    change_rules(group, scale=Scale.STRETCHED, by=OPERATOR)
    for puzzle, order in {"pipes": "ABCDEFG", "storm": "GFEDCBA"}.items():
        import_csv(group, *(f"2026-03-02,{who},{puzzle},{n}" for n, who in enumerate(order, 1)))
    assert {(row["position"], row["total"]) for row in board(group, "day", DAY)} == {(1, 10.5)}


def test_the_first_counting_result_stands_through_a_delete_and_a_restore(group):
    solve(group, "Bo", 4)
    solve(group, "Ann", 1, mode=Mode.PRACTICE)
    first = solve(group, "Ann", 5)
    solve(group, "Ann", 2)
    assert column(board(group, "day"), "total")["Ann"] == 9.5
    delete_result(first, by=OPERATOR)
    assert column(board(group, "day"), "total")["Ann"] == 10
    restore_result(first, by=OPERATOR)
    assert column(board(group, "day"), "total")["Ann"] == 9.5


def test_of_two_merged_players_results_the_first_stands(group):
    for name, figure in (("Annie", 5), ("Ann", 2), ("Bo", 4)):
        solve(group, name, figure)
    PlayerMerging().merge(player(group, "Annie"), player(group, "Ann"), by=OPERATOR)
    assert column(board(group, "day"), "total") == {"Bo": 10, "Ann": 9.5}


def test_earlier_days_keep_the_line_up_they_had(group):
    set_line_up(group, ["pipes", "storm"], since=ALWAYS, by=OPERATOR)
    import_csv(group, *(f"2026-03-0{d},Ann,{p},60" for d in (2, 3) for p in ("pipes", "storm")))
    set_line_up(group, ["pipes", "wordle", "zip"], since=dt.date(2026, 3, 3), by=OPERATOR)
    assert list(board(group, "day", DAY)[0]["cells"]) == ["pipes", "storm"]
    [row] = board(group, "dailies")
    assert (row["points"], row["average"]) == (30, 6)


def test_a_missing_day_breaks_a_streak_and_filling_it_joins_two(group):
    for day in (2, 3, 5):
        solve(group, "Ann", 3, date=DAY.replace(day=day))
    assert sorted(Streak.objects.values_list("days", flat=True)) == [1, 2]
    solve(group, "Ann", Outcome.GAVE_UP, date=DAY.replace(day=4))
    assert list(Streak.objects.values_list("days", flat=True)) == [4]


def test_one_result_leaves_other_days_unread_and_unwritten(group):
    import_csv(
        group, *(f"2026-02-{d:02},P{n},pipes,{n + 1}" for d in range(1, 20) for n in range(3))
    )
    others = Total.objects.filter(span="day", start__lt=DAY)
    before = list(others.values_list())
    with CaptureQueriesContext(connection) as queries:
        result = solve(group, "P1", 3, date=DAY)
        correct_result(result, result_input(4), version=None, by=OPERATOR)
    reads = [q["sql"] for q in queries if 'FROM "dailies_placing"' in q["sql"]]
    assert reads
    assert all(str(DAY) in sql or sql.startswith("DELETE") for sql in reads)
    assert list(others.values_list()) == before
    assert not Progress.objects.filter(activity="dailies", stale_from__isnull=False).exists()


def test_a_wrong_total_is_found_by_the_check(group):
    solve(group, "Ann", 3)
    Total.objects.filter(span="week").update(days=2)
    assert [str(wrong) for wrong in differences(group)] == ["totals: 1 wrong, 1 missing"]


INPUTS = st.builds(
    result_input,
    st.sampled_from([1, 2, 3, 3, Outcome.FAILED]),
    st.integers(0, 1),
    st.sampled_from([Mode.DAILY] * 4 + [Mode.PRACTICE]),
)
STEPS = st.tuples(
    st.sampled_from(["add"] * 4 + ["correct", "delete", "restore"]), st.integers(0, 999), INPUTS
)


@pytest.mark.django_db
@settings(max_examples=6)
@given(st.sampled_from(Scale), st.lists(STEPS, min_size=15, max_size=25))
def test_the_short_case_always_leaves_what_a_whole_replay_would(scale, steps):
    group = GroupFactory(activities=["dailies"])
    with scope(group=group):
        change_rules(group, scale=scale, by=OPERATOR)
        # Enough of a crowd on one day for ties to straddle twentieth place.
        import_csv(group, *(f"2026-03-02,P{n},equation,{n % 3 + 1}" for n in range(22)))
        for step, n, how in steps:
            results = list(DailyResult.objects.order_by("-pk")[:8])
            result = results[n % len(results)]
            if step == "add":
                date = DAY - dt.timedelta(n % 3)  # across the ends of a week and a month
                puzzle, figure = ("equation", "pipes")[n % 2], how.figure or how.outcome
                solve(group, f"P{n % 5}", figure, puzzle, date=date, hints=how.hints, mode=how.mode)
            elif step == "correct":
                with suppress(Conflict):
                    correct_result(result, how, version=None, by=OPERATOR)
            else:
                (delete_result if step == "delete" else restore_result)(result, by=OPERATOR)
        assert Progress.objects.get(activity="dailies").stale_from is None
        assert [str(wrong) for wrong in differences(group)] == []
