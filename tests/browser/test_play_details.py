"""The record form's folded part follows the players and the game."""

from playwright.sync_api import expect

from groups.nights.models import Play
from scoring.plays import Scoring
from tests.browser.steps import press
from tests.groups.nights.factories import details_of, play

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def test_roles_stay_with_their_players_through_a_removal_and_a_reload(phone, group, member):
    play(group, " ".join(NAMES), game="Root", scoring=Scoring.HIGHEST, expansions=("Riverfolk",))
    page = phone(member.user)
    page.goto(group.url("record_play"))
    expect(page.get_by_label("Minutes")).to_be_hidden()
    press(page, "Root")
    page.get_by_text("Add the place, length, roles and more").click()
    press(page, "Flo")
    page.get_by_label("Role: Flo").fill("Moles")
    page.get_by_label("Started: Flo").check()
    page.get_by_label("Remove: Flo").click()
    for score, name in enumerate(NAMES[:5]):
        press(page, name)
        page.get_by_label(f"Score: {name}").fill(str(score))
    page.get_by_label("Role: Ed").fill("Cats")
    page.get_by_label("Started: Bo").check()
    page.get_by_label("Minutes").fill("95")
    press(page, "Riverfolk")
    page.reload()
    expect(page.get_by_label("Role: Ed")).to_have_value("Cats")
    press(page, "Save the play")
    expect(page.get_by_text("Ed: Cats")).to_be_visible()
    own, seats = details_of(Play.objects.latest("pk"))
    assert (own, sorted(seats)) == (
        ("", 95, "", ["Riverfolk"]),
        [(name, "Cats" if name == "Ed" else "", name == "Bo") for name in NAMES[:5]],
    )
