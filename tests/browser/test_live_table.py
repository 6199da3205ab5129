import pytest
from playwright.sync_api import expect

from groups.nights.models import Play
from tests.browser.live_steps import amount, at, shows
from tests.browser.steps import follow, press
from tests.factories import PlayerFactory
from tests.groups.nights.live.factories import saved, score, start

pytestmark = pytest.mark.django_db(transaction=True)


def tap_team(page, name, times):
    for _ in range(times):
        page.get_by_role("button", name=f"Team of {name}:").click()


def test_teams_are_tapped_and_anybody_can_be_picked_when_recording(phone, group, member):
    for number in range(14):
        PlayerFactory(group=group, name=f"Pat {number:02}")
    page = phone(member.user)
    page.goto(group.url("record_play"))
    page.get_by_label("Game", exact=True).fill("Tichu")
    for chip in ("Mo", "Pat 00", "All 15 players", "Pat 13"):
        press(page, chip)
    page.get_by_label("Teams", exact=True).check()
    for name, times in [("Mo", 1), ("Pat 00", 2), ("Pat 13", 1)]:
        tap_team(page, name, times)
    page.reload()
    expect(page.locator(".seat-side:visible")).to_have_text(["Red", "Blue", "Red"])
    page.get_by_label("Score: Mo").fill("9")
    page.get_by_label("Score: Pat 00").fill("4")
    expect(page.locator("#winner")).to_contain_text("Mo and Pat 13 win")


def test_a_team_sheet_from_start_to_finish_on_two_phones(phone, group, member, admin):
    mo, ada = phone(member.user), phone(admin.user)
    mo.goto(group.url("start_sheet"))
    mo.get_by_label("Game", exact=True).fill("Tichu")
    for chip in ("Mo", "+ Guest", "Ada"):
        press(mo, chip)
    mo.get_by_label("Teams", exact=True).check()
    for name, times in [("Mo", 1), ("Guest", 1), ("Ada", 2)]:
        tap_team(mo, name, times)
    press(mo, "Start the sheet")
    ada.goto(mo.url)
    amount(mo, "Mo and Guest").fill("5")
    mo.keyboard.press("Enter")
    expect(amount(mo, "Ada")).to_be_focused()
    mo.get_by_text("Who starts?").click()
    press(mo, "Ada")
    expect(ada.locator("#starter summary")).to_have_text("Ada starts")
    ada.locator("#timer").click()
    expect(mo.locator("#timer")).to_contain_text("Resume")

    amount(ada, "Ada").fill("7")
    amount(ada, "Ada").blur()
    follow(mo, "Somebody arrived or left")
    mo.get_by_label("Blue").check()
    mo.get_by_label("Someone else").fill("Cy")
    mo.keyboard.press("Enter")
    expect(amount(ada, "Ada and Cy")).to_have_value("7")
    press(ada, "Add to Ada and Cy")
    shows(mo, 5, 7)
    follow(mo, "Finish")
    expect(mo.get_by_text("Ada and Cy win, with the highest total: 7.")).to_be_visible()
    mo.get_by_label("Minutes").fill("45")
    press(mo, "Save the play")
    mo.wait_for_url("**/plays/**")
    play = Play.objects.get()
    assert saved(play) == [("Mo", 5, 2), ("Guest", 5, 2), ("Ada", 7, 1), ("Cy", 7, 1)]
    assert (play.minutes, [s.name for s in play.seat_list() if s.started]) == (45, ["Ada"])


def test_the_phone_places_teams_and_leavers_as_the_server_does(phone, group, member):
    score(sheet := start(group, "Ann:Red Bo:Red Cy Di", summed=True), 3, 9)
    page = at(phone, sheet, member)
    follow(page, "Somebody arrived or left")
    press(page, "Left early: Di")
    page.context.set_offline(True)
    for name in ("Ann", "Bo", "Cy"):
        press(page, f"Add to {name}")
    expect(page.locator(".place")).to_have_text(["1", "1", "2", "3"])
    expect(page.locator(".team-total")).to_have_text(["2", "2"])
