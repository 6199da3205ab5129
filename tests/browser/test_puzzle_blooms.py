import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board
from tests.browser.puzzle_steps import drag, give_up, middle_of, result_of, start_daily, take_hint
from tests.browser.steps import press
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks

FLOWERS = "#puzzle [data-flower]"


@pytest.fixture
def page(phone, group):
    set_daily(group, "blooms", Board({"grid": ["aabb", "cabb", "ccdd", "ccdd"]}, [1, 3, 0, 2]))
    return start_daily(phone, group, "blooms")


def tap(page, *cells):
    for cell in cells:
        page.touchscreen.tap(*middle_of(page, cell))


def test_it_is_solved_by_touch_and_broken_rules_show_on_the_way(page, group):
    said = page.locator("#said")
    # One fast drag crosses off the whole row, so one tap then plants.
    drag(page, middle_of(page, (0, 0)), middle_of(page, (0, 3)))
    tap(page, (0, 1), (0, 2))
    expect(said).to_have_text("Row 1 has 2 flowers, and needs one.")
    tap(page, (0, 2), (1, 2), (1, 2))
    expect(said).to_have_text("Flowers may not touch, even at a corner.")
    tap(page, (1, 2), (1, 3), (1, 3), (2, 0), (2, 0), (3, 2))
    expect(said).to_have_text("Row 4 still needs a flower.")
    tap(page, (3, 2))

    assert result_of(page, group, "Solved").outcome == "solved"


def test_it_is_solved_with_the_keyboard(page, group):
    keys = ["Shift+ArrowRight", "Space", "ArrowDown", "ArrowRight", "ArrowRight", "f"]
    keys += ["ArrowDown", *["ArrowLeft"] * 3, "f", "ArrowDown", "ArrowRight", "ArrowRight", "f"]
    for key in keys:
        page.keyboard.press(key)

    assert result_of(page, group, "Solved").outcome == "solved"


def test_a_hint_mends_a_mistake_and_giving_up_shows_the_flowers(page, group):
    tap(page, (0, 0), (0, 0))
    take_hint(page)
    expect(page.locator("#said")).to_have_text("The flower at row 1, column 1 was a mistake.")
    expect(page.locator(FLOWERS)).to_have_count(0)
    press(page, "Undo")
    expect(page.locator(FLOWERS)).to_have_count(1)
    give_up(page)

    assert result_of(page, group, "Given up").outcome == "gave-up"
    expect(page.locator(FLOWERS)).to_have_count(4)
