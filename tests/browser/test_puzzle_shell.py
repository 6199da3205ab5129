"""What all the puzzles share: a lost signal, a reload, a second phone, a restart and midnight."""

import pytest
from playwright.sync_api import expect

from dailies.play.models import Attempt
from tests.browser import looks
from tests.browser.guess_steps import TYPING
from tests.browser.puzzle_steps import (
    SMALL_PHONE,
    give_up,
    middle_of,
    press_once,
    result_of,
    start_daily,
    take_hint,
)
from tests.browser.steps import follow, press
from tests.dailies.factories import utc
from tests.dailies.play.playing import CRANE, set_daily
from tests.processes import server
from tests.servers import free_port, wait_until

MADE = "#puzzle li:has([data-mark])"
# So that two taps are a double tap however busy the machine is.
ALL_AT_ONCE = 'Object.defineProperty(Event.prototype, "timeStamp", { get: () => 0 })'


@pytest.fixture
def crane(group):
    set_daily(group, "five-letters", CRANE)


def tap_cell(page, cell):
    page.touchscreen.tap(*middle_of(page, cell))


def test_a_guess_made_with_no_signal_goes_when_it_is_back(phone, group, crane):
    page = start_daily(phone, group, "five-letters")
    page.context.set_offline(True)
    page.keyboard.type("crane\n")
    expect(page.locator("#said")).to_contain_text("No signal. Nothing is lost")
    page.context.set_offline(False)
    assert result_of(page, group, "Solved in 1 guess").figure == 1


def test_a_guess_whose_answer_is_lost_counts_once_after_a_reload(phone, group, crane):
    page = start_daily(phone, group, "five-letters")
    page.route("**/moves/", lambda route: (route.fetch(), route.abort()))
    page.keyboard.type("moist\n")
    expect(page.locator("#said")).to_contain_text("No signal")
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.go_back()

    expect(page.locator(MADE)).to_have_count(1)
    expect(page.locator(TYPING)).to_have_text("")
    page.keyboard.type("crane\n")
    assert result_of(page, group, "Solved in 2").figure == 2


def test_a_timed_puzzle_goes_on_with_no_signal_and_keeps_it_through_a_reload(phone, group):
    clues = set_daily(group, "pipes").clues["grid"]
    page = start_daily(phone, group, "pipes")
    page.route("**/moves/", lambda route: route.abort())
    for cell in [(0, 0), (0, 6), (6, 0), (6, 6)]:
        tap_cell(page, cell)
    press(page, "Undo")
    page.reload()
    expect(page.locator("#said")).to_contain_text("No signal")
    page.unroute_all()

    wait_until(lambda: page.wait_for_timeout(50) or Attempt.objects.get().version == 3, "the moves")
    grid = Attempt.objects.get().progress["grid"]
    turned = [(r, c) for r in range(7) for c in range(7) if grid[r][c] != clues[r][c]]
    assert turned == [(0, 0), (0, 6), (6, 0)]


def test_a_hint_with_no_signal_does_not_hold_up_a_race(phone, group):
    set_daily(group, "pipes")
    page = start_daily(phone, group, "pipes")
    page.context.set_offline(True)
    take_hint(page)
    expect(page.locator("#said")).to_contain_text("A hint needs the site")
    tap_cell(page, (0, 0))
    page.context.set_offline(False)

    wait_until(lambda: page.wait_for_timeout(50) or Attempt.objects.get().version == 2, "the move")
    assert Attempt.objects.get().hints == 0


def test_a_double_tap_on_start_presses_nothing_beneath_it(phone, group, member, crane):
    page = phone(member.user, **SMALL_PHONE)
    page.add_init_script(ALL_AT_ONCE)
    page.goto(group.url("play_puzzle", "five-letters"))
    expect(page.get_by_role("button", name="Start")).to_be_enabled()
    page.touchscreen.tap(250, 634)
    expect(page.get_by_role("button", name="Give up")).to_be_visible()
    page.touchscreen.tap(250, 634)
    page.keyboard.type("moist\n")
    expect(page.locator(MADE)).to_have_count(1)

    page.touchscreen.tap(290, 634)
    expect(page.get_by_role("dialog")).to_contain_text("Give up?")


@pytest.mark.serves
def test_a_second_phone_and_a_restart(phone, group, member, crane):
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    with server(port, "--workers", 1):
        page = start_daily(phone, group, "five-letters", member=member, site=site)
        other = phone(member.user, site=site)
        other.goto(group.url("play_puzzle", "five-letters"))
        expect(other.locator("body[data-live]")).to_be_attached()
        page.keyboard.type("moist\n")
        expect(other.locator(MADE)).to_have_count(1, timeout=10_000)  # sooner than it would poll
    page.keyboard.type("crane\n")
    expect(page.locator("#said")).to_contain_text("Nothing is lost")
    with server(port, "--workers", 1):
        assert result_of(page, group, "Solved in 2").figure == 2
        expect(other.locator("#finish")).to_contain_text("Solved in 2")


def test_midnight_is_warned_of_and_makes_a_catch_up(phone, group, time_machine):
    time_machine.move_to(utc("2026-03-10T23:57"))
    set_daily(group, "five-letters", CRANE)
    page = start_daily(phone, group, "five-letters")
    expect(page.locator("#closing")).to_contain_text("The day closes in 2:")

    time_machine.move_to(utc("2026-03-11T00:01"))
    page.reload()
    expect(page.locator("#closing")).to_have_text("Day closed: now a catch-up")
    page.keyboard.type("crane\n")
    result = result_of(page, group, "Solved in 1")
    assert (str(result.date), result.mode) == ("2026-03-10", "catch-up")


def test_the_warning_of_midnight_leaves_a_hint_on_the_screen(phone, group, time_machine):
    time_machine.move_to(utc("2026-03-10T23:50"))
    set_daily(group, "five-letters", CRANE)
    page = start_daily(phone, group, "five-letters")
    take_hint(page)
    hint = page.locator("#said").inner_text()

    time_machine.move_to(utc("2026-03-10T23:56"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#closing")).to_contain_text("The day closes in")
    expect(page.locator("#said")).to_have_text(hint)
    expect(page.locator("#announced")).to_contain_text("is a catch-up, and earns no points")


def test_practice_pauses_with_the_board_hidden_and_leads_to_another(phone, group, member):
    page = phone(member.user, **SMALL_PHONE)
    page.goto(group.url("puzzle_modes"))
    follow(page, "Pipes: Practice, easy")
    press_once(page, "Start")
    press(page, "Pause")
    expect(page.locator("#puzzle")).to_be_hidden()
    page.reload()
    press_once(page, "Carry on")
    take_hint(page)
    give_up(page)
    assert result_of(page, group, "Given up").mode == "practice"
    page.reload()
    follow(page, "Another board")
    expect(page.get_by_role("button", name="Start")).to_be_enabled()


@pytest.mark.looks
def test_playing_and_the_finish_pass_axe(phone, group, crane):
    page = start_daily(phone, group, "five-letters", reduced_motion="reduce")
    page.keyboard.type("react\n")
    expect(page.locator(MADE)).to_have_count(1)
    faults = looks.violations(page) + looks.overflows(page)
    page.keyboard.type("crane\n")
    result_of(page, group, "Solved in 2")
    assert faults + looks.violations(page) + looks.overflows(page) + looks.too_small(page) == []
