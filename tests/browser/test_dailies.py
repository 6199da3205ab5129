from collections import Counter
from fractions import Fraction

from playwright.sync_api import expect

from dailies.catalogue import PUZZLES
from dailies.models import PuzzleTotal
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from tests.browser.steps import follow, press
from tests.dailies.factories import solve


def test_a_paste_reaches_the_board_and_ten_puzzles_fit_a_phone(phone, group, member):
    today, slugs = group.today(), [*list(PUZZLES)[:9], "wordle"]
    set_line_up(group, slugs, since=today, by=OPERATOR)
    solve(group, "Wolfeschlegelsteinhausenbergerdorff the Younger", 3, "wordle")
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))

    anchor = PUZZLES["wordle"].anchor
    number = anchor.number + (today - anchor.date).days
    page.get_by_label("Paste your results").fill(f"At last! Wordle {number} 3/6")
    press(page, "Add")

    expect(page.locator("#paste")).to_contain_text("Joint 1st of 2")
    expect(page.locator("tr.mine .total")).to_have_text("9.75")
    boxes = [cell.bounding_box() for cell in page.locator("tr.mine .cell").all()]
    assert list(Counter(box["y"] for box in boxes).values()) == [5, 5]
    assert all(box["width"] > 70 and box["x"] + box["width"] <= 391 for box in boxes)
    page.locator("tr.mine a.top").click()
    expect(page.locator("main")).to_contain_text("19.5 ÷ 2 = 9.75")


def test_the_answer_to_a_paste_is_not_left_behind_the_bar(phone, group, member):
    set_line_up(group, [*list(PUZZLES)[:10], "wordle"], since=group.today(), by=OPERATOR)
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))
    number = (group.today() - PUZZLES["wordle"].anchor.date).days
    page.get_by_label("Paste your results").fill(f"Wordle {number} 3/6")
    press(page, "Add")

    page.wait_for_function("""() => {
      const answer = document.querySelector(".pasted-results li")?.getBoundingClientRect();
      return answer?.bottom <= document.querySelector(".bar").getBoundingClientRect().top;
    }""")


def test_thirteen_puzzles_take_three_lines_on_a_phone_and_the_total_stays_in_sight(
    phone, group, member
):
    set_line_up(group, list(PUZZLES)[:13], since=group.today(), by=OPERATOR)
    solve(group, member.player.name, 3)
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))

    boxes = [cell.bounding_box() for cell in page.locator("tr.mine .cell").all()]
    assert list(Counter(box["y"] for box in boxes).values()) == [5, 5, 3]
    page.set_viewport_size({"width": 900, "height": 1400})
    expect(page.locator("tr.mine .total")).to_be_in_viewport(ratio=1)


def test_a_puzzles_table_fits_a_phone_after_ten_years(phone, group, member):
    solve(group, "Wolfeschlegelsteinhausenbergerdorff the Younger", 3723, "pipes")
    PuzzleTotal.objects.update(results=3650, firsts=1200, points=Fraction("34567.25"))
    page = phone(member.user)
    page.goto(group.url("puzzle", "pipes"))

    expect(page.locator("tbody tr")).to_contain_text("34567.25")
    assert page.locator(".frame").evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0


def test_the_board_is_redrawn_without_losing_the_readers_place(phone, group, member):
    set_line_up(group, list(PUZZLES), since=group.today(), by=OPERATOR)
    solve(group, member.player.name, 3)
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))
    page.get_by_text("See the text").click()
    last = page.locator("tr.mine .cell a").last
    last.focus()
    scrolled = page.locator(".frame").evaluate("frame => frame.scrollLeft")

    solve(group, "Ann", 2)
    page.evaluate("htmx.trigger(document.body, 'pasted')")

    expect(page.locator("#board")).to_contain_text("Ann leads")
    expect(last).to_be_focused()
    expect(page.locator("#table-text")).to_be_visible()
    assert page.locator(".frame").evaluate("frame => frame.scrollLeft") == scrolled > 0


def test_the_paste_box_keeps_the_focus_and_the_result_box_names_the_measure(
    phone, group, member, typing_allowed
):
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))
    page.get_by_label("Paste your results").fill("Hello")
    page.get_by_role("button", name="Add").press("Enter")
    expect(page.locator("#paste .errorlist, #paste [role=alert]").first).to_be_visible()
    expect(page.get_by_role("button", name="Add")).to_be_focused()

    follow(page, "Enter by hand")
    page.get_by_text("Lattice", exact=True).click()
    page.get_by_label("Result: swaps").fill("many")
    press(page, "Save the result")
    expect(page.get_by_label("Result: swaps")).to_be_focused()
    expect(page.get_by_label("The puzzle's date")).to_be_hidden()


def test_the_days_set_is_redrawn_with_the_board_and_the_day_can_be_shared(phone, group, member):
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))
    tile = page.locator(".set-tile", has_text="Pipes")
    tile.focus()

    solve(group, "Mo", 83, "pipes")
    page.evaluate("htmx.trigger(document.body, 'pasted')")

    expect(tile).to_contain_text("1:23")
    expect(tile).to_be_focused()
    page.evaluate("() => { navigator.share = async ({ text }) => { window.shared = text } }")
    press(page, "Share your day")
    assert "Pipes: 1:23 (1st)" in page.evaluate("window.shared")
