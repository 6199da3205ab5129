"""What is typed on a sheet is added once, under the line that it was typed in."""

import pytest
from playwright.sync_api import expect

from tests.browser.live_steps import amount, at, shows
from tests.browser.steps import follow, press
from tests.groups.nights.live.factories import score, start, totals
from tests.helpers import client_for

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.looks]


def grid_shows(page, *cells):
    expect(page.locator("#grid tbody td:not(.figure)")).to_have_text([str(c) for c in cells])


def with_the_clock_stopped(phone, sheet, member):
    page = phone(member.user)
    page.clock.install(time=0)
    page.goto(sheet.get_absolute_url())
    page.clock.pause_at(3600)
    return page


@pytest.mark.parametrize("has_script", [True, False])
def test_a_chip_adds_what_is_typed_under_the_category_being_left(phone, group, member, has_script):
    sheet = start(group, categories=["Birds", "Eggs"])
    page = at(phone, sheet, member, java_script_enabled=has_script)
    amount(page, "Ann").fill("12")
    amount(page, "Bo").fill("2024-03-12")
    follow(page, "Eggs")
    expect(page.locator("#problem-1")).to_contain_text("looks like a date")
    shows(page, 0, 0)
    amount(page, "Bo").fill("1 000")
    follow(page, "Eggs")
    grid_shows(page, 12, "–", 1000, "–")
    amount(page, "Ann").fill("3 pts")
    press(page, "Add to Bo")
    grid_shows(page, 12, "–", 1000, 1)
    follow(page, "Birds")
    grid_shows(page, 12, 3, 1000, 1)


def test_a_double_tap_counts_once_where_the_second_would_do_something_else(phone, group, member):
    page = with_the_clock_stopped(phone, start(group, "Ann Bo Cy"), member)
    amount(page, "Ann").fill("12")
    page.get_by_label("Add to Ann").dblclick()
    amount(page, "Bo").fill("5")
    page.get_by_label("Take from Bo").dblclick()
    page.get_by_label("Add to Cy").click(click_count=3)
    shows(page, 12, "−5", 3)

    amount(page, "Ann").focus()
    page.keyboard.type("1\n\n2\n")
    shows(page, 13, "−3", 3)

    page.locator("#next").dblclick()
    expect(page.locator("#lines .chip")).to_have_text(["Round 1", "Round 2"])
    page.clock.run_for(600)
    page.locator("#next").click()
    expect(page.locator("#lines [aria-current]")).to_have_text("Round 3")


def test_typed_amounts_keep_their_round_whatever_happens_to_the_page(
    phone, group, member, live_server
):
    page = at(phone, sheet := start(group), member)
    amount(page, "Ann").fill("12")
    score(sheet, 1, 4, line=2)
    shows(page, 0, 4)
    page.reload()
    follow(page, "Home")
    expect(page.get_by_text("This phone has taps that have not been counted")).to_be_visible()
    page.go_back()
    page.context.clear_cookies(name="sessionid")
    page.reload()
    session = client_for(member.user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(group.url("finish_sheet", sheet.public_id))
    expect(page.get_by_role("button", name="Save the play")).to_be_disabled()
    follow(page, "Open their sheet")
    press(page, "Add to Ann")
    grid_shows(page, 12, "–", "–", 4)
    page.reload()
    expect(amount(page, "Ann")).to_be_empty()
    expect(page.locator("#lines [aria-current]")).to_have_text("Round 1")


def test_abandoning_waits_for_a_signal_and_keeps_what_was_typed(phone, group, member):
    page = at(phone, sheet := start(group), member)
    page.context.set_offline(True)
    amount(page, "Ann").fill("12")
    page.get_by_role("button", name="Abandon this sheet").dblclick()
    expect(page.locator("#signal")).to_contain_text("Abandoning once every tap is sent")
    page.context.set_offline(False)
    press(page, "Bring it back")
    expect(amount(page, "Ann")).to_be_visible()
    assert totals(sheet) == [12, 0]
