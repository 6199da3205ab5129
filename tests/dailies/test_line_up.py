"""Changes dated ahead, and changes that take points away."""

import datetime as dt

import pytest

from dailies.models import DailyResult, Rules
from dailies.models.rules import ALWAYS
from dailies.rulebook import Rulebook
from dailies.services import rules
from dailies.services.results import paste
from groups.access.actors import OPERATOR
from groups.models import Group
from tests.dailies.factories import import_csv, player, solve, utc
from tests.helpers import board, column, text_of


def june(day):
    return dt.date(2026, 6, day)


@pytest.fixture(autouse=True)
def played(group, time_machine):
    """It is 10 June, and two have played Pipes."""
    time_machine.move_to(utc("2026-06-10T17:00"), tick=False)
    plan(group, ALWAYS, "pipes", "storm")
    solve(group, "Ann", 50, "pipes")
    solve(group, "Bo", 60, "pipes")


def plan(group, since, *slugs):
    rules.set_line_up(group, slugs, since=since, by=OPERATOR)


def slugs_on(group, *days):
    return [" ".join(each.slug for each in Rulebook(group).line_up(june(day))) for day in days]


def as_shown(client, url):
    form = client.get(url).context["form"]
    return {field.name: field.value() for field in form}


def agreed(question):
    return {"confirmed": "", "warnings_key": question.context["form"].warnings_key}


def cancel(client, group, day, **more):
    sent = {"version": Rules.objects.get().version, **more}
    return client.post(group.url("cancel_line_up_change", june(day)), sent, follow=True)


def test_a_coming_change_is_shown_and_the_next_save_leaves_it_for_its_day(
    group, as_admin, as_member
):
    plan(group, june(15), "storm", "zip")
    url = group.url("choose_line_up")
    for page in (as_member.get(group.url("line_up")), as_admin.get(url)):
        assert "On 15 June 2026: Zip joins; Pipes leaves." in text_of(page)

    as_admin.post(url, as_shown(as_admin, url) | {"popular": ["wordle"]})

    assert slugs_on(group, 9, 10, 14, 15) == [
        "pipes storm",
        "pipes storm wordle",
        "pipes storm wordle",
        "storm wordle zip",
    ]
    assert column(board(group, "day"), "total") == {"Ann": 10, "Bo": 9.5}


def test_a_coming_change_is_edited_from_its_own_ticks(group, as_admin):
    plan(group, june(15), "storm")
    url = group.url("choose_line_up") + "?since=2026-06-15"
    as_admin.post(url, as_shown(as_admin, url) | {"popular": ["zip"]})
    assert slugs_on(group, 14, 15) == ["pipes storm", "storm zip"]


def test_undoing_a_coming_change_by_a_later_one_asks_first(group, as_admin):
    plan(group, june(15), "storm")
    url = group.url("choose_line_up")
    question = as_admin.post(url, as_shown(as_admin, url) | {"since": june(20)})
    assert "Pipes had been set to leave the line-up on 15 June 2026." in text_of(question)
    assert slugs_on(group, 20) == ["storm"]


def test_cancelling_one_change_leaves_the_others(group, as_admin):
    plan(group, june(15), "storm", "zip")
    plan(group, june(20), "zip")
    assert "The change on 15 June 2026 is cancelled." in text_of(cancel(as_admin, group, 15))
    assert slugs_on(group, 15, 20) == ["pipes storm", "pipes"]
    assert "No change is still to come on 15 June" in text_of(cancel(as_admin, group, 15))


def test_a_change_that_has_begun_or_been_altered_is_not_cancelled(group, as_admin, time_machine):
    plan(group, june(11), "storm")
    assert cancel(as_admin, group, 11, version=1).status_code == 409
    time_machine.move_to(utc("2026-06-10T23:00"))
    assert "No change is still to come" in text_of(cancel(as_admin, group, 11))
    assert slugs_on(group, 11) == ["storm"]


def test_dropping_a_played_puzzle_asks_and_asks_again_if_more_is_at_stake(group, as_admin):
    url = group.url("choose_line_up")
    sent = as_shown(as_admin, url) | {"house": ["storm"]}
    first = as_admin.post(url, sent)
    assert first.context["form"].warnings == [
        "2 Pipes results on 10 June 2026 will stop counting. "
        "That takes 19.5 points from Ann and Bo."
    ]
    solve(group, "Cy", 70, "pipes")
    second = as_admin.post(url, sent | agreed(first))
    assert "28.5 points from Ann, Bo and Cy" in text_of(second)
    assert len(board(group, "day")) == 3
    as_admin.post(url, sent | agreed(second))
    assert board(group, "day") == []


@pytest.mark.parametrize("change", [{"house": ["pipes"]}, {"house": [], "since": june(11)}])
def test_a_change_that_takes_nothing_away_does_not_ask(group, as_admin, change):
    url = group.url("choose_line_up")
    assert as_admin.post(url, as_shown(as_admin, url) | change).status_code == 302


def test_less_grace_asks_if_it_makes_results_late(group, as_admin):
    rules.change_rules(group, grace_hours=3, by=OPERATOR)
    import_csv(group, "2026-06-08,Ann,storm,50,,2026-06-09T01:30")
    url = group.url("puzzle_rules")
    assert as_admin.post(url, as_shown(as_admin, url) | {"grace_hours": 2}).status_code == 302
    question = as_admin.post(url, as_shown(as_admin, url) | {"grace_hours": 1})
    assert "1 Storm result on 8 June 2026 will stop counting." in text_of(question)


def test_the_board_offers_an_admin_each_puzzle_that_was_pasted_in_vain(group, as_admin, as_member):
    paste(group, player(group, "Cy"), "Wordle 1,817 4/6 Queens #771 | 1:05", by=OPERATOR)
    assert "Count Wordle" not in as_member.get(group.url("puzzle_today")).text
    wordle = DailyResult.objects.get(puzzle__slug="wordle")
    text = text_of(as_admin.post(group.url("add_pasted_puzzle", wordle.public_id), follow=True))
    assert "Count Queens from today" in text
    assert "Count Wordle" not in text
    assert column(board(group, "day"), "total")["Cy"] == 10


def test_adding_a_pasted_puzzle_to_closed_days_asks_first(group, as_admin, time_machine):
    [(result, _)] = paste(group, player(group, "Cy"), "Wordle 1,817 4/6", by=OPERATOR).results
    time_machine.move_to(utc("2026-06-12T12:00"))
    url = group.url("add_pasted_puzzle", result.public_id)
    question = as_admin.post(url)
    assert "This adds Wordle to 1 closed day, on 10 June 2026." in text_of(question)
    assert as_admin.post(url, agreed(question)).url == group.url("puzzle_day", june(10))
    assert column(board(group, "day", june(10)), "total")["Cy"] == 10


def test_a_time_zone_that_makes_results_late_asks_first(group, as_admin):
    url = group.url("settings")
    sent = as_shown(as_admin, url) | {"time_zone": "Asia/Tokyo"}
    question = as_admin.post(url, sent)
    assert "That takes 19.5 points from Ann and Bo." in text_of(question)
    assert Group.objects.get().time_zone == "Europe/London"
    as_admin.post(url, sent | agreed(question))
    assert Group.objects.get().time_zone == "Asia/Tokyo"
