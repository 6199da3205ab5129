import pytest
from playwright.sync_api import expect

from dailies.catalogue import PUZZLES
from dailies.models import DailyResult
from dailies.models.rules import ALWAYS
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.models import Group
from tests.browser.steps import follow, press
from tests.dailies.factories import player, solve
from tests.factories import UserFactory


@pytest.fixture
def wordle(group):
    """The start of today's share text."""
    set_line_up(group, ["wordle", "pipes"], since=ALWAYS, by=OPERATOR)
    return f"Wordle {(group.today() - PUZZLES['wordle'].anchor.date).days}"


def kept():
    return list(DailyResult.objects.order_by("pk").values_list("player__name", "figure"))


@pytest.mark.parametrize(
    ("has_script", "zone"), [(True, "America/Denver"), (False, "Europe/London")]
)
def test_starting_a_group_asks_for_puzzles_and_proposes_a_time_zone(phone, has_script, zone):
    page = phone(UserFactory(), timezone_id="America/Denver", java_script_enabled=has_script)
    page.goto("/start/")
    expect(page.get_by_label("Time zone")).to_have_value(zone)
    expect(page.get_by_text("Which puzzles?")).to_be_hidden()
    page.get_by_label("Group's name").fill("Family")
    page.get_by_label("Daily puzzles").check()
    expect(page.get_by_label("Wordle", exact=True)).to_be_checked()
    expect(page.get_by_text("Which puzzles?")).to_be_visible()
    press(page, "Start the group")
    assert Group.objects.get().time_zone == zone


def test_two_pastes_and_a_typed_result_for_somebody_else_are_all_theirs(
    phone, group, admin, wordle
):
    player(group, "Gran")
    page = phone(admin.user)
    page.goto(group.url("paste_results"))
    page.get_by_label("Whose result").select_option(label="Gran")
    for guesses in (3, 4):
        page.get_by_label("Paste your results").fill(f"{wordle} {guesses}/6")
        press(page, "Add")
    follow(page, "Enter by hand")
    page.get_by_label("Pipes").check()
    page.get_by_label("Result: time").fill("50")
    expect(page.locator(".result-preview")).to_contain_text("Gran's Pipes for today")
    expect(page.locator(".result-preview")).to_contain_text("0:50. 1st of 1")
    press(page, "Save the result")
    assert kept() == [("Gran", 3), ("Gran", 4), ("Gran", 50)]


def test_a_slow_reply_and_the_poll_leave_the_paste_box_alone(phone, group, admin, wordle):
    player(group, "Gran")
    admin.player = None
    admin.save()
    page, held = phone(admin.user), []
    page.goto(group.url("puzzle_today"))
    page.route("**/paste/", lambda route: held.append(route))
    box, picker = page.get_by_label("Paste your results"), page.get_by_label("Whose result")
    picker.select_option(label="Gran")
    box.fill(f"{wordle} 3/6")
    with page.expect_request("**/paste/"):
        press(page, "Add")
    box.press("End")
    box.press_sequentially(" Queens")
    picker.click()
    held[0].continue_()

    expect(page.locator("#board")).to_contain_text("Gran leads")
    expect(page.locator("#paste")).to_contain_text("1st of 1")
    expect(box).to_have_value("Queens")
    assert picker.evaluate("select => select.matches(':open')")


def test_the_board_asks_who_a_sender_is(phone, group, admin, wordle):
    solve(group, "Mum", 50, "pipes")
    page = phone(admin.user)
    page.goto(group.url("puzzle_today"))
    box = page.get_by_label("Paste your results")
    box.fill(f"[25/12, 08:01] Mother: {wordle} 3/6\n[25/12, 08:05] Ada: {wordle} 4/6")
    press(page, "Add")
    page.get_by_label("Who is “Mother”?").select_option(label="Mum")
    press(page, "Save their results")
    expect(page.locator("#board")).to_contain_text("Mum leads with 20")
    expect(box).to_have_value("")
    expect(page.get_by_label("Who is")).to_have_count(0)
    assert kept() == [("Mum", 50), ("Ada", 4), ("Mum", 3)]


def test_the_board_asks_before_saving_two_results_for_one_puzzle(phone, group, member, wordle):
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))
    box = page.get_by_label("Paste your results")
    box.fill(f"{wordle} 3/6\n{wordle} 4/6")
    press(page, "Add")
    expect(page.locator("#paste")).to_contain_text("2 different results for Wordle")
    assert kept() == []
    press(page, "Go ahead")
    expect(box).to_have_value("")
    assert kept() == [("Mo", 3), ("Mo", 4)]
