import pytest
from playwright.sync_api import expect

from tests.dailies.factories import solve
from tests.factories import GroupFactory, MembershipFactory

WORD = "Featherstonehaugh"
# How many times the word is spread over more than one line.
BROKEN = """(word) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let found = 0;
  while (walker.nextNode()) {
    const text = walker.currentNode, at = text.data.indexOf(word), range = new Range();
    if (at < 0 || !text.parentElement.checkVisibility()) continue;
    range.setStart(text, at);
    range.setEnd(text, at + word.length);
    if (range.getClientRects().length > 1) found += 1;
  }
  return found;
}"""


@pytest.mark.looks
@pytest.mark.parametrize("width", [390, 1280])
def test_a_long_name_is_not_broken_beside_its_tags(phone, width):
    group = GroupFactory()
    member = MembershipFactory(group=group, player__name=f"Bo {WORD}", player__is_retired=True)
    page = phone(member.user, viewport={"width": width, "height": 844})
    for url in (group.url("players"), member.player.get_absolute_url()):
        page.goto(url)
        expect(page.locator("main .tag", has_text="Retired")).to_be_visible()
        assert page.evaluate(BROKEN, WORD) == 0


def test_a_first_name_and_its_figures_fit_a_small_phone(phone, group, member):
    solve(group, "Newcomer", 83, "pipes")
    page = phone(member.user, viewport={"width": 320, "height": 640})
    for url in (group.url("puzzle_all_time"), group.url("puzzle", "pipes")):
        page.goto(url)
        page.evaluate("document.fonts.ready")
        frame = page.locator(".frame", has_text="Newcomer")
        assert frame.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0
        assert page.evaluate(BROKEN, "Newcomer") == 0
