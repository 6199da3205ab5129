import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board
from tests.browser.guess_steps import TYPING, expect_typed, tap, tap_guesses
from tests.browser.puzzle_steps import give_up, result_of, start_daily, take_hint
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks

ANSWER = "The answer: red, blue, purple, yellow."


@pytest.fixture
def page(phone, group):
    board = Board({"pegs": 4, "colours": 6, "repeats": False}, [0, 3, 4, 1])
    set_daily(group, "colour-code", board)
    return start_daily(phone, group, "colour-code")


def test_it_is_won_by_touch_and_a_tap_clears_a_peg(page, group):
    expect(page.locator("#puzzle")).to_contain_text("The code repeats no colour.")
    tap_guesses(page, "0123")
    expect(page.locator("#announced")).to_have_text(
        "red, yellow, green, blue: 1 exact, 2 misplaced."
    )
    tap(page, *"0541")
    page.locator(TYPING).get_by_role("button", name="white").tap()
    expect_typed(page, "red", "empty", "purple", "yellow")
    tap(page, "3", "Enter")

    assert result_of(page, group, "Solved in 2").figure == 2


def test_it_is_won_with_numbers_and_initials_and_a_repeat_costs_nothing(page, group):
    page.keyboard.type("1234\nrygb\n")
    expect(page.locator("#said")).to_have_text("You have already tried that.")
    for _ in range(3):
        page.keyboard.press("Backspace")
    page.keyboard.type("bpy\n")

    assert result_of(page, group, "Solved in 2").figure == 2


def test_running_out_shows_the_code(page, group):
    tap_guesses(page, *(str(colour) * 4 for colour in range(6)))

    assert result_of(page, group, "Out of guesses").outcome == "failed"
    expect(page.locator("#puzzle [data-answer]")).to_have_text(ANSWER)


def test_a_hint_shows_one_peg_and_giving_up_the_rest(page, group):
    take_hint(page)
    expect_typed(page, "empty, hint: red", "empty")
    give_up(page)

    assert result_of(page, group, "Given up").outcome == "gave-up"
    expect(page.locator("#puzzle [data-answer]")).to_have_text(ANSWER)
