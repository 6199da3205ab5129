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


def open_match(phone, mo):
    page = phone(mo.user)
    page.goto(mo.group.url("record_backgammon_match"))
    page.get_by_role("radio", name="Bo").check()
    expect(page.locator("label[for=id_second_score]")).to_have_text("Bo")
    return page


def row(page, number):
    return page.get_by_role("group", name=f"Game {number}", exact=True)


def win(page, number, name):
    row(page, number).get_by_role("radio", name=name).check()


def test_a_late_reply_leaves_every_control_as_it_is(phone, mo):
    page, held = open_match(phone, mo), []
    page.route("**/record/", lambda route: held.append(route))
    with page.expect_request("**/record/"):
        win(page, 1, "Mo")
    expect(page.locator("#outcome")).to_contain_text("Working out")
    picker = row(page, 2).get_by_label("Cube").element_handle()
    picker.click()
    held.pop().continue_()
    expect(page.locator("#outcome")).to_contain_text("Mo 1, Bo 0")
    assert picker.evaluate("picker => picker.matches(':open:focus')")


def test_a_half_entered_match_survives_a_lost_signal_a_reload_and_back(phone, mo):
    page = open_match(phone, mo)
    page.context.set_offline(True)
    for number, name in enumerate(["Mo", "Bo", "Bo", "Mo"], 1):
        win(page, number, name)
    row(page, 3).get_by_label("Result").select_option("Gammon")
    row(page, 1).get_by_label("Remove this game").click()
    expect(page.locator("#failure")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Mo 1, Bo 3")
    row(page, 4).get_by_label("Cube").select_option("4")
    win(page, 4, "Bo")
    page.goto(mo.group.url("backgammon"))
    page.go_back()
    expect(page.locator("#outcome")).to_have_text("Bo wins the match, 7–1.")
    expect(page.locator(".match-game:visible")).to_have_count(4)
    press(page, "Save the match")
    expect(page.locator("main")).to_contain_text("Bo: 1500 → 1526")
    page.goto(mo.group.url("record_backgammon_match"))
    expect(page.locator(".match-game")).to_have_count(1)


def test_a_correction_takes_a_missing_game_and_can_keep_a_removed_one(phone, mo):
    page = open_match(phone, mo)
    win(page, 1, "Mo")
    win(page, 2, "Mo")
    press(page, "Save the match")
    page.get_by_role("link", name="Correct").click()
    for score, is_struck in (("Mo 1, Bo 0", True), ("Mo 2, Bo 0", False)):
        page.get_by_label("Remove this game").first.click()
        expect(page.locator("#outcome")).to_contain_text(score)
        expect(page.get_by_text("It will be removed").first).to_be_visible(visible=is_struck)
    row(page, 2).get_by_text("Date, or a missing game").click()
    row(page, 2).get_by_role("button", name="Add a game before this one").click()
    expect(page.locator(".match-game")).to_have_count(4)
    win(page, 2, "Bo")
    press(page, "Save the correction")
    expect(page.locator("main")).to_contain_text("2. Bo Single 1–1 3. Mo", use_inner_text=True)
