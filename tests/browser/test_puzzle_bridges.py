import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board, Difficulty
from tests.browser.puzzle_steps import drag, middle_of, result_of, start_daily
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks

SQUARE = Board(
    {"grid": ["2.2", "...", "2.2"]},
    [[[0, 0], [0, 2], 1], [[0, 0], [2, 0], 1], [[0, 2], [2, 2], 1], [[2, 0], [2, 2], 1]],
)


def tap(page, *cells):
    for cell in cells:
        page.touchscreen.tap(*middle_of(page, cell))


def test_drags_solve_it(phone, group):
    board = set_daily(group, "bridges", difficulty=Difficulty.EASY)
    page = start_daily(phone, group, "bridges")
    for one, other, count in board.solution:
        for ends in [(one, other), (other, one)][:count]:
            drag(page, *(middle_of(page, end) for end in ends))
    assert result_of(page, group, "Solved").outcome == "solved"


def test_taps_build_too_and_broken_rules_are_named(phone, group):
    set_daily(group, "bridges", SQUARE)
    page = start_daily(phone, group, "bridges")
    tap(page, (0, 1), (0, 1), (2, 1), (2, 1))
    expect(page.locator("#said")).to_have_text("These islands are cut off from the rest.")
    tap(page, (0, 0), (2, 0))
    expect(page.locator("#said")).to_have_text("These islands have too many bridges.")
    tap(page, (0, 1), (0, 1), (2, 1), (2, 1), (1, 2))
    assert result_of(page, group, "Solved").outcome == "solved"


def test_the_keyboard_solves_it(phone, group):
    set_daily(group, "bridges", SQUARE)
    page = start_daily(phone, group, "bridges")
    for key in ("Shift+ArrowRight", "Space", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#announced")).to_have_text(
        "Row 1, column 1: island of 2. Right, one bridge to a 2. Down, one bridge to a 2"
    )
    for key in ("ArrowRight", "ArrowDown", "Shift+ArrowUp", "Shift+ArrowLeft"):
        page.keyboard.press(key)
    assert result_of(page, group, "Solved").outcome == "solved"
