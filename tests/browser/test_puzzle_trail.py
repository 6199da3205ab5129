import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board
from tests.browser.puzzle_steps import drag, middle_of, result_of, start_daily
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks

SMALL = Board(
    {"size": 3, "numbers": [[0, 0], [1, 1], [2, 2]], "walls": [[[0, 0], [0, 1]]]},
    [[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [0, 1], [0, 2], [1, 2], [2, 2]],
)


def walk(page, *cells):
    drag(page, *(middle_of(page, cell) for cell in cells))


def test_a_fast_finger_that_touches_only_the_corners_solves_it(phone, group):
    path = set_daily(group, "trail").solution
    corners = [
        cell
        for before, cell, after in zip(path, path[1:], path[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    page = start_daily(phone, group, "trail")
    walk(page, path[0], *corners[:5])
    walk(page, *corners[4:], path[-1])
    assert result_of(page, group, "Solved").outcome == "solved"


def test_broken_rules_are_named_and_can_be_rubbed_out(phone, group):
    set_daily(group, "trail", SMALL)
    page = start_daily(phone, group, "trail")
    walk(page, (0, 0), (2, 0), (2, 2))
    expect(page.locator("#said")).to_have_text("The trail must reach 2 before 3.")
    walk(page, (2, 2), (2, 1), (1, 1), (1, 2), (2, 2))
    expect(page.locator("#said")).to_have_text("The trail has missed these 2 cells.")
    walk(page, (1, 1), (0, 1), (0, 2), (2, 2))
    assert result_of(page, group, "Solved").outcome == "solved"


def test_the_keyboard_solves_it(phone, group):
    set_daily(group, "trail", SMALL)
    page = start_daily(phone, group, "trail")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#announced")).to_have_text("Row 1, column 1: number 1, step 1, wall right")
    for key in ("ArrowDown", "ArrowRight", "Backspace"):
        page.keyboard.press(key)
    for way in ("Down", "Right", "Up", "Up", "Right", "Down", "Down"):
        page.keyboard.press(f"Arrow{way}")
    assert result_of(page, group, "Solved").outcome == "solved"
