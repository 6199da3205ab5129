from axe_playwright_python.sync_playwright import Axe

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
    assert page.locator("#record_play").get_by_text("A new name adds a game.").is_visible()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    check(page)
