import re

from django_scopes import scope
from playwright.sync_api import expect

from groups.models import Role
from tests.backgammon.competitions.factories import cup, league
from tests.factories import GroupFactory, MembershipFactory


def an_admin():
    return MembershipFactory(group=GroupFactory(), role=Role.ADMIN, player__name="Ada")


def test_a_cup_is_started_and_won_from_a_phone(phone):
    admin = an_admin()
    with scope(group=admin.group):
        league(admin.group, ["Ada", "Bo"], length=3)
    page = phone(admin.user)
    page.goto(admin.group.url("new_competition"))
    page.get_by_label("Name").fill("The Vase")
    page.get_by_label("Knockout").check()
    expect(page.get_by_label("Everybody meets twice")).to_be_hidden()
    page.get_by_label("Matches to").fill("3")
    for name in ("Ada", "Bo"):
        page.get_by_label(name, exact=True).check()
    page.get_by_role("button", name="Make the draw and start").click()

    page.get_by_role("link", name="Record the result").click()
    for number in (1, 2, 3):
        game = page.get_by_role("group", name=f"Game {number}")
        expect(game.get_by_text("Crawford")).to_have_count(int(number == 3))
        game.get_by_label("Ada").check()
    page.get_by_role("button", name="Save the match").click()
    expect(page.get_by_text("Counts for The Vase")).to_be_visible()

    page.get_by_role("link", name="Record another").click()
    page.get_by_role("spinbutton", name="Ada").fill("1")
    page.get_by_role("spinbutton", name="Bo").fill("3")
    page.get_by_role("button", name="Save the match").click()
    page.get_by_role("link", name="Counts for The League").click()
    expect(page.locator(".champion")).to_contain_text("Bo")


def test_a_bracket_fits_a_phone_and_prints_on_one_page(phone):
    admin = an_admin()
    page = phone(admin.user)
    for size in (8, 16, 32, 64, 128):
        with scope(group=admin.group):
            made = cup(admin.group, [f"Bartholomew Featherstone {n}" for n in range(size)])
        page.goto(made.get_absolute_url())
        assert page.locator(".frame").evaluate("each => each.scrollWidth <= each.clientWidth")
        margins = dict.fromkeys(("top", "bottom", "left", "right"), "10mm")
        printed = page.pdf(format="Letter", margin=margins)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1, size
