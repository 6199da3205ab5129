from playwright.sync_api import expect

from dailies.catalogue import PUZZLES
from dailies.services.rules import set_line_up
from groups.actors import OPERATOR
from tests.browser.steps import press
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
    assert len({box["y"] for box in boxes}) == 1
    assert all(box["width"] > 38 and box["x"] + box["width"] <= 391 for box in boxes)
    page.locator("tr.mine a.top").click()
    expect(page.locator("main")).to_contain_text("19.5 ÷ 2 = 9.75")
