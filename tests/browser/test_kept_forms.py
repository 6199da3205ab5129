"""What is entered in a form comes back after a reload, and is forgotten once it is saved."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from dailies.catalogue import PUZZLES
from dailies.models import DailyResult
from dailies.models.rules import ALWAYS
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.nights.models import Play
from scoring.plays import Scoring
from tests.backgammon.factories import game, match
from tests.browser.steps import follow, press
from tests.dailies.factories import player, solve
from tests.factories import PASSWORD
from tests.groups.nights.factories import play

pytestmark = pytest.mark.looks


@pytest.fixture
def page(phone, group, admin):
    return phone(admin.user)


@pytest.fixture
def share(group):
    set_line_up(group, ["wordle", "pipes"], since=ALWAYS, by=OPERATOR)
    return f"Wordle {(group.today() - PUZZLES['wordle'].anchor.date).days} 3/6"


def notice(page):
    return page.get_by_text("This is what you had entered before.")


def is_forgotten(page, url):
    page.goto(url)
    return notice(page).count() == 0


@pytest.mark.parametrize("route", ["record_play", "start_sheet"])
def test_a_scoring_counts_as_chosen_after_a_reload_only_if_it_was_tapped(page, group, route):
    play(group, "Ann Bo", game="Azul", scoring=Scoring.HIGHEST)
    play(group, "Ann Bo", game="Golf", scoring=Scoring.LOWEST)
    page.goto(group.url(route))
    highest = page.get_by_label("Highest wins")
    press(page, "Golf")
    page.reload()
    press(page, "Azul")
    expect(highest).to_be_checked()
    highest.click()
    page.reload()
    press(page, "Golf")
    expect(highest).to_be_checked()


def test_a_matchs_correction_comes_back_with_its_own_games(page, group):
    played = match(group, 7, [0, 0, 1])
    ids = [each.public_id for each in played.game_list()]
    url = group.url("correct_backgammon_match", played.public_id)
    page.goto(url)
    page.get_by_text("Date, or a missing game").nth(2).click()
    press(page, "Add a game before this one")
    page.get_by_role("group", name="Game 3", exact=True).get_by_role("radio", name="Bo").check()
    page.get_by_label("Remove this game").first.click()
    page.get_by_label("Match to").fill("9")
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Ann 1, Bo 2")
    page.goto(url)
    expect(page.locator("#outcome")).to_contain_text("Ann 1, Bo 2")
    press(page, "Save the correction")
    played.refresh_from_db()
    first, _, last = played.game_list()
    assert (played.length, first.public_id, last.public_id) == (9, ids[1], ids[2])
    assert is_forgotten(page, url)


def test_a_games_correction_comes_back_until_it_is_cancelled(page, group):
    url = group.url("correct_backgammon_game", game(group, "Ann", "Bo").public_id)
    page.goto(url)
    page.get_by_label("Gammon", exact=True).check()
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Ann beats Bo with a gammon")
    follow(page, "Cancel")
    assert is_forgotten(page, url)


def test_a_daily_results_correction_comes_back(page, group, share):
    page.goto(group.url("correct_daily", solve(group, "Ann", 50, "pipes").public_id))
    page.get_by_label("Result: time").fill("40")
    page.reload()
    press(page, "Save the correction")
    assert DailyResult.objects.get().figure == 40


def test_a_paste_on_the_board_survives_an_expired_sign_in(page, group, admin, share):
    page.goto(group.url("puzzle_today"))
    box = page.get_by_label("Paste your results")
    box.fill(share)
    Session.objects.all().delete()
    press(page, "Add")
    page.locator("#failure").get_by_text("Sign in", exact=True).click()
    page.get_by_label("E-mail address").fill(admin.user.email)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(box).to_have_value(share)
    press(page, "Add")
    expect(box).to_have_value("")
    expect(notice(page)).to_have_count(0)
    assert is_forgotten(page, group.url("puzzle_today"))


def test_a_paste_for_another_comes_back_with_its_player_on_that_page_alone(page, group, share):
    gran, url = player(group, "Gran"), group.url("paste_results")
    page.goto(url)
    page.get_by_label("Whose result").select_option(label="Gran")
    page.get_by_label("Paste your results").fill(share)
    assert is_forgotten(page, group.url("puzzle_today"))
    page.goto(url)
    assert gran.public_id in page.locator("#enter-by-hand").get_attribute("href")
    press(page, "Add")
    assert DailyResult.objects.get().player == gran
    assert is_forgotten(page, url)


def test_finishing_keeps_the_note_and_the_tick_but_not_the_totals(page, group):
    play(group, "Ann Bo", game="Azul", scoring=Scoring.HIGHEST)
    page.goto(group.url("start_sheet"))
    for name in ("Azul", "Ann", "Bo", "Start the sheet"):
        press(page, name)
    sheet = page.url

    def score_and_finish():
        page.goto(sheet)
        press(page, "Add to Ann")
        follow(page, "Finish")
        page.wait_for_url("**/finish/")

    score_and_finish()
    page.get_by_text("Add a note, or mark it unrated").click()
    page.locator("[name=note]").fill("Bo was learning")
    page.locator("[name=unrated]").check()
    score_and_finish()
    expect(page.locator("[name=note]")).to_be_visible()
    press(page, "Save the play")
    saved = Play.objects.latest("pk")
    assert (saved.note, saved.rated) == ("Bo was learning", False)


def test_flags_players_and_a_new_group_come_back(page, group):
    flagged = play(group, "Ann Bo")
    for url, field, button in (
        (group.url("flag_result", "play", flagged.public_id), "textarea", "Tell the admins"),
        (group.url("players"), "textarea", "Add them"),
        ("/start/", "[name=name]", "Start the group"),
    ):
        page.goto(url)
        box = page.locator(f"form[data-keep] {field}")
        box.fill("Great Aunt Flo")
        page.reload()
        expect(box).to_have_value("Great Aunt Flo")
        press(page, button)
        assert is_forgotten(page, url)
