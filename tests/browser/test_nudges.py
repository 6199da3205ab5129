"""Open pages against `serve`. Their polls are stopped, so that none can stand in for a nudge."""

import pytest
from playwright.sync_api import expect

from groups.access.actors import OPERATOR
from groups.models import Player
from groups.nights.live.models import Tap
from groups.services.merges import PlayerMerging
from tests.browser.live_steps import at, shows
from tests.browser.steps import follow
from tests.dailies.factories import solve
from tests.groups.nights.live.factories import score, start
from tests.processes import server, serving
from tests.servers import free_port, wait_until

pytestmark = pytest.mark.serves

# Every poll is a timer of two seconds or more. A sheet's `sync` only retries a request that failed,
# and `connect` only replaces a stream that has broken.
NO_POLLS = """
const usual = window.setTimeout;
const isRetry = ({ name }) => ["sync", "connect"].includes(name);
window.setTimeout = (work, ms = 0) => (ms > 1000 && !isRetry(work) ? 0 : usual(work, ms));
"""


@pytest.fixture
def live_page(phone):
    def open_page(site, membership, path):
        page = phone(membership.user, site=site)
        page.add_init_script(NO_POLLS)
        page.goto(path)
        expect(page.locator("body[data-live]")).to_be_attached()
        return page

    return open_page


def show_tab(page, *, is_hidden):
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def all_answer(page):
    """An answer may be late. The page's poll would then ask again."""
    page.reload()
    expect(page.get_by_role("heading", name="Finish Azul")).to_be_visible()
    return not page.get_by_text("has not been heard from").count()


def test_two_phones_on_a_sheet(live_page, group, member, admin):
    sheet = start(group, "Ann Bo")
    with serving() as site:
        mine, theirs = (live_page(site, each, sheet.get_absolute_url()) for each in (member, admin))
        for _ in range(3):
            mine.get_by_role("button", name="Add to Ann").click()
        wait_until(lambda: Tap.objects.count() == 3, "the taps to be counted")
        shows(theirs, 3, 0)

        show_tab(theirs, is_hidden=True)
        expect(theirs.locator("body[data-live]")).to_have_count(0)
        score(sheet, 1, 7)
        shows(mine, 3, 7)
        shows(theirs, 3, 0)
        show_tab(theirs, is_hidden=False)
        shows(theirs, 3, 7)

        ann, bo = (Player.objects.get(name=name) for name in ("Ann", "Bo"))
        PlayerMerging().merge(bo, ann, by=OPERATOR)
        expect(theirs.get_by_text("Bo has been merged into Ann, who is also here")).to_be_visible()

        # Silent for longer than a polling phone would be, but it answers the roll call.
        theirs.wait_for_timeout(6500)
        follow(mine, "Finish")
        expect(mine.get_by_role("heading", name="Finish Azul")).to_be_visible()
        wait_until(lambda: all_answer(mine), "an answer to the roll call")


def test_the_board_moves_as_results_come_in(live_page, group, member):
    with serving("--workers", 1) as site:
        page = live_page(site, member, group.url("puzzle_today"))
        for name in ("Ann", "Bo", "Cy"):
            solve(group, name, 3)
        expect(page.locator("#board")).to_contain_text("Cy")


def test_a_change_made_while_the_server_was_down_is_shown(phone, group, member):
    sheet, port = start(group, "Ann Bo"), free_port()
    with server(port, "--workers", 1):
        page = at(phone, sheet, member, site=f"http://127.0.0.1:{port}")
        expect(page.locator("body[data-live]")).to_be_attached()
    expect(page.locator("#signal")).to_contain_text("No connection")
    page.get_by_role("button", name="Add to Ann").click()
    score(sheet, 1, 7)
    with server(port, "--workers", 1):
        shows(page, 1, 7)
        expect(page.locator("body[data-live]")).to_be_attached()
