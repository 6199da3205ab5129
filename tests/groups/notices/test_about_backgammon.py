"""Who is told of a move, a challenge or a draw, and when it has stopped being news."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backgammon.competitions.services import entrants, setting_up
from backgammon.play import presence
from backgammon.play.lobby import challenges, rematches
from backgammon.play.terms import Clock
from backgammon.play.timeouts import run_out
from groups.access.actors import OPERATOR, Actor
from groups.models import Player
from groups.notices.models import Notice, Reminded
from groups.services.merges import PlayerMerging
from tests.backgammon.competitions.factories import beat, cup, results
from tests.backgammon.play.factories import (
    challenge,
    contest,
    resigned,
    send,
    step,
    under_way,
    until,
)
from tests.dailies.factories import utc
from tests.factories import PlayerFactory
from tests.groups.notices.helpers import connect, prefer

SECOND, HOUR = dt.timedelta(seconds=1), dt.timedelta(hours=1)


def turn_of(game, side):
    """Until the other side has just passed the turn to this one."""
    game = until(game, lambda each: each.waiting_for != side)
    return until(game, lambda each: each.waiting_for == side)


@pytest.fixture
def by_post(member, admin, mo, ada):
    """Mo against Ada, a day a turn, with Ada just having been given the move."""
    return turn_of(contest(member, admin, clock=Clock.ONE_DAY), 1)


def test_your_move_goes_to_the_one_awaited_once(by_post, mo, ada, clock):
    clock.send()
    [shown] = ada.take()
    assert (shown["title"], shown["path"]) == ("Your move against Mo", by_post.get_absolute_url())
    assert mo.titles() == []


def test_a_move_made_already_is_not_announced(by_post, mo, ada, clock):
    turn_of(by_post, 0)
    clock.send()
    assert (ada.titles(), mo.titles()) == ([], ["Your move against Ada"])


def test_rolling_for_yourself_tells_you_nothing(by_post, ada, clock):
    clock.send()
    ada.take()
    assert step(by_post).waiting_for == 1
    assert not Notice.objects.exists()


def test_a_merged_player_is_still_told(group, admin, by_post, ada, clock):
    PlayerMerging().merge(admin.player, PlayerFactory(group=group), by=OPERATOR)
    turn_of(by_post, 1)
    clock.send()
    assert ada.titles() == ["Your move against Mo"]


@pytest.mark.parametrize(("stays", "told"), [(True, []), (False, ["Your move against Mo"])])
def test_somebody_who_seems_to_be_at_the_board_is_told_only_if_they_have_gone(
    by_post, ada, clock, stays, told
):
    presence.arrive(by_post, 1, timezone.now() - SECOND)
    clock.send()
    assert ada.titles() == []
    if stays:
        presence.arrive(by_post, 1, timezone.now())
    clock.send(after=presence.HERE_FOR / 2)
    clock.send(after=presence.HERE_FOR)
    assert (ada.titles(), Notice.objects.count()) == (told, 0)


def test_a_move_that_home_has_shown_as_waiting_needs_no_notice(
    group, by_post, ada, clock, time_machine
):
    time_machine.shift(SECOND)
    ada.client.get(group.url("fresh_home"))
    clock.send()
    assert ada.titles() == []


def test_no_move_of_a_live_game_asks_the_database_about_notices(
    group, member, admin, mo, ada, service
):
    connect(group, service)
    game = contest(member, admin, clock=Clock.LIVE)
    with CaptureQueriesContext(connection) as queries:
        assert resigned(turn_of(game, 1), 0).is_over
    assert [each["sql"] for each in queries if "notices_" in each["sql"]] == []


def test_a_clock_is_warned_of_once_a_turn(by_post, mo, ada, clock):
    clock.reach(by_post.deadline - 7 * HOUR)
    assert ada.titles() == ["Your move against Mo"]
    clock.reach(by_post.deadline - 6 * HOUR)
    clock.reach(by_post.deadline - 5 * HOUR)
    [shown] = ada.take()
    assert shown["title"] == "Time is running out against Mo"
    assert "about 6 hours" in shown["body"]
    again = turn_of(by_post, 1)
    clock.reach(again.deadline - 6 * HOUR)
    assert (ada.titles(), mo.titles()) == (["Time is running out against Mo"], [])
    clock.reach(again.deadline + 25 * HOUR)
    assert not Reminded.objects.exists()


def test_a_warning_that_quiet_hours_would_make_useless_comes_before_them(
    admin, by_post, ada, clock
):
    clock.send()
    ada.take()
    prefer(admin, quiet_from=dt.time(23), quiet_until=dt.time(11, 30))  # it runs out at noon
    clock.reach(utc("2026-03-02 21:59"))
    assert ada.titles() == []
    clock.reach(utc("2026-03-02 22:00"))
    assert ada.titles() == ["Time is running out against Mo"]


def test_the_end_of_a_game_by_post_is_told_to_whoever_did_not_end_it(by_post, mo, ada, clock):
    send(under_way(by_post), 0, "leave")
    clock.send()
    [shown] = ada.take()
    assert (shown["title"], mo.titles()) == ("You beat Mo", [])
    assert shown["body"].startswith("Single game. Mo left.")


def test_both_are_told_when_time_runs_out(by_post, mo, ada, clock, time_machine):
    game = turn_of(under_way(by_post), 1)
    time_machine.move_to(game.deadline + SECOND, tick=False)
    run_out(game, timezone.now())
    clock.send()
    told = [(each["title"], each["body"].splitlines()[0]) for each in (*mo.take(), *ada.take())]
    assert told == [
        ("You beat Ada", "Single game. Ada ran out of time."),
        ("Mo beat you", "Single game. You ran out of time."),
    ]


def test_a_game_left_before_both_have_moved_is_said_to_be_off(member, admin, ada, clock):
    send(contest(member, admin, clock=Clock.ONE_DAY), 0, "leave")
    clock.send()
    assert ada.titles() == ["Your game against Mo is off"]


def test_a_challenge_and_its_acceptance(member, admin, mo, ada, clock):
    offer = challenge(member, admin, length=5, clock=Clock.LIVE)
    clock.send()
    [shown] = ada.take()
    assert shown["title"] == "Mo challenges you at backgammon"
    assert shown["body"].startswith("Match to 5, live.")
    challenges.accept(offer, now=timezone.now(), by=Actor.of(admin))
    clock.send()
    assert (mo.titles(), ada.titles()) == (["Ada accepted your challenge"], [])


def test_a_challenger_who_waits_on_its_page_is_not_told(member, admin, mo, clock, time_machine):
    offer = challenge(member, admin)
    challenges.accept(offer, now=timezone.now(), by=Actor.of(admin))
    time_machine.shift(SECOND)
    mo.client.get(offer.get_absolute_url())
    clock.send()
    assert mo.titles() == []


def test_a_challenge_to_anyone_goes_to_all_but_the_retired_and_not_once_withdrawn(
    member, admin, mo, ada, clock
):
    offer = challenge(member)
    clock.send()
    assert (ada.titles(), mo.titles()) == (["Mo challenges anyone at backgammon"], [])
    challenges.withdraw(
        challenge(member, length=3), now=offer.lapses_at - HOUR, by=Actor.of(member)
    )
    Player.objects.filter(name="Ada").update(is_retired=True)
    challenge(member, length=7)
    clock.send()
    assert ada.titles() == []


def test_a_rematch(member, by_post, ada, clock):
    offer = rematches.rematch(resigned(by_post, 0), now=timezone.now(), by=Actor.of(member))
    clock.send()
    assert [(each["title"], each["path"]) for each in ada.take()] == [
        ("Mo wants a rematch", offer.get_absolute_url())
    ]


def test_entrants_are_told_of_the_draw_once_but_not_whoever_made_it(group, admin, mo, ada, clock):
    dates = {"starts_on": dt.date(2026, 3, 4), "first_due": dt.date(2026, 3, 9)}
    knockout = cup(group, ["Mo", "Ada", "Cy", "Di"], sign_up=True, **dates)
    clock.send()
    assert mo.titles() == []
    for _ in range(2):
        setting_up.start(knockout, by=Actor.of(admin))
        clock.send()
    [shown] = mo.take()
    assert shown["title"] == "The draw is made for The Cup"
    assert shown["path"] == knockout.get_absolute_url()
    assert shown["body"].startswith(
        "You play Di next: semi-final, to 5, from 4 March 2026, by 9 March 2026."
    )
    assert ada.titles() == []


def test_the_draw_is_told_to_an_entrant_with_a_bye_and_to_no_outsider(group, mo, ada, clock):
    cup(group, ["Mo", "Cy", "Di"])
    clock.send()
    [shown] = mo.take()
    assert shown["body"].startswith("You are waiting for an opponent: final, to 5.")
    assert ada.titles() == []


def test_the_draw_is_no_news_once_seen_at_home_or_withdrawn_from(
    group, admin, mo, ada, clock, time_machine
):
    knockout = cup(group, ["Mo", "Ada", "Cy", "Di"])
    time_machine.shift(SECOND)
    mo.client.get(group.url("home"))
    entrants.take_out(knockout, admin.player, by=OPERATOR)
    clock.send()
    assert (mo.titles(), ada.titles()) == ([], [])


def test_a_fixture_is_warned_of_two_days_ahead_unless_it_has_been_played(group, mo, ada, clock):
    knockout = cup(
        group, ["Mo", "Ada", "Cy", "Di"], seeding="listed", first_due=dt.date(2026, 3, 9)
    )
    beat(group, "Ada", "Cy")
    results(knockout)
    Notice.objects.all().delete()  # of the draw
    clock.reach(utc("2026-03-07 09:59"))
    assert mo.titles() == []
    clock.reach(utc("2026-03-07 10:00"))
    clock.reach(utc("2026-03-08 10:00"))
    [shown] = mo.take()
    assert shown["title"] == "Your match against Di is due by 9 March 2026"
    assert shown["body"].startswith("The Cup: semi-final, to 5.")
    assert ada.titles() == []
