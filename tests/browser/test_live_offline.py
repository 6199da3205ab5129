import pytest
from playwright.sync_api import Error, expect

from groups.nights.live.models import Sheet
from tests.browser.live_steps import at, shows
from tests.browser.steps import follow, press
from tests.groups.nights.live.factories import arrive, finish, score, start, totals
from tests.helpers import client_for

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.looks]

HAS_COPY = """async () => {
  const worker = (await navigator.serviceWorker.getRegistration())?.active;
  return worker?.state === "activated" && Boolean(await caches.match(location.pathname));
}"""


def until(page, script):
    for _ in range(300):
        if page.evaluate(script):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"Never true: {script}")


def kept(phone, sheet, member):
    page = at(phone, sheet, member)
    until(page, HAS_COPY)
    return page


def has_no_copy(page, sheet):
    until(page, "async () => !(await caches.keys()).length")
    page.context.set_offline(True)
    with pytest.raises(Error, match="net::ERR"):
        page.goto(sheet.get_absolute_url())


def test_a_sheet_reloads_with_no_signal_and_loses_no_tap(phone, group, member):
    page = kept(phone, sheet := start(group, "Ann </script>Bo"), member)
    press(page, "Add to Ann")
    page.wait_for_function("() => !localStorage.length")
    page.context.set_offline(True)
    follow(page, "Next round")
    press(page, "Add to Ann")
    page.locator("#timer").click()
    for waiting in (2, 3):
        assert "default-src" in page.reload().headers["content-security-policy"]
        expect(page.locator("#signal")).to_contain_text(f"No connection. {waiting} taps are")
        shows(page, waiting, 0)
        expect(page.locator("#lines [aria-current]")).to_have_text("Round 2")
        expect(page.locator("#timer")).to_contain_text("Resume")
        press(page, "Add to Ann")
    page.context.set_offline(False)
    expect(page.locator("#signal")).to_be_hidden()
    assert (totals(sheet), Sheet.objects.get().timer.since) == ([4, 0], None)


def test_with_a_signal_the_page_is_the_sites_own(phone, group, member):
    page = kept(phone, sheet := start(group), member)
    page.goto(group.url("home"))
    arrive(sheet, "Cy")
    assert "Amount for Cy" in page.goto(sheet.get_absolute_url()).text()


def test_signing_out_drops_the_copy(phone, group, member):
    page = kept(phone, sheet := start(group), member)
    page.goto("/accounts/logout/")
    press(page, "Sign out")
    has_no_copy(page, sheet)


def test_another_account_never_gets_the_copy(phone, group, member, admin, live_server):
    page = kept(phone, sheet := start(group), member)
    session = client_for(admin.user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(group.url("home"))
    has_no_copy(page, sheet)


def test_a_sheet_that_has_ended_is_not_kept(phone, group, member):
    score(sheet := start(group), 0, 1)
    page = kept(phone, sheet, member)
    finish(sheet)
    has_no_copy(page, sheet)
