import datetime as dt

import pytest
import time_machine
from django.core.exceptions import PermissionDenied

from dailies.catalogue import Measure, Mode, Outcome
from dailies.models import DailyResult, LineUpPeriod
from dailies.models.rules import ALWAYS
from dailies.rulebook import Rulebook
from dailies.services import rules
from dailies.services.results import correct_result, paste, record_result
from groups.access.actors import OPERATOR, Actor
from groups.errors import Conflict, Refused
from groups.queries import change_log
from groups.services.groups import change_settings, settings_of
from groups.writes.change_log import with_descriptions
from groups.writes.results import delete_result
from tests.dailies.factories import player, result_input, solve, utc
from tests.factories import GroupFactory, PlayerFactory
from tests.helpers import board, column

JUNE = dt.date(2026, 6, 10)
WORDLE = "Wordle 1,817 4/6"  # for that date
QUEENS = "Queens #771 | 1:05"


def at(moment):
    return time_machine.travel(utc(moment), tick=False)


def typed(group, name, date, moment, figure=3):
    with at(moment):
        return record_result(
            group, player(group, name), "equation", date, result_input(figure), by=OPERATOR
        )


def players_on(group, date):
    return {row["player"] for row in board(group, "day", date)}


@pytest.mark.parametrize(
    ("date", "opens", "closes"),
    [
        (dt.date(2026, 1, 10), "2026-01-10T00:00", "2026-01-11T00:00"),
        (JUNE, "2026-06-09T23:00", "2026-06-10T23:00"),
        (dt.date(2026, 3, 29), "2026-03-29T00:00", "2026-03-29T23:00"),  # 23 hours
        (dt.date(2026, 10, 25), "2026-10-24T23:00", "2026-10-26T00:00"),  # 25 hours
    ],
)
def test_a_result_counts_from_midnight_to_a_second_before_the_next(group, date, opens, closes):
    def second_before(moment):
        return (dt.datetime.fromisoformat(moment) - dt.timedelta(seconds=1)).isoformat()

    typed(group, "Early", date, second_before(opens))
    typed(group, "First", date, opens)
    typed(group, "Last", date, second_before(closes))
    typed(group, "Late", date, closes)
    assert players_on(group, date) == {"First", "Last"}
    assert DailyResult.objects.count() == 4


def test_grace_and_the_time_zone_decide_again_what_was_on_time(group):
    typed(group, "Early", JUNE, "2026-06-09T21:30")
    typed(group, "Late", JUNE, "2026-06-11T00:59")
    assert players_on(group, JUNE) == set()
    rules.change_rules(group, grace_hours=2, by=OPERATOR)
    assert players_on(group, JUNE) == {"Early", "Late"}
    now = settings_of(group)
    change_settings(group, **now | {"time_zone": "America/New_York"}, started_from=now, by=OPERATOR)
    assert players_on(group, JUNE) == {"Late"}


def test_a_linkedin_puzzle_stays_open_until_midnight_in_los_angeles(group):
    rules.set_line_up(group, ["queens", "wordle"], since=ALWAYS, by=OPERATOR)
    for name, moment in (("Ann", "2026-06-11T06:59:59"), ("Bo", "2026-06-11T07:00")):
        with at(moment):
            paste(group, player(group, name), f"{QUEENS}\n{WORDLE}", by=OPERATOR)
    assert column(board(group, "day", JUNE), "total") == {"Ann": 10}


@pytest.mark.parametrize(
    ("puzzle", "figure", "ahead", "reason"),
    [
        ("equation", 7, 0, "the most is 6"),
        ("pipes", 0, 0, "the least is 1"),
        ("pipes", 60, 2, "not yet published anywhere"),
        ("wordle", 3, 0, "not in the line-up"),
        ("chess", 3, 0, "no puzzle “chess”"),
    ],
)
def test_an_impossible_result_is_refused_with_the_reason(group, puzzle, figure, ahead, reason):
    with pytest.raises(Refused, match=reason):
        solve(group, "Ann", figure, puzzle, date=group.today() + dt.timedelta(ahead))
    assert not DailyResult.objects.exists()


def test_a_member_enters_only_their_own_and_cannot_vouch_for_it(group, member, typing_allowed):
    by = Actor.of(member)
    with pytest.raises(PermissionDenied):
        solve(group, "Ann", 3, by=by)
    with pytest.raises(PermissionDenied):
        solve(group, "Mo", 3, date=JUNE, by=by)
    assert solve(group, "Mo", 3, by=by).recorded_by == member.user


def test_another_groups_player_is_turned_away(group):
    stranger = PlayerFactory(group=GroupFactory())
    with pytest.raises(PermissionDenied):
        paste(group, stranger, WORDLE, by=OPERATOR)


def test_a_form_sent_twice_saves_once_and_a_changed_one_says_so(group):
    def send(figure):
        ann, today = player(group, "Ann"), group.today()
        return record_result(
            group, ann, "pipes", today, result_input(figure), form_token="t", by=OPERATOR
        )

    assert send(60) == send(60)
    with pytest.raises(Conflict, match="already saved"):
        send(61)


def test_the_player_may_fix_it_while_the_day_is_open_and_an_admin_after(group, member, admin):
    result = typed(group, "Mo", JUNE, "2026-06-10T22:58")
    other = typed(group, "Ann", JUNE, "2026-06-10T22:58")
    with at("2026-06-10T22:59:59"):
        correct_result(result, result_input(4), version=1, by=Actor.of(member))
        with pytest.raises(PermissionDenied):
            delete_result(other, by=Actor.of(member))
    with at("2026-06-10T23:00"):
        with pytest.raises(PermissionDenied):
            correct_result(result, result_input(1), version=2, by=Actor.of(member))
        correct_result(result, result_input(2, hints=1), version=2, by=Actor.of(admin))

    assert column(board(group, "day", JUNE), "total") == {"Ann": 9.75, "Mo": 9.75}
    [(change, words), (earlier, _)] = with_descriptions(group, change_log()[:2])
    assert (change.who, earlier.who) == ("Ada", "Mo")
    assert words.text == "corrected Mo's Equation for 10 June 2026"
    assert (words.before[0], words.after[0]) == ("4 guesses", "2 guesses, with 1 hint")


def test_an_admin_can_vouch_for_a_late_result(group):
    result = typed(group, "Gran", JUNE, "2026-06-11T09:00")
    correct_result(result, result_input(3), on_the_day=True, version=None, by=OPERATOR)
    assert players_on(group, JUNE) == {"Gran"}


def test_a_paste_keeps_what_is_possible_and_adds_nothing_twice(group):
    text = f"Morning!\n{WORDLE}\nQueens #771 | 1:05 with 2 hints\nWordle 1,816 7/6 Wordle 1,900 2/6"
    with at("2026-06-10T12:00"):
        first = paste(group, player(group, "Ann"), text, by=OPERATOR)
        again = paste(group, player(group, "Ann"), text, by=OPERATOR)
    assert [(r.puzzle.slug, r.date, r.figure, r.hints, new) for r, new in first.results] == [
        ("wordle", JUNE, 4, 0, True),
        ("queens", JUNE, 65, 0, True),
    ]
    assert again.results == [(result, False) for result, _ in first.results]
    assert "the most is 6" in first.refusals[0]
    assert "not yet published" in first.refusals[1]


def test_a_result_pasted_too_early_can_be_pasted_again_on_its_day(group):
    rules.set_line_up(group, ["wordle"], since=ALWAYS, by=OPERATOR)
    for moment in ("2026-06-09T20:00", "2026-06-10T08:00", "2026-06-11T08:00"):
        with at(moment):
            paste(group, player(group, "Ann"), WORDLE, by=OPERATOR)
    assert DailyResult.objects.count() == 2
    assert players_on(group, JUNE) == {"Ann"}


def test_an_archive_play_is_a_catch_up(group):
    with at("2026-06-10T12:00"):
        pasted = paste(group, player(group, "Ann"), f"Archive June 10, 2026\n{WORDLE}", by=OPERATOR)
    assert pasted.results[0][0].mode == Mode.CATCH_UP


def own_puzzle(group, name, **more):
    values = {"measure": Measure.MISTAKES, "most": 4, "hint_cost": 2, "since": ALWAYS, **more}
    return rules.add_own_puzzle(group, name=name, **values, by=OPERATOR)


def test_a_groups_own_puzzle_has_its_limit_and_hint_cost(group):
    slug = own_puzzle(group, "Кроссворд дня").slug
    solve(group, "Ann", 0, slug, hints=1)
    solve(group, "Bo", 1, slug)
    solve(group, "Cy", Outcome.FAILED, slug)
    assert column(board(group, "day"), "total") == {"Bo": 10, "Ann": 9.5, "Cy": 0}
    with pytest.raises(Refused, match="the most is 4"):
        solve(group, "Di", 5, slug)


@pytest.mark.parametrize("name", ["WORDLE", "mini", "Mini Crossword", "quiz!", "🎲"])
def test_an_own_puzzle_needs_a_name_of_its_own(group, name):
    own_puzzle(group, "Quiz")
    with pytest.raises(Refused):
        own_puzzle(group, name)


def test_a_puzzle_dropped_and_brought_back_is_out_only_in_between(group):
    def choose(day, *slugs):
        rules.set_line_up(group, slugs, since=JUNE.replace(day=day), by=OPERATOR)

    choose(10, "storm")
    choose(12, "pipes")
    choose(11, "pipes", "zip")
    rulebook = Rulebook(group)
    days = [[each.slug for each in rulebook.line_up(JUNE.replace(day=day))] for day in (10, 11, 12)]
    assert days == [["storm"], ["pipes", "zip"], ["pipes", "zip"]]
    assert len(rulebook.line_up(JUNE.replace(day=9))) == 10
    assert LineUpPeriod.objects.filter(puzzle__slug="pipes").count() == 2
    [(_, words)] = with_descriptions(group, change_log()[:1])
    assert "Zip: from 11 June 2026; a hint adds 0 seconds" in words.after


def test_rules_changed_meanwhile_are_a_conflict_and_no_change_is_not_logged(group):
    rules.change_rules(group, grace_hours=0, version=1, by=OPERATOR)
    assert not change_log().filter(kind="rules").exists()
    rules.change_rules(group, grace_hours=1, version=1, by=OPERATOR)
    with pytest.raises(Conflict):
        rules.set_line_up(group, [], since=ALWAYS, version=1, by=OPERATOR)
