"""Chromium's own push service is out of reach, so a subscription to a stand-in takes its place."""

import json

from playwright.sync_api import expect

from groups.notices.models import Device
from tests.browser.steps import press
from tests.servers import wait_until
from tests.stand_ins import Phone, WebService

SUBSCRIBING = """(({ endpoint, ...keys }) => {
  const made = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe() {} };
  PushManager.prototype.getSubscription = async () => (localStorage.key_given ? made : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key_given = applicationServerKey;
    return made;
  };
})"""
SHOWN = """async () => {
  const registration = await navigator.serviceWorker.getRegistration("/notices/push/");
  return (await registration.getNotifications()).map((each) => [each.title, each.data]);
}"""


def test_turning_notices_on_and_being_shown_one(
    whole_browser, phone, member, settings, live_server
):
    page = phone(member.user, browser=whole_browser, permissions=["notifications"])
    with WebService() as service:
        settings.NOTICE_HOSTS, subscription = [service.origin], Phone(service).subscription
    page.add_init_script(f"{SUBSCRIBING}({json.dumps(subscription)})")
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.append(event))
    tools.send("ServiceWorker.enable")
    page.goto("/notices/")

    press(page, "Turn on notices")
    expect(page.get_by_text("Notices are on here")).to_be_visible()
    assert Device.objects.get().endpoint == subscription["endpoint"]
    assert len(page.evaluate("localStorage.key_given")) == 87
    assert (
        page.evaluate("navigator.serviceWorker.getRegistration('/g/club/').then(Boolean)") is False
    )

    notice = {
        "title": "Your move",
        "body": "",
        "path": "/g/club/",
        "icon": "/static/icons/icon.svg",
    }
    worker = registrations[-1]["registrations"][0]["registrationId"]
    push = {"origin": live_server.url, "registrationId": worker, "data": json.dumps(notice)}

    def shown_after_a_push():
        """A busy Chromium can lose one. A repeat takes the place of the last."""
        tools.send("ServiceWorker.deliverPushMessage", push)
        page.wait_for_timeout(500)
        return page.evaluate(SHOWN)

    assert wait_until(shown_after_a_push, "the notice") == [["Your move", "/g/club/"]]

    press(page, "Turn them off")
    expect(page.get_by_role("button", name="Turn on notices")).to_be_visible()


def test_a_browser_that_cannot_show_notices_is_told_why(phone, member):
    for lack, words in {
        "delete window.PushManager": "Add to Home Screen",
        "Object.defineProperty(window, 'isSecureContext', { value: false })": "starts with https",
        "Object.defineProperty(Notification, 'permission', { value: 'denied' })": "told to block",
    }.items():
        page = phone(member.user, user_agent="Mozilla/5.0 (iPhone)")
        page.add_init_script(lack)
        page.goto("/notices/")
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.get_by_role("button", name="Turn on notices")).to_be_hidden()
