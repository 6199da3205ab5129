from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from groups.api.tokens import find_token
from groups.models import Role
from tests.browser.steps import follow, press
from tests.factories import GroupFactory, MembershipFactory


def check(page):
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_an_admin_makes_a_token_and_looks_up_how_to_use_it(phone):
    group = GroupFactory()
    page = phone(MembershipFactory(group=group, role=Role.ADMIN).user, color_scheme="dark")
    page.goto(group.url("tokens"))
    page.get_by_label("Name").fill("Chat bot")
    press(page, "Make a token")
    assert find_token(page.get_by_label("The token").input_value()).name == "Chat bot"
    check(page)

    follow(page, "How to use it")
    page.get_by_text("Record a play").click()
    expect(page.get_by_text("Request body")).to_be_visible()
    expect(page.get_by_text("300 calls a minute")).to_be_visible()
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
