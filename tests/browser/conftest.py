import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.helpers import client_for
from tests.servers import find_chromium

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("Chromium was not found")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@pytest.fixture
def phone(browser, live_server):
    """Opens a 390 px browser, signed in if given a user.

    The test fails if any page throws an error or breaks the Content-Security-Policy.
    """
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(user=None, *, site=live_server.url, **options):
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

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []
