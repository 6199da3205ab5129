import pytest
from django_scopes import scope
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.factories import GroupFactory, MembershipFactory, PlayerFactory


@pytest.fixture
def mo(transactional_db):
    with scope(group=(group := GroupFactory())):
        PlayerFactory(group=group, name="Bo")
        return MembershipFactory(group=group, player__name="Mo")


def test_a_game_takes_a_few_taps_and_shows_its_stakes_first(phone, mo):
    page = phone(mo.user)
    page.goto(mo.group.url("record_backgammon_game"))
    for choice in ("Bo", "Won", "Gammon", "4"):
        page.get_by_role("radio", name=choice, exact=True).check()
    expect(page.locator("#stakes")).to_contain_text("Mo +8 pt +24.0 Elo")
    press(page, "Save the game")
    expect(page.locator("tr.mine")).to_contain_text("1524")


@pytest.mark.parametrize("script", [True, False])
def test_a_match_is_scored_game_by_game(phone, mo, script):
    page = phone(mo.user, java_script_enabled=script)
    page.goto(mo.group.url("record_backgammon_match"))
    page.get_by_label("Match to").fill("2")
    page.get_by_role("radio", name="Bo").check()
    for number, shown in ((1, "Crawford"), (2, "Mo wins the match")):
        page.get_by_role("group", name=f"Game {number}").get_by_label("Mo", exact=True).check()
        if not script:
            press(page, "Update the score and add a game")
        expect(page.locator("#sitting")).to_contain_text(shown)
    press(page, "Save the match")
    expect(page.locator("main")).to_contain_text("Mo: 1500 → 1514")


def test_arrow_keys_change_a_games_winner_and_never_remove_it(phone, mo):
    page = phone(mo.user)
    page.goto(mo.group.url("record_backgammon_match"))
    page.get_by_role("group", name="Game 1").get_by_label("Mo", exact=True).focus()
    for key, score in (("Space", "1–0"), ("ArrowRight", "0–1"), ("ArrowRight", "1–0")):
        page.keyboard.press(key)
        expect(page.locator("#sitting")).to_contain_text(score)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".match-game")).to_have_count(1)
