import datetime as dt
import re

import pytest
import time_machine

from dailies.catalogue import Mode, Outcome
from dailies.models import DailyResult, Rules
from dailies.reset import midnight_reset
from dailies.rulebook import Rulebook
from groups.models import Group
from groups.replay.recalculation import catch_up_all
from tests.dailies.factories import import_csv, player, solve, utc
from tests.helpers import board, column, text_of

pytestmark = pytest.mark.usefixtures("typing_allowed")

JUNE = dt.date(2026, 6, 10)
FORM = {"puzzle": "pipes", "outcome": "solved", "result": "1:23", "mode": "daily", "token": "t"}


@pytest.fixture(autouse=True)
def clock():
    """Six in the evening in London, on a Wednesday."""
    with time_machine.travel(utc("2026-06-10T17:00"), tick=False) as traveller:
        yield traveller


def page(client, group, route, *args):
    return text_of(client.get(group.url(route, *args)))


def test_the_board_gives_places_points_the_ladder_and_the_time_left(group, as_member):
    for name, figure in (("Mo", 3), ("Ann", 3), ("Bo", Outcome.FAILED)):
        solve(group, name, figure)
    text = page(as_member, group, "puzzle_today")
    assert "Mo =1st 9.75" + " DNP 0" * 9 + " 9.75" in text
    assert "Bo X 0 DNP" in text
    assert "9.5 for 2nd, down by halves to 0.5 from 20th" in text
    assert "provisional until midnight in London: 6 h 0 min left" in text
    assert "The Club puzzles: 10 June 2026 (so far) 1. Ann 9.75 1. Mo 9.75 3. Bo 0" in text


def test_a_day_is_final_by_the_clock_and_the_reset_names_its_winner(group, as_member, clock):
    solve(group, "Ann", 3)
    clock.move_to(utc("2026-06-10T23:00"))
    text = page(as_member, group, "puzzle_day", JUNE)
    assert "10 June 2026 Final" in text
    assert "Ann won with 10." in text
    assert "provisional" not in text
    midnight_reset(utc("2026-06-10T23:00"))
    assert "Yesterday went to Ann." in page(as_member, group, "puzzle_today")


def test_the_poll_is_empty_until_a_result_or_midnight(
    group, as_member, clock, django_assert_max_num_queries
):
    def stamp():
        return re.search(r'Stamp": "(.*?)"', as_member.get(group.url("puzzle_today")).text)[1]

    def poll(stamp):
        return as_member.get(group.url("puzzle_poll"), headers={"Board-Stamp": stamp}).status_code

    seen = stamp()
    with django_assert_max_num_queries(4):
        assert poll(seen) == 204
    solve(group, "Ann", 3)
    assert poll(seen) == poll("x.y") == 200
    seen = stamp()
    clock.move_to(utc("2026-06-10T22:59:59"))
    assert poll(seen) == 204
    clock.move_to(utc("2026-06-10T23:00"))
    assert poll(seen) == 200


def test_a_long_board_is_paged_with_your_row_pinned(group, as_member):
    import_csv(
        group, *(f"{JUNE},P{n:02},pipes,{n + 1}" for n in range(40)), f"{JUNE},Mo,pipes,failed"
    )
    first = as_member.get(group.url("puzzle_today"))
    assert 'class="mine pinned"' in first.text
    assert "Total 41 Mo" in text_of(first)
    assert "P30" not in first.text
    second = as_member.get(group.url("puzzle_today"), {"page": 2})
    assert "pinned" not in second.text
    assert "Total 20 P30" in text_of(second)


def test_a_cell_opens_to_its_explanation(group, as_member):
    solve(group, "Ann", 50, "pipes")
    solve(group, "Bo", 90, "pipes")
    result = solve(group, "Mo", 60, "pipes", hints=1)
    assert result.get_absolute_url() in as_member.get(group.url("puzzle_today")).text
    text = text_of(as_member.get(result.get_absolute_url()))
    assert "1:00, plus 30 seconds for 1 hint, is placed as 1:30." in text
    assert "Of 3 finishers, 1 did better. Level with Bo." in text
    assert "9.5 for 2nd and 9 for 3rd. Split evenly, that is 18.5 ÷ 2 = 9.25." in text


def test_a_result_that_earns_nothing_says_why(group, as_member):
    solve(group, "Mo", 4)
    reasons = {
        "only the daily scores": solve(group, "Mo", 3, mode=Mode.FOR_YOU),
        "stands, and that was 4 guesses": solve(group, "Mo", 2),
        "no finish it takes no place": solve(group, "Ann", Outcome.GAVE_UP),
    }
    for reason, result in reasons.items():
        assert reason in text_of(as_member.get(result.get_absolute_url()))


def test_weeks_and_months_have_a_leader_and_then_a_winner(group, as_member):
    import_csv(
        group,
        *(f"2026-05-{day},Ann,pipes,60" for day in (30, 31)),
        *(f"2026-06-{day:02},Bo,pipes,60" for day in (1, 7, 8)),
    )
    assert "Ann won with 20." in page(as_member, group, "puzzle_month_of", "2026-05-01")
    assert "Bo won with 20." in page(as_member, group, "puzzle_week_of", "2026-06-03")
    assert "Bo leads with 10." in page(as_member, group, "puzzle_week")
    assert "Bo leads with 30." in page(as_member, group, "puzzle_month")
    assert "Ann Provisional 20 2 1.000" in page(as_member, group, "puzzle_all_time")
    assert "Bo 3 3 1:00 30" in page(as_member, group, "puzzle", "pipes")


def test_a_players_page_has_streaks_and_spreads(group, as_member):
    days = {1: 3, 2: 3, 3: 5, 8: "failed", 9: 3}
    import_csv(group, *(f"2026-06-0{day},Ann,equation,{result}" for day, result in days.items()))
    text = page(as_member, group, "puzzle_record", player(group, "Ann").public_id)
    assert "Days 5 Days won 4 Streak 2 best 3" in text
    assert "Guesses Days 3 3 4 0 5 1 No finish 1" in text
    assert "40 points ÷ 50 puzzles" in text


@pytest.mark.parametrize("route", ["puzzle_day", "puzzle_week_of", "puzzle_month_of"])
@pytest.mark.parametrize("date", ["0001-01-01", "8999-12-31", "2026-02-30"])
def test_a_date_with_no_board_is_not_found(group, as_member, route, date):
    assert as_member.get(group.url(route, date)).status_code == 404


@pytest.mark.parametrize("date", ["9999-12-31", "0001-01-01", "soon"])
def test_a_nonsense_date_in_the_query_gives_today(group, as_member, date):
    for route in ("puzzle_today", "enter_result"):
        assert 'value="2026-06-10"' in as_member.get(group.url(route), {"date": date}).text


def test_a_group_with_only_puzzles_has_todays_table_on_its_home(group, as_member):
    solve(group, "Ann", 3)
    assert "1 Ann 1 of 10 10" not in page(as_member, group, "home")
    Group.objects.update(activities=["dailies"])
    assert "1 Ann 1 of 10 10" in page(as_member, group, "home")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("0:00", "the least is 1"), ("2.00", "not a result for Pipes"), ("", "There is no result")],
)
def test_the_form_refuses_beside_the_field_and_keeps_what_was_typed(
    group, as_member, typed, reason
):
    sent = FORM | {"date": JUNE, "result": typed, "hints": 2}
    form = as_member.post(group.url("enter_result"), sent).context["form"]
    assert reason in form.errors["result"][0]
    assert form["hints"].value() == "2"


def test_only_an_admins_form_can_name_a_player_or_vouch(group, as_member, as_admin):
    sent = FORM | {"date": "2026-06-09", "player": player(group, "Gran").public_id}
    late = as_member.post(group.url("enter_result"), sent | {"on_the_day": "on"}, follow=True)
    as_admin.post(group.url("enter_result"), sent | {"on_the_day": "on", "token": "u"})
    assert "after its day closed at midnight at the end of 9 June" in text_of(late)
    assert [(r.player.name, r.figure) for r in DailyResult.objects.order_by("pk")] == [
        ("Mo", 83),
        ("Gran", 83),
    ]
    assert column(board(group, "day", JUNE.replace(day=9)), "total") == {"Gran": 10}


def test_a_stale_correction_is_a_conflict_and_can_be_sent_again(group, as_member):
    url = group.url("correct_daily", solve(group, "Mo", 60, "pipes").public_id)
    as_member.post(url, FORM | {"version": 1})
    conflict = as_member.post(url, FORM | {"version": 1, "outcome": "gave-up"})
    assert conflict.status_code == 409
    as_member.post(url, conflict.context["form"].data)
    assert DailyResult.objects.get().outcome == Outcome.GAVE_UP


def test_a_pasted_puzzle_joins_the_line_up_in_one_tap(group, as_member, as_admin):
    sent = {"text": "Wordle 1,817 4/6 and Wordle 1,817 9/6"}
    reply = text_of(as_member.post(group.url("paste_results"), sent))
    assert "Wordle: 4 guesses Mo, 10 June 2026. Wordle is not in the line-up" in reply
    assert "Not saved. Wordle cannot be solved with 9 guesses" in reply
    result = DailyResult.objects.get()
    assert "Add Wordle to the line-up" in text_of(as_admin.get(result.get_absolute_url()))

    as_admin.post(group.url("add_pasted_puzzle", result.public_id))
    catch_up_all(group)

    reply = text_of(as_member.post(group.url("paste_results"), sent))
    assert "Already here Mo, 10 June 2026. 1st of 1. 10 points" in reply


def test_a_paste_with_no_result_is_handed_back(group, as_member):
    response = as_member.post(group.url("paste_results"), {"text": "<b>Wordle</b> was hard"})
    assert "No result was found" in response.text
    assert "&lt;b&gt;Wordle&lt;/b&gt; was hard" in response.text


def test_an_admin_picks_the_line_up_and_adds_a_puzzle(group, as_admin):
    assert "Choose your line-up" in page(as_admin, group, "puzzle_today")
    chosen = {"house": ["pipes"], "popular": ["zip"], "version": 1}
    as_admin.post(group.url("choose_line_up"), chosen)
    own = {"name": "Pub quiz", "measure": "mistakes", "hint_cost": 1, "since": JUNE}
    text = text_of(as_admin.post(group.url("add_own_puzzle"), own, follow=True))
    assert "Pub quiz The fewest mistakes wins. A hint adds 1 mistake." in text
    assert [each.slug for each in Rulebook(group).line_up(JUNE.replace(day=9))] == ["pipes", "zip"]


def test_a_change_of_scale_shows_progress_and_is_noted_on_the_board(group, as_admin):
    import_csv(group, f"{JUNE},Ann,pipes,50", f"{JUNE},Bo,pipes,60")
    form = as_admin.get(group.url("puzzle_rules")).context["form"]
    sent = {field.name: field.value() for field in form} | {"scale": "stretched", "hint_pipes": 5}
    as_admin.post(group.url("puzzle_rules"), sent)

    text = page(as_admin, group, "puzzle_today")
    assert "Recalculating" in text
    assert "2nd 9.5" + " DNP 0" * 5 + " 9.5" in text
    catch_up_all(group)
    text = page(as_admin, group, "puzzle_today")
    assert "2nd 0.5" + " DNP 0" * 5 + " 0.5" in text
    assert "last changed on 10 June 2026, to stretched" in text
    assert (Rules.objects.get().version, Rulebook(group).puzzle("pipes").hint_cost) == (2, 5)


def test_the_help_page_has_the_engines_figures(group, as_member):
    text = page(as_member, group, "puzzle_help")
    assert "19th 1 20th+ 0.5" in text
    assert "10, 7.625, 5.25, 2.875 and 0.5" in text
    assert "4 2 on 7.75 2 on 7.25" in text
    assert "(9.5 + 6.5) ÷ 2 = 8" in text


def test_a_result_typed_again_says_that_it_does_not_count_and_offers_the_first(group, as_member):
    form = {"puzzle": "five-letters", "date": group.today(), "outcome": "solved", "mode": "daily"}
    pages = [
        as_member.post(group.url("enter_result"), {**form, "result": n, "token": n}, follow=True)
        for n in (5, 3)
    ]
    assert ["Saved." in text_of(page) for page in pages] == [True, False]
    assert "already a result for that day: 5 guesses" in text_of(pages[1])
    assert group.url("correct_daily", DailyResult.objects.earliest("pk").public_id) in pages[1].text
