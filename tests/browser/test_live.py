import pytest
from playwright.sync_api import expect

from groups.nights.live.models import Tap
from groups.nights.live.services import TapInput
from groups.nights.models import Play
from tests.browser.live_steps import SYNC, amount, at, shows
from tests.browser.steps import follow, press
from tests.groups.nights.live.factories import score, send, start, totals
from tests.helpers import client_for

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_phones_share_a_sheet_while_one_loses_its_signal(phone, group, member, admin):
    sheet = start(group, "Mo Ada")
    mo, ada = at(phone, sheet, member), at(phone, sheet, admin)
    amount(ada, "Ada").fill("20+")
    press(mo, "Add to Mo")
    shows(ada, 1, 0)
    expect(amount(ada, "Ada")).to_be_focused()
    expect(amount(ada, "Ada")).to_have_value("20+")

    mo.context.set_offline(True)
    for button in ("Add to Mo", "Add to Mo", "Undo", "Undo", "Redo"):
        press(mo, button)
    amount(mo, "Ada").fill("2.5")
    press(mo, "Take from Ada")
    shows(mo, 2, "−2.5")
    expect(mo.locator("#signal")).to_contain_text("No connection. 6 taps are waiting")
    ada.keyboard.type("16\n")
    follow(mo, "Finish")
    expect(mo.locator("#signal")).to_contain_text("Finishing once every tap is sent")
    follow(ada, "Finish")
    expect(ada.locator("td.figure")).to_have_text(["36", "1"])

    mo.context.set_offline(False)
    expect(mo.locator("td.figure")).to_have_text(["33.5", "2"])
    press(ada, "Save the play")
    expect(ada.get_by_role("alert")).to_contain_text("The totals changed")
    press(ada, "Save the play")
    ada.wait_for_url("**/plays/**")
    press(mo, "Save the play")
    expect(mo.get_by_text("already been finished")).to_be_visible()
    assert [seat.score for seat in Play.objects.get().seat_list()] == [2, 33.5]


def test_taps_whose_answers_are_lost_survive_a_reload_and_count_once(phone, group, member):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = at(phone, sheet := start(group), member)
    page.route(SYNC, lose_the_answer)
    for button in ("Add to Ann", "Add to Ann", "Add to Bo", "Undo"):
        press(page, button)
    for _ in range(2):
        page.reload()
        expect(page.locator("#signal")).to_contain_text("4 taps are waiting")
        shows(page, 2, 0)
    assert Tap.objects.count() == 4
    page.goto(group.url("finish_sheet", sheet.public_id))
    expect(page.get_by_role("button", name="Save the play")).to_be_disabled()
    page.unroute_all(behavior="wait")
    follow(page, "Open their sheet")
    page.wait_for_function("() => !localStorage.length")
    shows(page, 2, 0)
    assert (totals(sheet), Tap.objects.count()) == ([2, 0], 4)


def test_a_request_that_hangs_is_owned_up_to(phone, group, member):
    page, held = at(phone, sheet := start(group), member), []
    page.route(SYNC, lambda route: held.append(route))
    press(page, "Add to Ann")
    expect(page.locator("#signal")).to_contain_text("1 tap is waiting")
    page.unroute_all()
    expect(page.locator("#signal")).to_be_hidden()
    assert totals(sheet) == [1, 0]


def test_a_refused_tap_is_reported_until_it_is_dealt_with(phone, group, member):
    change = score(sheet := start(group), 1, 5)
    page = at(phone, sheet, member)
    page.context.set_offline(True)
    press(page, "Undo")
    send(sheet, TapInput("first", "undo", target=change.key))
    page.context.set_offline(False)
    expect(page.locator("#refused li")).to_have_text(
        "Undo Bo +5, Round 1. That change had already been undone."
    )
    follow(page, "Home")
    follow(page, "Open their sheet")
    press(page, "Dismiss")
    expect(page.locator("#refused")).to_be_hidden()


def test_taps_wait_for_a_failing_site(phone, group, member, door):
    page = at(phone, sheet := start(group), member)
    door.is_open = False
    amount(page, "Ann").fill("12")
    follow(page, "Finish")
    expect(page.locator("#signal")).to_contain_text("not answering properly. 1 tap is waiting")
    door.is_open = True
    expect(page.get_by_text("Ann wins, with the highest total: 12.")).to_be_visible()
    assert totals(sheet) == [12, 0]


def test_taps_wait_for_somebody_who_was_signed_out(phone, group, member, live_server):
    page = at(phone, sheet := start(group), member)
    page.context.clear_cookies(name="sessionid")
    press(page, "Add to Ann")
    expect(page.locator("#signal")).to_contain_text("signed out")
    expect(page.locator("#signal")).to_contain_text("1 tap is waiting")
    session = client_for(member.user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    expect(page.locator("#signal")).to_be_hidden()
    assert totals(sheet) == [1, 0]


def test_a_game_brings_back_its_categories_and_a_tie_is_asked_about(phone, group, member):
    start(group, game="Wingspan", categories=["Birds", "Eggs"])
    page = phone(member.user)
    page.goto(group.url("home"))
    follow(page, "Score live")
    for chip in ("Wingspan", "Mo", "+ Guest"):
        press(page, chip)
    expect(page.get_by_label("Categories", exact=True)).to_have_value("Birds\nEggs")
    press(page, "Start the sheet")
    amount(page, "Mo").fill("12")
    press(page, "Type −")
    page.keyboard.type("2")
    amount(page, "Guest").fill("7")
    follow(page, "Next")
    amount(page, "Guest").fill("3x")
    follow(page, "Finish")
    expect(page.locator("#problem-1")).to_contain_text("not a number")
    amount(page, "Guest").fill("3")
    press(page, "Add to Guest")
    expect(page.locator("#grid tbody td")).to_have_text(["10", "10", "–", "10", "7", "3"])
    expect(page.locator(".place")).to_have_text(["1", "1"])
    follow(page, "Finish")
    page.get_by_label("Mo, on a tie-break").check()
    press(page, "Save the play")
    page.wait_for_url("**/plays/**")
    assert Play.objects.get().verdict() == "won by Mo"


@pytest.mark.parametrize(
    ("chosen", "game"), [("Round by round", "Wingspan"), ("In categories", "Azul")]
)
def test_picking_a_game_does_not_overrule_the_start_form(phone, group, member, chosen, game):
    start(group, game="Wingspan", categories=["Birds", "Eggs"])
    start(group, game="Azul")
    page = phone(member.user)
    page.goto(group.url("start_sheet"))
    for chip in ("Lowest wins", chosen):
        page.get_by_label(chip).click()
    for chip in ("Wingspan", game):
        page.get_by_label("Game", exact=True).fill(chip)
    expect(page.get_by_label(chosen)).to_be_checked()
    expect(page.get_by_label("Lowest wins")).to_be_checked()


def test_a_half_entered_start_form_survives_a_reload(phone, group, member):
    start(group, game="Wingspan", categories=["Birds", "Eggs"])
    page = phone(member.user)
    page.goto(group.url("start_sheet"))
    for chip in ("Wingspan", "Mo", "Ann"):
        press(page, chip)
    page.get_by_label("Round by round").click()
    page.reload()
    press(page, "Bo")
    press(page, "Start the sheet")
    expect(page.locator(".who")).to_have_text(["Mo", "Ann", "Bo"])
    expect(page.locator("#lines .chip")).to_have_text(["Round 1"])


def test_a_sheet_works_with_no_script(phone, group, member):
    score(sheet := start(group), 1, 4)
    page = at(phone, sheet, member, java_script_enabled=False)
    follow(page, "Next round")
    amount(page, "Ann").fill("3+4")
    amount(page, "Ann").press("Enter")
    shows(page, 7, 4)
    for button, figures in [("Take from Bo", (7, 3)), ("Undo", (7, 4)), ("Redo", (7, 3))]:
        press(page, button)
        shows(page, *figures)
    expect(page.locator("#grid tbody td")).to_have_text(["7", "–", "7", "3", "4", "−1"])


def test_the_focus_passes_between_undo_and_redo_and_an_error_ends_with_its_cause(
    phone, group, member
):
    page = at(phone, start(group, "Mo Ada"), member)
    amount(page, "Mo").fill("abc")
    amount(page, "Mo").press("Enter")
    expect(page.locator("#problem-0")).to_contain_text("not a number")
    amount(page, "Mo").fill("3")
    expect(page.locator("#problem-0")).to_be_empty()
    amount(page, "Mo").press("Enter")

    undo, redo = (page.get_by_role("button", name=name) for name in ("Undo", "Redo"))
    undo.press("Enter")
    expect(redo).to_be_focused()
    redo.press("Enter")
    expect(undo).to_be_focused()
