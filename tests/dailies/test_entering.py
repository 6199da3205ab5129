"""What the typed form says before it saves, and what it asks."""

import pytest

from dailies.models import DailyResult
from dailies.models.rules import ALWAYS
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from tests.dailies.factories import player, solve, utc
from tests.helpers import text_of

pytestmark = pytest.mark.usefixtures("typing_allowed")

FORM = {
    "puzzle": "pipes",
    "outcome": "solved",
    "result": "1:00",
    "mode": "daily",
    "date": "2026-06-10",
    "opened_on": "2026-06-10",
    "token": "t",
}


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(utc("2026-06-10T17:00"), tick=False)
    return time_machine


def checked(client, url, **changes):
    return text_of(client.post(url, FORM | changes | {"check": ""}, headers={"HX-Request": "true"}))


def dates():
    return [str(date) for date in DailyResult.objects.values_list("date", flat=True)]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Mo's Pipes for today, 10 June 2026: 1:00. 1st of 2 as things stand, for 10 points."),
        ({"hints": 1}, "2nd of 2 as things stand, for 9.5 points. Ann is first."),
        ({"result": "70"}, "Joint 1st of 2 as things stand, for 9.75 points."),
        ({"result": ""}, "Mo's Pipes for today, 10 June 2026. It will count, once you give"),
        ({"result": "", "outcome": "gave-up"}, "gave up. It will take no place"),
        ({"mode": "practice"}, "It will earn nothing, because it was played as Practice"),
        ({"date": "2026-06-09"}, "because the day closed at midnight at the end of 9 June."),
        ({"date": "2026-06-11"}, "tomorrow, 11 June 2026: 1:00. It will earn nothing"),
        ({"date": "9999-12-31"}, "For a day still to be chosen."),
        ({"puzzle": ""}, "For today, 10 June 2026."),
    ],
)
def test_the_form_says_what_a_result_will_earn(group, as_member, changes, said):
    solve(group, "Ann", 70, "pipes")
    assert said in checked(as_member, group.url("enter_result"), **changes)
    assert DailyResult.objects.count() == 1


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"puzzle": "nerdle", "result": "9"}, "cannot be solved with 9"),
        ({"result": "1.23"}, "is not a result for Pipes"),
        ({"outcome": "failed"}, "takes no figure"),
        ({"hints": -1}, "greater than or equal to 0"),
        ({"puzzle": "queens"}, "Queens is not in the line-up"),
    ],
)
def test_the_preview_refuses_what_saving_would(group, as_member, changes, reason):
    set_line_up(group, ["queens"], since=ALWAYS, by=OPERATOR)
    set_line_up(group, ["pipes", "nerdle"], since=ALWAYS, by=OPERATOR)
    url = group.url("enter_result")
    said = checked(as_member, url, **changes)
    assert said.startswith("This cannot be saved yet.")
    assert reason in said
    assert reason in text_of(as_member.post(url, FORM | changes))
    assert dates() == []


def test_a_second_result_is_told_of_the_first_but_a_correction_is_not(group, as_admin):
    first = solve(group, "Gran", 70, "pipes")
    said = checked(as_admin, group.url("enter_result"), player=player(group, "Gran").public_id)
    assert said.startswith("Gran's Pipes")
    assert "the first result recorded stands, and that was 1:10" in said
    assert "1:00. 1st of 1" in checked(as_admin, group.url("correct_daily", first.public_id))
    assert DailyResult.objects.get().figure == 70


def test_the_form_says_when_another_days_puzzle_is_open(group, as_member, clock):
    set_line_up(group, ["queens"], since=ALWAYS, by=OPERATOR)
    clock.move_to(utc("2026-06-10T06:00"))
    page = as_member.post(group.url("enter_result"), FORM | {"puzzle": "queens", "check": ""})
    assert "Queens for 9 June 2026 is open now." in text_of(page)
    assert dates() == []


@pytest.mark.parametrize("answer", ["2026-06-10", "2026-06-11"])
def test_a_form_left_open_past_midnight_asks_which_day(group, as_member, clock, answer):
    url = group.url("enter_result")
    assert 'name="opened_on" value="2026-06-10"' in as_member.get(url).text
    clock.move_to(utc("2026-06-10T23:00"))
    assert "Which day's puzzle was it?" in text_of(as_member.post(url, FORM))
    assert dates() == []
    as_member.post(url, FORM | {"which_day": answer})
    assert dates() == [answer]


def test_midnight_asks_nothing_of_a_date_that_was_chosen_or_a_form_already_saved(
    group, as_member, clock
):
    url = group.url("enter_result")
    as_member.post(url, FORM)
    clock.move_to(utc("2026-06-10T23:00"))
    assert as_member.post(url, FORM).status_code == 302
    as_member.post(url, FORM | {"date": "2026-06-08", "token": "u"})
    assert sorted(dates()) == ["2026-06-08", "2026-06-10"]


def test_a_figure_typed_beside_ran_out_is_not_dropped(group, as_member):
    reply = as_member.post(group.url("enter_result"), FORM | {"outcome": "failed"})
    assert "“Ran out” takes no figure" in reply.context["form"].errors["result"][0]
    assert dates() == []


def test_a_stale_correction_says_what_it_will_undo(group, as_admin):
    result = solve(group, "Gran", 70, "pipes")
    url, typed = group.url("correct_daily", result.public_id), FORM | {"version": result.version}
    as_admin.post(url, typed | {"result": "50"})
    assert "will remove “0:50”, and put in “1:00”." in text_of(as_admin.post(url, typed))
    assert DailyResult.objects.get().figure == 50
