import pytest
from playwright.sync_api import expect

from tests.browser.guess_steps import TYPING, expect_made, expect_typed, tap, tap_guesses
from tests.browser.puzzle_steps import SMALL_PHONE, give_up, result_of, start_daily, take_hint
from tests.browser.steps import press
from tests.dailies.play.playing import CRANE, MISSES, set_daily
from tests.factories import MembershipFactory

pytestmark = pytest.mark.looks


@pytest.fixture
def page(phone, group):
    set_daily(group, "five-letters", CRANE)
    return start_daily(phone, group, "five-letters")


def test_it_is_won_by_touch(page, group):
    tap_guesses(page, "react")

    expect(page.locator("#announced")).to_have_text(
        "R misplaced, E misplaced, A right, C misplaced, T absent."
    )
    for key, colour in {"r": "yellow", "a": "green", "t": "grey"}.items():
        expect(page.locator(f'[data-key="{key}"]')).to_have_attribute("data-mark", colour)
    assert not page.evaluate("document.activeElement.matches('button')")

    tap_guesses(page, "crane")

    assert result_of(page, group, "Solved in 2").figure == 2


def test_keys_pressed_before_the_answer_comes_are_not_lost(page, group):
    held = []
    page.route("**/moves/", lambda route: held.append(route), times=1)
    with page.expect_request("**/moves/"):
        page.keyboard.type("moist\nreact\ncra")
    expect(page.locator(TYPING)).to_have_text("MOIST")
    held[0].continue_()

    expect(page.locator(TYPING)).to_have_text("CRA")
    page.keyboard.type("ne\n")
    assert result_of(page, group, "Solved in 3").figure == 3


def test_a_refused_guess_stays_typed_through_a_reload(page):
    page.keyboard.type("cranx\n")
    expect(page.locator("#said")).to_have_text("CRANX is not in the word list.")
    page.reload()

    expect(page.locator(TYPING)).to_have_text("CRANX")
    tap(page, "Backspace", "Enter")
    expect(page.locator("#said")).to_have_text("A guess needs five letters.")
    expect_made(page, 0)


def test_a_refusal_shakes_and_a_win_flips_tile_by_tile_and_then_bounces(page, group):
    page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.moved = [];
            Element.prototype.animate = function (frames, options) {
                const what = this.matches("li") ? "row" : this.textContent;
                const isOurs = this.matches("li, .guess-tile");
                if (isOurs && !frames.scale) moved.push([what, options.delay]);
                return animate.call(this, frames, options);
            };
        }"""
    )
    page.keyboard.type("cran\ne\n")
    result_of(page, group, "Solved in 1")

    shake, *moved = page.evaluate("moved")
    assert shake[0] == "row"
    for wave in (moved[:5], moved[-5:]):
        letters, delays = zip(*wave, strict=True)
        assert "".join(letters) == "CRANE"
        assert [*delays] == sorted({*delays})
    assert len(moved) == 15


def test_running_out_shows_the_word(page, group):
    tap_guesses(page, *MISSES)

    assert result_of(page, group, "Out of guesses").outcome == "failed"
    expect(page.locator("#puzzle [data-answer]")).to_contain_text("CRANE")


def test_a_hint_stays_in_view_and_giving_up_shows_the_word(page, group):
    take_hint(page)
    expect_typed(page, "empty, hint: C", "empty")
    tap_guesses(page, "moist")
    tap(page, "b")
    expect_typed(page, "B, hint: C", "empty")
    give_up(page)

    assert result_of(page, group, "Given up").hints == 1
    expect(page.locator("#puzzle [data-answer]")).to_contain_text("CRANE")


def test_just_for_fun_the_rows_keep_coming_and_scroll_inside_the_board(phone, group):
    page = phone(MembershipFactory(group=group).user, **SMALL_PHONE)
    page.goto(group.url("play_for_fun", "five-letters", "easy"))
    press(page, "Start")
    expect(page.locator(TYPING)).to_be_visible()

    page.keyboard.type("cakes\nbakes\nlakes\nmakes\nrakes\ntakes\nwakes\nfakes\n")

    expect_made(page, 8)
    expect(page.locator(TYPING)).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#puzzle li").first).not_to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
