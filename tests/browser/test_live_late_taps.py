import datetime as dt
import json

import pytest
from playwright.sync_api import expect

from groups.access.actors import OPERATOR
from groups.models import Flag
from groups.nights.live import presence
from groups.nights.live.services import abandon_sheet
from groups.nights.models import Play
from tests.browser.live_steps import amount, at, shows
from tests.browser.steps import follow, press
from tests.groups.nights.live.factories import finish, score, start, totals

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_finisher_is_warned_and_the_late_phone_has_the_play_corrected(
    phone, group, member, admin
):
    sheet = start(group, "Mo Ada")
    mo, ada = at(phone, sheet, member), at(phone, sheet, admin)
    press(ada, "Add to Ada")
    shows(mo, 0, 1)
    mo.context.set_offline(True)
    amount(mo, "Mo").fill("9")
    press(mo, "Add to Mo")
    follow(ada, "Finish")
    expect(ada.locator("#out-of-touch")).to_contain_text("Mo’s phone has not been heard from since")
    press(ada, "Save the play")
    ada.wait_for_url("**/plays/**")

    mo.context.set_offline(False)
    expect(mo.get_by_text("Mo would win, instead of Ada.")).to_be_visible()
    press(mo, "Ask an admin to correct it")
    ada.reload()
    expect(ada.get_by_text("They take Mo from 0 to 9.")).to_be_visible()
    follow(ada, "See what it would change")
    press(ada, "Correct the play")
    ada.wait_for_url("**/plays/**")
    assert Play.objects.get().verdict() == "won by Mo"
    assert Flag.objects.get().settled_at
    assert mo.evaluate("localStorage.length") == 0


def test_a_phone_that_closes_the_sheet_is_not_waited_for(phone, group, member, admin, monkeypatch):
    monkeypatch.setattr(presence, "SILENCE", dt.timedelta(0))
    score(sheet := start(group), 0, 1)
    mo, ada = at(phone, sheet, member), phone(admin.user)
    ada.goto(group.url("finish_sheet", sheet.public_id))
    expect(ada.locator("#out-of-touch")).to_be_visible()
    follow(mo, "Home")
    expect(ada.locator("#out-of-touch")).to_be_hidden()


def test_amounts_typed_as_another_phone_ends_the_sheet_are_not_dropped(phone, group, member):
    page = at(phone, sheet := start(group), member)
    amount(page, "Ann").fill("3x")
    amount(page, "Bo").fill("12")
    abandon_sheet(sheet, by=OPERATOR)
    press(page, "Bring the sheet back, with these taps")
    expect(page.locator("#refused li")).to_have_text("Ann. “3x” is not a number.")
    assert totals(sheet) == [0, 12]


def test_taps_left_on_a_phone_by_the_first_release_can_correct_the_play(phone, group, admin):
    score(sheet := start(group), 0, 5)
    finish(sheet)
    page, address = phone(admin.user), sheet.get_absolute_url()
    page.goto(group.url("home"))
    tap = {"kind": "score", "seat": 1, "line": 1, "words": "Bo", "sheet": address}
    for each in (
        {
            **tap,
            "key": "a",
            "order": 1,
            "amount": "1.234",
            "refused": "The sheet had been finished.",
        },
        {**tap, "key": "b", "order": 2, "amount": "3.766"},
    ):
        item = [f"tap:{address}{each['key']}", json.dumps(each)]
        page.evaluate("(item) => localStorage.setItem(...item)", item)
    page.goto(address)
    page.get_by_label("Bo, on a tie-break").check()
    press(page, "Correct the play")
    page.wait_for_url("**/plays/**")
    assert [(seat.score, seat.place) for seat in Play.objects.get().seat_list()] == [(5, 2), (5, 1)]
