import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board
from dailies.puzzles.storm import Storm
from tests.browser.puzzle_steps import (
    drag,
    flick,
    give_up,
    middle_of,
    result_of,
    start_daily,
    take_hint,
)
from tests.browser.steps import press
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks


@pytest.fixture
def page(phone, group):
    solution = ["ooo##", "##o##", "##ooo", "##ooo", "##ooo"]
    set_daily(group, "storm", Board(Storm.example.clues, solution))
    return start_daily(phone, group, "storm")


def touch(page, *cells):
    drag(page, *(middle_of(page, cell) for cell in cells))


def test_it_is_solved_by_touch_and_broken_rules_show_on_the_way(page, group):
    said = page.locator("#said")
    touch(page, (3, 0), (4, 2))
    expect(said).to_have_text("Row 4 has 3 shaded, but needs 2.")
    touch(page, (3, 2), (4, 2))
    expect(said).to_be_empty()
    touch(page, (3, 1))
    expect(said).to_contain_text("cannot be a rectangle")
    expect(page.locator("#puzzle [data-cloud=broken]")).to_have_count(1)
    press(page, "Undo")
    touch(page, (2, 1), (1, 0))
    touch(page, (0, 4), (1, 3))

    assert result_of(page, group, "Solved").outcome == "solved"


def test_the_tap_after_a_flick_is_not_lost(page):
    flick(page, middle_of(page, (3, 0)), middle_of(page, (4, 4)))
    expect(page.locator("#said")).not_to_be_empty()
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#said")).to_be_empty()


def test_a_board_at_rest_draws_no_frames_until_a_hint_glows(page):
    glowing = "document.querySelector('#puzzle').getAnimations({ subtree: true }).length"
    assert page.evaluate(glowing) == 0
    take_hint(page)
    expect(page.locator("#puzzle .lights rect").first).to_be_attached()
    assert page.evaluate(glowing) == 1


def test_it_is_solved_with_the_keyboard(page, group):
    keys = ["ArrowDown", "Shift+ArrowRight", *["Shift+ArrowDown"] * 3, *["ArrowUp"] * 4]
    keys += ["ArrowRight", "x", "ArrowRight", "Space", "ArrowDown", "Space", "ArrowRight", "Space"]
    for key in keys:
        page.keyboard.press(key)

    assert result_of(page, group, "Solved").outcome == "solved"


def test_a_hint_gives_its_reason_and_giving_up_shows_the_clouds(page, group):
    take_hint(page)
    expect(page.locator("#said")).to_have_text("Row 2 needs 4 shaded, and only 4 can be.")
    give_up(page)

    assert result_of(page, group, "Given up").outcome == "gave-up"
    expect(page.locator("#puzzle [data-cloud=sound]")).to_have_count(2)
