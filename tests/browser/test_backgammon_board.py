"""Gestures on the backgammon board. The opponent is a person, so no computer is needed."""

import re

import pytest
from playwright.sync_api import expect

from backgammon.engine.position import Position
from backgammon.play import queries
from tests.backgammon.play.factories import rearranged, resigned, send, step, under_way
from tests.browser import looks
from tests.browser.backgammon_steps import (
    at_board,
    drag,
    from_menu,
    holds,
    middle,
    opened,
    pick_up,
    place,
    play_turn,
    reload_in_mid_turn,
    tap,
)
from tests.browser.puzzle_steps import flick
from tests.factories import MembershipFactory

pytestmark = pytest.mark.looks


@pytest.fixture
def game(phone, member, admin):
    return opened(member, admin, clock="live", length=5)


def last_play(game):
    plays = [event for event in queries.afresh(game).events if event["kind"] == "play"]
    return [(move["start"], move["end"]) for move in plays[-1]["moves"]]


def test_tapping_swapping_and_undoing(phone, game, member):
    page = at_board(phone, game, member)
    place(page, 8).tap()
    holds(page, 5, "1 of yours")
    expect(page.locator("#seat-0 .pips")).to_have_text("164")
    expect(page.get_by_role("button", name="Done")).to_be_disabled()
    reload_in_mid_turn(page, game, [(8, 5)])
    holds(page, 5, "1 of yours")

    tap(page, "Undo")
    page.locator("#dice").tap()
    place(page, 6).tap()
    place(page, 8).tap()
    holds(page, 5, "2 of yours")
    tap(page, "Done")
    expect(page.locator("#prompt")).to_have_text("Ada to roll.")
    assert last_play(game) == [(6, 5), (8, 5)]


def test_a_drag_lights_its_landings_and_outlasts_news(phone, game, member):
    page = at_board(phone, game, member)
    pick_up(page, 24, 20)
    expect(page.locator(".landings > *")).to_have_text(["3", "1", "4"])
    send(game, 1, "say", phrase="hello")
    expect(page.locator("#announced")).to_contain_text("Ada says: Hello")
    expect(page.locator(".carried")).to_have_count(1)
    page.mouse.up()
    holds(page, 20, "1 of yours")
    expect(page.get_by_role("button", name="Done")).to_be_enabled()
    tap(page, "Undo")
    holds(page, 24, "2 of yours")


def test_a_checker_that_is_put_back_stays_but_a_tap_that_slips_moves_it(phone, game, member):
    page = at_board(phone, game, member)
    pick_up(page, 8, 5)
    page.mouse.move(*middle(place(page, 8)))
    page.mouse.up()
    x, y = middle(place(page, 6))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 15, y)
    page.mouse.up()
    holds(page, 6, "4 of yours")
    holds(page, 8, "3 of yours")


def test_the_checkers_look_as_a_fresh_page_draws_them_whatever_was_done(phone, game, member):
    def drawn():
        return page.locator(".checker").evaluate_all(
            """(all) => all.map(({ classList, dataset, style }) =>
                [[...classList].sort(), dataset.count, style.translate].join()
            ).sort()"""
        )

    page = at_board(phone, game, member)
    place(page, 13).tap()
    tap(page, "Undo")
    page.set_viewport_size({"width": 844, "height": 390})
    drag(page, 13, 7)  # blocked, so it goes back
    drag(page, 24, 23)
    expect(page.locator("#seat-0 .pips")).to_have_text("166")
    after_playing = drawn()
    assert sum("movable" in each for each in after_playing) == 5

    reload_in_mid_turn(page, game, [(24, 23)])
    expect(page.locator("#seat-0 .pips")).to_have_text("166")
    assert drawn() == after_playing


def test_the_tap_after_a_flick_is_not_lost(phone, game, member):
    page = at_board(phone, game, member)
    flick(page, middle(place(page, 8)), middle(place(page, 4)))
    holds(page, 4, "1 of yours")
    page.get_by_role("button", name="Undo").tap()
    holds(page, 8, "3 of yours")


def test_a_move_made_with_no_signal_outlasts_the_page(phone, game, member):
    page = at_board(phone, game, member)
    page.context.set_offline(True)
    place(page, 8).tap()
    place(page, 6).tap()
    tap(page, "Done")
    expect(page.locator("#warning")).to_contain_text("No signal.")
    board = page.url
    page.goto("about:blank")
    page.context.set_offline(False)

    page.goto(board)

    expect(page.locator("#seat-1")).to_have_attribute("aria-current", "true")
    holds(page, 5, "2 of yours")
    assert last_play(game) == [(8, 5), (6, 5)]
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "unsent" in key]


def test_table_talk_covers_no_name_or_clock(phone, game, member):
    page = at_board(phone, game, member)
    tap(page, "Say something")
    tap(page, "Good luck")
    expect(page.locator("#seat-0 .speech")).to_have_text("Good luck")
    page.locator("#seat-1 .speech").evaluate("(bubble) => bubble.append('Well played')")
    for width, height in [(390, 844), (844, 390), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(
            """() => {
                const boxes = (selector) =>
                    [...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect());
                return boxes(".speech").every((bubble) => boxes(".who, .counts").every(
                    (words) => bubble.bottom <= words.top || bubble.top >= words.bottom
                ));
            }"""
        )


def test_a_refused_move_says_why(phone, game, member):
    page = at_board(phone, game, member)
    drag(page, 13, 7)
    expect(page.locator("#warning")).to_have_text("That is 6 away, and you have 3 and 1 to play.")
    place(page, 12).tap()
    expect(page.locator("#warning")).to_contain_text("one of your own checkers")
    holds(page, 13, "5 of yours")
    place(page, 13).tap()
    expect(page.locator("#warning")).to_be_empty()


def test_a_turn_by_keyboard(phone, game, member):
    page = at_board(phone, game, member, viewport={"width": 1280, "height": 800}, has_touch=False)
    for key in ("ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(place(page, 8)).to_be_focused()
    expect(place(page, 8)).to_have_accessible_name(
        "Point 8: 3 of yours. Can move to 5 or to 7 or to 4"
    )
    page.keyboard.press("1")
    expect(page.locator("#announced")).to_have_text("From 8 to 7. Left to play: 3.")
    for key in ("u", "Enter", "p"):
        page.keyboard.press(key)
    expect(page.locator("#announced")).to_contain_text(
        "Mo: 2 on 24, 5 on 13, 2 on 8, 5 on 6, 1 on 5. 164 pips"
    )
    for key in ("ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#announced")).to_contain_text("You moved 8 to 5 and 6 to 5.")
    expect(page.locator("#dice")).to_be_focused()


def test_enter_ends_the_turn_whatever_the_mouse_has_pressed(phone, game, member):
    page = at_board(phone, game, member, viewport={"width": 1280, "height": 800}, has_touch=False)
    place(page, 8).click()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Menu").click()
    page.keyboard.press("Escape")
    place(page, 8).click()
    place(page, 6).click()
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Ada to roll.")
    assert last_play(game) == [(8, 5), (6, 5)]


@pytest.mark.parametrize(("lines", "is_shown"), [(1, True), (2, False)])
def test_the_recap_is_whole_or_out_of_sight(phone, game, member, lines, is_shown):
    page = at_board(phone, game, member)
    expect(page.locator("[data-movable]").first).to_be_attached()
    prompt, recap = page.locator("#prompt"), page.locator("#recap")
    page.locator(".narration").evaluate(
        """(narration, lines) => {
            const copy = narration.cloneNode(true);  // which the game will not write in
            copy.querySelector("#recap").innerHTML = "One<br>Two";
            copy.querySelector("#prompt").innerHTML = "Line<br>".repeat(lines);
            narration.before(copy);
        }""",
        lines,
    )
    expect(prompt.first).to_be_in_viewport(ratio=1)
    if is_shown:
        expect(recap.first).to_be_in_viewport(ratio=1)
        assert recap.first.bounding_box()["y"] < prompt.first.bounding_box()["y"]
    else:
        expect(recap.first).not_to_be_in_viewport(ratio=0.01)


def test_plays_make_themselves_only_as_the_settings_allow(phone, game, member):
    rearranged(game, position=Position.of({6: 10}, {6: 15}), dice=(6, 5))
    page = at_board(phone, game, member)
    expect(page.locator("#prompt")).to_have_text("Ada to roll.")
    from_menu(page)
    page.get_by_label("Make forced plays").uncheck()
    page.get_by_label("Home board on the left").check()

    rearranged(game, position=Position.of({6: 5, 2: 5}, {6: 15}), dice=(6, 6), turn=0)
    page.reload()
    expect(page.locator("[data-movable]")).to_have_count(1)
    assert middle(place(page, 1))[0] < middle(place(page, 24))[0]
    from_menu(page)
    page.get_by_label("Make forced plays").check()
    expect(page.locator("#prompt")).to_have_text("Ada to roll.")
    assert last_play(game) == [(6, 0)] * 4


def test_a_plain_bear_off_can_play_itself(phone, game, member):
    rearranged(game, position=Position.of({6: 5, 5: 2, 2: 5}, {6: 15}), dice=(5, 2))
    page = at_board(phone, game, member)
    expect(page.locator("[data-movable]")).to_have_count(3)
    from_menu(page)
    page.get_by_label("Bear off once").check()
    expect(page.locator("#prompt")).to_have_text("Ada to roll.")
    assert sorted(last_play(game)) == [(2, 0), (5, 0)]


def test_a_roll_that_cannot_be_played_passes_itself(phone, game, member):
    rearranged(game, position=Position.of({25: 1, 6: 14}, {6: 15}), dice=(6, 6))
    page = at_board(phone, game, member)
    expect(page.locator("#recap")).to_have_text("You could not move.")


def test_the_opponents_last_play_is_acted_out_on_arrival(phone, game, admin):
    step(game)
    page = at_board(phone, game, admin, reduced_motion="no-preference")
    expect(page.locator("#announced")).to_contain_text("Mo moved")
    expect(page.locator("#seat-0 .pips")).to_have_text("163")
    expect(page.locator(".checker.far.moved").first).to_be_visible()


def test_the_finish_keeps_its_next_step_in_sight(phone, game, member):
    page = at_board(phone, resigned(under_way(game), 0), member)
    for width, height in [(360, 640), (844, 390), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("button", name="Next game")).to_be_in_viewport(ratio=1)


def test_a_watcher_follows_the_game_and_can_touch_nothing(phone, game, group):
    page = at_board(phone, game, MembershipFactory(group=group), reduced_motion="no-preference")
    expect(page.locator("#prompt")).to_have_text("Mo to move.")
    expect(page.locator("main button:visible")).to_have_count(0)
    step(step(game))
    expect(page.locator("#prompt")).to_have_text("Ada to move.")
    expect(page.locator("#seat-0 .pips")).to_have_text("163")
    assert looks.violations(page) == []


def test_an_offer_to_adjourn_is_shown_to_its_maker_even_between_games(phone, game, member):
    page = at_board(phone, resigned(game, 0), member)
    expect(page.get_by_text("The clock is running")).to_be_visible()
    from_menu(page, "Finish by post")
    expect(page.get_by_text("You have asked to finish by post: 3 days a turn.")).to_be_visible()
    expect(page.get_by_role("button", name="Agree")).to_be_hidden()
    tap(page, "Stay live")
    expect(page.locator("#adjourning")).to_be_hidden()


def test_adjourning_and_going_straight_on(phone, game, member, admin):
    waiting = opened(member, admin, clock="1-day")
    page = at_board(phone, game, member)
    expect(page.locator("#seat-0 .time")).to_have_text(re.compile(r"^\d+:\d\d$"))
    send(game, 1, "adjourn")
    tap(page, "Agree")
    expect(page.locator("#seat-0 .time")).to_have_text("3 days")
    play_turn(page)
    page.wait_for_url(f"**{waiting.get_absolute_url()}")


def test_leaving_asks_first(phone, game, member):
    page = at_board(phone, under_way(game), member)
    from_menu(page, "Leave the game")
    expect(page.get_by_role("dialog")).to_contain_text("You lose a single with the cube on 1")
    tap(page, "Keep playing")
    assert not queries.afresh(game).is_over
    from_menu(page, "Leave the game", "Yes, leave")
    expect(page.locator("#finish")).to_contain_text("Ada won the match.")


def test_it_fits_every_screen_and_passes_axe(phone, game, member):
    page = at_board(phone, game, member)
    for width, height in [(360, 640), (844, 390), (1280, 800), (390, 844)]:
        looks.resize(page, width, height)
        assert looks.overflows(page) == []
        assert page.evaluate("document.documentElement.scrollHeight") == height
    assert min(place(page, 6).bounding_box()[side] for side in ("width", "height")) >= 44
    for scheme, name in [("light", "Menu"), ("dark", "How to play")]:
        page.emulate_media(color_scheme=scheme)
        assert looks.violations(page) == []
        tap(page, name)
        assert looks.violations(page) + looks.overflows(page) == []
        tap(page, "Close")
