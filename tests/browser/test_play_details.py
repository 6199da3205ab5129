"""The record form's folded part follows the players and the game."""

from playwright.sync_api import expect

from groups.nights.models import Play
from groups.nights.queries import tonight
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


def root_tonight(group):
    play(group, "Ann Bo", game="Azul", scoring=Scoring.HIGHEST)
    setting = {"location": "Hall", "variant": "Lake", "expansions": ("Riverfolk",)}
    root = play(group, "Ann Bo", game="Root", scoring=Scoring.HIGHEST, **setting)
    Play.objects.update(date=tonight(group))
    return root


def test_another_game_at_the_same_table_keeps_only_the_place(phone, group, member):
    root = root_tonight(group)
    page = phone(member.user)
    page.goto(f"{group.url('record_play')}?again={root.public_id}")
    variant, expansions = (page.get_by_label(n, exact=True) for n in ("Variant", "Expansions"))
    page.get_by_label("Game", exact=True).fill("Roo")
    expect(variant).to_have_value("")
    press(page, "Root")
    expect(variant).to_have_value("Lake")
    expect(expansions).to_have_value("Riverfolk")

    expansions.fill("Riverfolk\nCrystal Mosaic")
    press(page, "Azul")
    page.get_by_label("Score: Ann").fill("2")
    page.get_by_label("Score: Bo").fill("1")
    press(page, "Save the play")

    expect(page.get_by_text("Saved.")).to_be_visible()
    assert details_of(Play.objects.latest("pk"))[0] == ("Hall", None, "", ["Crystal Mosaic"])


def test_a_variant_typed_again_for_the_other_game_lasts_through_a_reload(phone, group, member):
    root = root_tonight(group)
    page = phone(member.user)
    page.goto(f"{group.url('record_play')}?again={root.public_id}")
    press(page, "Azul")
    page.get_by_label("Variant").fill("Lake")
    page.reload()
    expect(page.get_by_label("Game", exact=True)).to_have_value("Azul")
    expect(page.get_by_label("Variant")).to_have_value("Lake")


def test_correcting_the_game_drops_its_expansions_as_the_api_does(phone, group, admin):
    root = root_tonight(group)
    page = phone(admin.user)
    page.goto(group.url("correct_play", root.public_id))
    press(page, "Azul")
    press(page, "Save the correction")
    expect(page.get_by_text("Correction saved.")).to_be_visible()
    assert details_of(Play.objects.get(pk=root.pk))[0] == ("Hall", None, "Lake", [])
