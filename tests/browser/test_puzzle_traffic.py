import pytest
from playwright.sync_api import expect

from dailies.puzzles.puzzle import Board
from tests.browser.puzzle_steps import drag, give_up, middle_of, result_of, start_daily, take_hint
from tests.dailies.play.playing import set_daily

pytestmark = pytest.mark.looks


@pytest.fixture
def page(phone, group):
    grid = ["...B..", "...B..", "AA.B..", "......", "..CC..", "......"]
    set_daily(group, "traffic", Board({"grid": grid}, [["C", -1], ["B", 3], ["A", 4]]))
    return start_daily(phone, group, "traffic")


def expect_at(page, letter, row, column):
    vehicle = page.locator(f"#puzzle [data-vehicle={letter}]")
    expect(vehicle).to_have_css("translate", f"{column}px {row}px" if row else f"{column}px")


def test_it_is_solved_by_touch_and_a_vehicle_stops_at_another(page, group):
    drag(page, middle_of(page, (2, 0)), middle_of(page, (2, 5)))
    expect_at(page, "A", 2, 1)
    # Off its lane, and not quite two cells.
    drag(page, middle_of(page, (4, 3)), middle_of(page, (5, 1.3)))
    expect_at(page, "C", 4, 0)
    drag(page, middle_of(page, (0, 3)), middle_of(page, (5, 3)))
    drag(page, middle_of(page, (2, 1)), middle_of(page, (2, 5)))

    assert result_of(page, group, "Solved").outcome == "solved"


def test_it_is_solved_with_the_keyboard(page, group):
    keys = ["c", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Space"]
    for key in [*keys, *["ArrowDown"] * 4, "a", *["ArrowRight"] * 4]:
        page.keyboard.press(key)

    assert result_of(page, group, "Solved").outcome == "solved"


def test_a_hint_makes_a_move_and_giving_up_goes_through_the_route(page, group):
    take_hint(page)
    expect(page.locator("#said")).to_contain_text("Slide car C right 2, to make way for lorry B.")
    expect_at(page, "C", 4, 4)
    give_up(page)

    assert result_of(page, group, "Given up").outcome == "gave-up"
    page.get_by_role("slider", name="The shortest route").press("End")
    expect(page.locator(".playback")).to_contain_text("3 of 3: car A right 4")
    expect_at(page, "A", 2, 4)
