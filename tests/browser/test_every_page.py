import pytest
from axe_playwright_python.sync_playwright import Axe

from groups.models import Role
from tests.helpers import client_for
from tests.routes import make_world, pages_of

SITE_PAGES = ["/", "/accounts/login/", "/accounts/signup/", "/accounts/password/reset/", "/none/"]


def faults_on(page, url):
    page.goto(url)
    found = [
        f"{violation['id']}: {violation['nodes'][0]['html'][:120]}"
        for violation in Axe().run(page).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("wider than the phone")
    return [f"{url} {fault}" for fault in found]


@pytest.mark.looks
def test_every_page_fits_a_phone_and_passes_axe(phone):
    world = make_world()
    owner = world.members[Role.OWNER].user
    client = client_for(owner)
    urls = [
        url
        for url in ["/", "/start/", "/account/", *pages_of(world).values()]
        if client.get(url).getvalue().lstrip().startswith(b"<!doctype")
    ]
    signed_in, anonymous = phone(owner), phone(color_scheme="dark")

    faults = [fault for url in urls for fault in faults_on(signed_in, url)]
    for url in [*SITE_PAGES, world.invite.get_absolute_url()]:
        faults += faults_on(anonymous, url)

    assert faults == []
