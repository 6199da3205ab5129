"""The bar, its count, and a home page that keeps itself fresh."""

import pytest
from playwright.sync_api import expect

from tests.backgammon.play.factories import challenge
from tests.browser.looks import resize
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import start
from tests.groups.nights.planning.factories import plan
from tests.processes import serving


def test_the_bar_stays_at_the_foot_of_a_phone_and_gives_way(phone, group, member):
    page = phone(member.user)
    bar = page.get_by_role("navigation", name="Group")
    for route in ("puzzle_help", "backgammon_help", "scoring"):
        page.goto(group.url(route))
        assert page.locator(".pages").evaluate("row => row.scrollWidth <= row.clientWidth")
    page.get_by_role("contentinfo").scroll_into_view_if_needed()
    box, footer = bar.bounding_box(), page.get_by_role("contentinfo").bounding_box()
    assert footer["y"] + footer["height"] <= box["y"] + 1
    assert round(box["y"] + box["height"]) == 844
    expect(bar.locator("[aria-current]")).to_have_text("Nights")

    resize(page, 320, 600)
    assert bar.evaluate("row => row.scrollWidth <= row.clientWidth")
    resize(page, 390, 844)

    page.goto(group.url("add_plan"))
    page.locator("[name=place]").focus()
    expect(bar).to_be_hidden()
    page.locator("[name=place]").blur()
    expect(bar).to_be_visible()

    page.goto(start(group).get_absolute_url())
    assert bar.bounding_box()["y"] < 60
    page.goto(group.url("home"))
    resize(page, 1280, 800)
    assert bar.bounding_box()["y"] < 20


@pytest.mark.serves
def test_home_and_the_count_follow_what_happens(phone, group, member, admin):
    with serving() as site:
        home, other = phone(member.user, site=site), phone(member.user, site=site)
        for page, route in ((home, "home"), (other, "players")):
            page.goto(group.url(route))
            expect(page.locator("body[data-live]")).to_be_attached()
        counts = [page.locator("#waiting-count") for page in (home, other)]
        expect(counts[1]).to_have_text("1 waiting")

        challenge(admin, member)
        plan(group)
        play(group)
        expect(home.get_by_text("Ada challenges you")).to_be_visible()
        expect(home.get_by_text("Ann won Azul")).to_be_visible()
        for count in counts:
            expect(count).to_have_text("3 waiting")

        home.get_by_role("button", name="Yes").click()
        expect(home.get_by_text("You are coming")).to_be_visible()
        expect(counts[0]).to_have_text("2 waiting")


def test_a_link_with_no_signal_keeps_the_page_and_can_be_tried_again(phone, group, member):
    page = phone(member.user)
    page.goto(group.url("more"))
    page.context.set_offline(True)
    page.get_by_role("link", name="Change log").click()
    expect(page.locator("#failure")).to_contain_text("Check your signal")
    expect(page.get_by_role("heading", level=1)).to_have_text("More")

    page.context.set_offline(False)
    page.locator("#failure-retry").click()
    page.wait_for_url(f"**{group.url('log')}")
