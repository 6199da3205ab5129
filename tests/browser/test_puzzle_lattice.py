import pytest
from playwright.sync_api import expect

from dailies.puzzles.lattice.routes import shortest_route
from dailies.puzzles.lattice.rules import from_rows
from dailies.puzzles.puzzle import Board
from tests.browser.puzzle_steps import drag, flick, give_up, result_of, start_daily, take_hint
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks

START = ["cerue", "d.u.r", "elcea", "a.t.r", "tanth"]
SOLUTION = ["crude", "a.n.a", "recur", "a.l.t", "teeth"]
ROUTE = shortest_route(from_rows(START), from_rows(SOLUTION))


@pytest.fixture
def page(phone, group):
    set_daily(group, "lattice", Board({"grid": START}, SOLUTION))
    return start_daily(phone, group, "lattice")


def tile(page, cell):
    return page.locator(f'#puzzle [data-cell="{cell[0]},{cell[1]}"]')


def middles(page):
    boxes = {cell: tile(page, cell).bounding_box() for cell in from_rows(START)}
    return {
        cell: (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for cell, box in boxes.items()
    }


def expect_letters(page, grid):
    expect(page.locator("#puzzle .lattice-tile")).to_have_text(
        [*map(str.upper, from_rows(grid).values())]
    )


def test_it_is_solved_by_drags_and_by_taps(page, group):
    middle = middles(page)
    for first, second in ROUTE[:5]:
        drag(page, middle[first], middle[second])
    for first, second in ROUTE[5:]:
        page.touchscreen.tap(*middle[first])
        page.touchscreen.tap(*middle[second])

    assert result_of(page, group, "Solved in 10").figure == 10


def test_the_tap_after_a_flick_is_not_lost(page):
    middle = middles(page)
    flick(page, middle[0, 1], middle[4, 3])
    page.get_by_role("button", name="Hint", exact=True).tap()
    expect(page.locator("#ask-hint")).to_be_visible()


def test_it_is_solved_with_the_keyboard(page, group):
    for swap in ROUTE:
        for row, column in swap:
            if row % 2:
                keys = ["Up"] * 4 + ["Left"] * 4 + ["Right"] * column + ["Down"] * row
            else:
                keys = ["Left"] * 4 + ["Up"] * 4 + ["Down"] * row + ["Right"] * column
            for key in keys:
                page.keyboard.press(f"Arrow{key}")
            page.keyboard.press("Space" if column % 2 else "Enter")

    assert result_of(page, group, "Solved in 10").figure == 10


def test_greens_and_equal_letters_stay_put_at_no_cost(page):
    middle = middles(page)
    drag(page, middle[0, 0], middle[0, 1])
    drag(page, middle[0, 1], middle[0, 0])
    drag(page, middle[0, 1], middle[2, 0])

    expect(page.locator("#said")).to_have_text("Those tiles have the same letter.")
    expect_letters(page, START)
    expect(page.locator(".swaps-left")).to_have_text("15 swaps left")


def test_running_out_shows_the_words(page, group):
    middle = middles(page)
    for _ in range(15):
        drag(page, middle[1, 0], middle[3, 2])

    assert result_of(page, group, "Out of swaps").outcome == "failed"
    expect_letters(page, SOLUTION)


def test_a_hint_lights_a_swap_and_giving_up_shows_the_words(page, group):
    take_hint(page)
    expect(page.locator("#puzzle [data-lit]")).to_have_text(["R", "A"])
    give_up(page)

    assert result_of(page, group, "Given up").hints == 1
    expect_letters(page, SOLUTION)
