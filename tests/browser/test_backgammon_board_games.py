"""Whole games on the board, against `serve` and its computer."""

import subprocess

import pytest
from playwright.sync_api import expect

from backgammon.engine.dice import next_throw
from backgammon.models import Game
from backgammon.play import queries
from backgammon.play.models import Contest
from tests.backgammon.play.factories import contest
from tests.browser import looks
from tests.browser.backgammon_steps import (
    SECOND_STARTS,
    THREE_ONE,
    at_board,
    from_menu,
    holds,
    move_checkers,
    place,
    play_to_the_end,
    play_turn,
    tap,
)
from tests.processes import server, serving
from tests.servers import free_port


@pytest.mark.slow
def test_a_whole_game_against_the_computer(phone, member):
    game = contest(member, "easy", seed=SECOND_STARTS, with_hints=True)
    with serving("--workers", 1) as site:
        page = at_board(phone, game, member, site=site)
        sealed = page.locator("#hash").text_content()
        expect(page.locator("#sealed")).to_contain_text(sealed[:8])
        tap(page, "Roll")
        tap(page, "Double")
        expect(page.locator("#recap")).to_have_text("The computer took.")
        expect(page.locator(".cube")).to_have_text("2")

        tap(page, "Hint")
        expect(page.get_by_role("dialog")).to_contain_text("10% of this game's stake")
        tap(page, "Take the hint")
        expect(page.locator("#hinted button:visible")).to_have_count(3)
        position = page.locator(".bg-picture").get_attribute("aria-label")
        page.reload()
        expect(page.locator(".arrow")).to_have_count(2)
        expect(page.locator(".bg-picture")).to_have_attribute("aria-label", position)
        assert looks.violations(page) == []

        play_to_the_end(page)
        expect(page.locator("#finish")).to_contain_text("Points")
        assert looks.violations(page) == []
        tap(page, "Check the dice")
        recipe = page.locator("#check").inner_text()

    assert Game.objects.get().cube >= 2
    assert queries.afresh(game).hints == [1, 0]
    printed = subprocess.run(["sh", "-c", recipe], capture_output=True, text=True).stdout.split()
    throws = ["{}{}".format(*next_throw(SECOND_STARTS, number).dice) for number in range(80)]
    assert printed == [sealed, "-", *throws]


@pytest.mark.serves
def test_two_people_play_a_match_through_a_lost_signal_and_a_restart(phone, member, admin):
    game, port = contest(member, admin, seed=THREE_ONE, length=3, clock="live"), free_port()
    Contest.objects.update(next_seed=THREE_ONE)
    with server(port, "--workers", 1):
        site = f"http://127.0.0.1:{port}"
        mo, ada = (at_board(phone, game, each, site=site) for each in (member, admin))
        expect(mo.locator("#seat-1 .presence")).to_have_text("here")
        tap(ada, "Say something")
        tap(ada, "Good luck")
        expect(mo.locator("#announced")).to_contain_text("Ada says: Good luck")

        tap(mo, "Roll")
        mo.locator("[data-place='8'][data-movable]").tap()
        holds(ada, 20, "1 of theirs")
        place(mo, 6).tap()
        tap(mo, "Done")
        tap(ada, "Roll")
        play_turn(ada)
        tap(mo, "Double")
        tap(ada, "Take")
        play_turn(mo)
        expect(ada.locator("#prompt")).to_have_text("Roll, or double.")
        from_menu(ada, "Resign", "A single, worth 2")
        tap(mo, "Accept")
        expect(ada.locator("#finish")).to_contain_text("Mo won a single.")

        tap(ada, "Next game")
        for page in (mo, ada):
            expect(page.locator("#crawford")).to_be_visible()
            expect(page.locator("#seat-0 .score")).to_have_text("2")
            expect(page.locator(".cube")).to_be_hidden()
        ada.context.set_offline(True)
        expect(ada.locator("#warning")).to_contain_text("No signal.")
        play_turn(mo)
        expect(mo.locator("#prompt")).to_have_text("Ada to roll.")
        ada.context.set_offline(False)
        move_checkers(ada)
        expect(ada.locator("#warning")).to_be_empty()

    tap(ada, "Done")
    expect(ada.locator("#warning")).to_contain_text("this page will keep trying")
    with server(port, "--workers", 1):
        play_turn(mo)
        expect(ada.locator("#prompt")).to_contain_text("Your move")
        from_menu(ada, "Resign", "A single, worth 1")
        tap(mo, "Accept")
        expect(mo.locator("#finish")).to_contain_text("You won the match.")
        expect(ada.locator("#finish")).to_contain_text("Mo won the match.")
    assert sorted(Game.objects.values_list("cube", flat=True)) == [1, 2]
