"""What a phone shows while the database is busy."""

import pytest
from playwright.sync_api import expect

from config import outages
from dailies.catalogue import PUZZLES
from dailies.models.rules import ALWAYS
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.nights.models import Game
from tests.browser.live_steps import at
from tests.browser.steps import press
from tests.groups.nights.live.factories import start, totals
from tests.outages import lock_held

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(outages, "WAIT_SECONDS", 0)


def test_a_tap_waits_on_the_phone_and_then_counts_once(phone, group, member):
    page = at(phone, sheet := start(group), member)
    with lock_held():
        press(page, "Add to Ann")
        expect(page.locator("#signal")).to_contain_text("The site is busy. 1 tap is waiting")
    expect(page.locator("#signal")).not_to_contain_text("waiting")
    assert totals(sheet) == [1, 0]


def test_a_form_is_sent_again_from_the_busy_page_and_then_forgotten(phone, group, admin):
    page = phone(admin.user)
    page.goto(group.url("add_game"))
    page.get_by_label("Name").fill("Azul")
    with lock_held():
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="The site is busy")).to_be_visible()
    assert "Azul" in page.evaluate("JSON.stringify(localStorage)")
    press(page, "Send it again")
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Azul')")
    assert Game.objects.get().name == "Azul"


def test_a_paste_on_the_board_stays_in_its_box(phone, group, member):
    set_line_up(group, ["wordle"], since=ALWAYS, by=OPERATOR)
    share = f"Wordle {(group.today() - PUZZLES['wordle'].anchor.date).days} 3/6"
    page = phone(member.user)
    page.goto(group.url("puzzle_today"))
    box = page.get_by_label("Paste your results")
    box.fill(share)
    with lock_held():
        press(page, "Add")
        expect(page.get_by_text("The site is busy")).to_be_visible()
    expect(box).to_have_value(share)
    press(page, "Add")
    expect(box).to_have_value("")
