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


def test_a_phone_lists_the_byes_and_gives_each_fixture_a_row(phone):
    admin = an_admin()
    with scope(group=admin.group):
        made = cup(admin.group, [f"P{n}" for n in range(1, 12)])
    page = phone(admin.user)
    page.goto(made.get_absolute_url())
    expect(page.get_by_text("With a bye in the first round: P1,")).to_be_visible()
    ties = page.locator(".bracket section:first-child .tie:visible")
    expect(ties).to_have_count(3)
    assert len({tie.bounding_box()["x"] for tie in ties.all()}) == 1


def test_the_record_form_offers_the_competitions_that_its_players_are_in(phone):
    admin = an_admin()
    with scope(group=admin.group):
        cup(admin.group, ["Ada", "Bo"])
        league(admin.group, ["Cy", "Di"])
    page = phone(admin.user)
    page.goto(admin.group.url("record_backgammon_match"))
    chips = page.locator("#counts-for .chip:visible")
    expect(chips).to_have_text(["Whichever it fits", "The Cup", "No competition"])
    page.get_by_label("Player", exact=True).fill("Cy")
    expect(chips).to_have_text(["Whichever it fits", "The League", "No competition"])
    page.get_by_label("Player", exact=True).fill("Ed")
    expect(chips).to_have_count(0)
