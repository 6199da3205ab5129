import pytest
from playwright.sync_api import expect

from dailies.puzzles.grids import cells
from dailies.puzzles.pipes.rules import tiles_of
from dailies.puzzles.puzzle import Board, Difficulty
from tests.browser.puzzle_steps import middle_of, result_of, start_daily
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks

# Three turns from solved: one of the corner on the right, and two of the dead end below it.
NEARLY = Board({"grid": ["6e8", "176", "294"]}, ["6e8", "17c", "291"])


def touch(session, kind, *points):
    fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
    session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_taps_solve_it(phone, group):
    board = set_daily(group, "pipes", difficulty=Difficulty.EASY)
    page = start_daily(phone, group, "pipes")
    tiles, solution = tiles_of(board.clues["grid"]), tiles_of(board.solution)
    for cell in cells(5):
        while tiles[cell] != solution[cell]:
            page.touchscreen.tap(*middle_of(page, cell))
            tiles[cell] = tiles[cell] * 2 % 15
    assert result_of(page, group, "Solved").outcome == "solved"


def test_holding_locks_a_tile_and_overlapping_taps_both_count(phone, group):
    set_daily(group, "pipes", NEARLY)
    page = start_daily(phone, group, "pipes")
    session = page.context.new_cdp_session(page)
    touch(session, "touchStart", middle_of(page, (0, 0)))
    expect(page.locator("#undo")).to_be_enabled()
    touch(session, "touchEnd")
    page.touchscreen.tap(*middle_of(page, (0, 0)))
    expect(page.locator("#said")).to_contain_text("That tile is locked")

    # No tap may last long enough to be a hold, however slow the machine.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    corner, dead_end = middle_of(page, (1, 2)), middle_of(page, (2, 2))
    touch(session, "touchStart", corner)
    touch(session, "touchStart", corner, dead_end)
    touch(session, "touchEnd")
    page.clock.resume()
    page.touchscreen.tap(*dead_end)
    assert result_of(page, group, "Solved").outcome == "solved"


def test_the_keyboard_solves_it(phone, group):
    set_daily(group, "pipes", NEARLY)
    page = start_daily(phone, group, "pipes")
    for key in ("ArrowRight", "ArrowRight", "l"):
        page.keyboard.press(key)
    expect(page.locator("#announced")).to_have_text("Row 1, column 3: pipe left, wet, locked")
    for key in ("Space", "ArrowDown", "Space", "ArrowDown", "Shift+Space", "Shift+Space"):
        page.keyboard.press(key)
    assert result_of(page, group, "Solved").outcome == "solved"


def test_ctrl_z_undoes_with_caps_lock_on_but_not_with_shift(phone, group):
    set_daily(group, "pipes")
    page = start_daily(phone, group, "pipes")
    page.touchscreen.tap(*middle_of(page, (0, 0)))
    undo = page.get_by_role("button", name="Undo")
    page.dispatch_event("body", "keydown", {"key": "z", "metaKey": True, "shiftKey": True})
    expect(undo).to_be_enabled()
    page.dispatch_event("body", "keydown", {"key": "Z", "ctrlKey": True})
    expect(undo).to_be_disabled()
