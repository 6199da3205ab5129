import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board
from tests.browser.guess_steps import TYPING, tap_guesses
from tests.browser.puzzle_steps import give_up, result_of, start_daily
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks


@pytest.fixture
def page(phone, group):
    set_daily(group, "equation", Board({"length": 8}, "9-2+5=12", "9-2+5=12"))
    return start_daily(phone, group, "equation")


def test_a_reordering_wins_by_touch(page, group):
    tap_guesses(page, "5/2*4=10", "5+9-2=12")

    assert result_of(page, group, "Solved in 2").figure == 2
    expect(page.locator("#puzzle li").nth(1).locator('[data-mark="green"]')).to_have_count(8)


def test_it_is_won_with_the_keyboard_and_a_false_sum_costs_nothing(page, group):
    page.keyboard.type("5/2x4=11\n")
    expect(page.locator("#said")).to_have_text("5÷2×4 makes 10, not 11.")
    expect(page.locator(TYPING)).to_have_text("5÷2×4=11")
    page.keyboard.press("Backspace")
    page.keyboard.type("0\n9-2+5=12\n")

    assert result_of(page, group, "Solved in 2").figure == 2


def test_running_out_shows_the_equation(page, group):
    tap_guesses(page, *(f"10+1{digit}=2{digit}" for digit in range(6)))

    assert result_of(page, group, "Out of guesses").outcome == "failed"
    expect(page.locator("#puzzle [data-answer]")).to_contain_text("9−2+5=12")


def test_giving_up_shows_the_equation(page, group):
    give_up(page)

    assert result_of(page, group, "Given up").outcome == "gave-up"
    expect(page.locator("#puzzle [data-answer]")).to_contain_text("9−2+5=12")
