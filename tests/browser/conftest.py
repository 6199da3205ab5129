from contextlib import closing

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.helpers import client_for
from tests.servers import find_chromium, wait_until

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


def launch(chromium, program):
    if not program:
        pytest.skip("Chromium was not found")
    return chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, find_chromium())


@pytest.fixture
def whole_browser(browser):
    """For notifications, which the headless shell always refuses."""
    with launch(browser.browser_type, find_chromium(is_whole=True)) as whole:
        yield whole


class Door:
    """In front of the live server. A poll that arrives as the tables are emptied can deadlock."""

    def __init__(self, application):
        self.application, self.is_open, self.inside = application, True, []

    def __call__(self, environ, start_response):
        self.inside.append(None)
        try:
            if not self.is_open:
                start_response("503 Service Unavailable", [])
                return []
            with closing(self.application(environ, start_response)) as response:
                return list(response)
        finally:
            self.inside.pop()


@pytest.fixture(scope="package")
def door(live_server):
    server = live_server.thread.httpd
    door = Door(server.get_app())
    server.set_app(door)
    yield door
    server.set_app(door.application)


@pytest.fixture
def phone(browser, live_server, door, transactional_db):
    """Opens a 390 px browser, signed in if given a user.

    The test fails if any page throws an error or breaks the Content-Security-Policy.
    """
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(user=None, *, site=live_server.url, browser=browser, **options):
        options = {"viewport": {"width": 390, "height": 844}, "has_touch": True, **options}
        context = browser.new_context(base_url=site, **options)
        contexts.append(context)
        if user:
            name = settings.SESSION_COOKIE_NAME
            session = client_for(user).cookies[name].value
            context.add_cookies([{"name": name, "value": session, "url": site}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(str(error)))
        return page

    door.is_open = True
    yield open_phone
    for context in contexts:
        context.close()
    door.is_open = False
    wait_until(lambda: not door.inside, "the last requests")
    assert faults == []
