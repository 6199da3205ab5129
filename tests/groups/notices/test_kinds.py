"""Who is told of what, and when it has stopped being news."""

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
from dailies.models import DailyResult, LineUpPeriod
from groups.access.actors import OPERATOR, Actor
from groups.models import Player
from groups.nights.planning.services import plans, repeats, upkeep
from groups.nights.planning.services.checks import DetailsInput
from groups.notices.models import Notice, Reminded
from groups.services import flags
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result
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
from tests.dailies.factories import solve, utc
from tests.dailies.play.playing import CRANE, played, set_daily
from tests.factories import PlayerFactory
from tests.groups.nights.factories import play
from tests.groups.nights.planning.factories import plan, poll, repeat, say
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


def test_a_night_is_planned_moved_and_cancelled(group, admin, mo, ada, clock):
    by = Actor.of(admin)
    night = plan(group, by=by)
    clock.send()
    plans.change_plan(night, night.date, dt.time(20), DetailsInput(), version=0, by=by)
    clock.send()
    plans.set_cancelled(night, cancelled=True, by=by)
    clock.send()
    assert mo.titles() == [
        "Planned: Game night, Monday 9 March at 19:30",
        "Moved: Game night, Monday 9 March at 20:00",
        "Cancelled: Game night, Monday 9 March at 20:00",
    ]
    assert ada.titles() == []


def test_a_night_cancelled_before_its_notice_is_sent_is_not_announced(group, admin, mo, ada, clock):
    plans.set_cancelled(plan(group), cancelled=True, by=Actor.of(admin))
    clock.send()
    assert (ada.titles(), [title[:9] for title in mo.titles()]) == ([], ["Cancelled"])


def test_somebody_who_said_no_hears_only_of_a_new_date(group, mo, clock):
    night = plan(group)
    say(night, "Mo", "no")
    elsewhere = DetailsInput(place="Elsewhere")
    plans.change_plan(night, night.date, night.time, elsewhere, version=0, by=OPERATOR)
    clock.send()
    assert mo.titles() == []
    plans.change_plan(night, dt.date(2026, 3, 10), night.time, elsewhere, version=1, by=OPERATOR)
    clock.send()
    assert mo.titles() == ["Moved: Game night, Tuesday 10 March at 19:30"]


@pytest.mark.parametrize("how", ["drops out", "withdrawn", "more room", "then says no"])
def test_whoever_moves_up_from_the_waiting_list_is_told(group, mo, ada, clock, how):
    night = plan(group, limit=1)
    for name in ("Ann", "Mo", "Ada"):
        say(night, name)
    clock.send()
    mo.take(), ada.take()
    if how == "more room":
        more = DetailsInput(limit=2)
        plans.change_plan(night, night.date, night.time, more, version=0, by=OPERATOR)
    elif how == "withdrawn":
        upkeep.withdraw(group, Player.objects.get(name="Ann"))
    else:
        say(night, "Ann", "no")
    if how == "then says no":
        say(night, "Mo", "no")
    clock.send()
    news = "A place has come free: Game night, Monday 9 March at 19:30"
    told = [each.titles().count(news) for each in (mo, ada)]
    assert told == ([0, 1] if how == "then says no" else [1, 0])


def test_only_a_look_since_the_change_saves_a_notice(group, mo, ada, clock, time_machine):
    night = plan(group)
    mo.client.get(night.get_absolute_url())
    time_machine.shift(SECOND)
    plans.set_cancelled(night, cancelled=True, by=OPERATOR)
    time_machine.shift(SECOND)
    ada.client.get(night.get_absolute_url())
    clock.send()
    assert (len(mo.titles()), len(ada.titles())) == (1, 0)


def test_a_repeat_or_a_poll_is_one_notice(group, mo, clock):
    weekly = repeat(group)
    poll(group)
    clock.send()
    repeats.end_repeat(weekly, by=OPERATOR)
    clock.send()
    assert mo.titles() == [
        "Planned: Game night, every Monday at 19:30",
        "Game night: which dates can you make?",
        "Ended: Game night",
    ]


def test_tomorrow_s_night_is_recalled_at_six_to_all_who_have_not_said_no(group, mo, ada, clock):
    night = plan(group, place="The back room")
    plans.set_cancelled(plan(group, title="Off"), cancelled=True, by=OPERATOR)
    say(night, "Mo")
    say(night, "Ada", "no")
    clock.reach(utc("2026-03-08 17:59"))
    assert mo.titles() == []
    clock.reach(utc("2026-03-08 18:00"))
    clock.reach(utc("2026-03-08 18:01"))
    [shown] = mo.take()
    assert shown["title"] == "Tomorrow: Game night at 19:30"
    assert shown["body"] == "The back room\n1 coming\nYou are coming.\nThe Club"
    assert ada.titles() == []


def test_a_night_just_planned_for_tomorrow_needs_no_reminder_yet(group, mo, clock):
    clock.reach(utc("2026-03-02 22:00"))
    plan(group, dt.date(2026, 3, 3))
    for moment in ("2026-03-02 22:01", "2026-03-03 01:01"):
        clock.reach(utc(moment))
    assert [title[:7] for title in mo.titles()] == ["Planned"]


def test_a_settled_flag_goes_to_whoever_raised_it_unless_they_settled_it(
    group, member, admin, mo, ada, clock
):
    wrong = play(group)
    raised = [flags.raise_flag(wrong, "Wrong", by=Actor.of(each)) for each in (member, admin)]
    delete_result(wrong, by=OPERATOR)
    for flag in raised * 2:
        flags.settle_flag(flag, "It never happened.", by=Actor.of(admin))
    clock.send()
    [shown] = mo.take()
    assert "won by Ann (now deleted).\nThe answer: It never happened." in shown["body"]
    assert ada.titles() == []


def test_the_puzzle_reminder_comes_only_if_asked_for_and_something_is_left(
    group, member, mo, ada, clock
):
    LineUpPeriod.objects.exclude(puzzle__slug__in=["five-letters", "pipes"]).delete()
    prefer(member, kinds={"push": {"puzzles": True}}, remind_at=dt.time(19))
    solve(group, "Mo", 3)
    clock.reach(utc("2026-03-02 18:59"))
    assert mo.titles() == []
    clock.reach(utc("2026-03-02 19:00"))
    clock.reach(utc("2026-03-02 19:01"))
    [shown] = mo.take()
    assert (shown["title"], shown["body"]) == ("1 puzzle left today", "Pipes.\nThe Club")

    clock.reach(utc("2026-03-03 12:00"))
    solve(group, "Mo", 3)
    solve(group, "Mo", 90, "pipes")
    clock.reach(utc("2026-03-03 19:00"))
    assert (mo.titles(), ada.titles()) == ([], [])


def test_the_puzzle_reminder_leaves_out_one_that_cannot_be_played_again(group, member, mo, clock):
    LineUpPeriod.objects.exclude(puzzle__slug__in=["five-letters", "pipes"]).delete()
    prefer(member, kinds={"push": {"puzzles": True}}, remind_at=dt.time(19))
    set_daily(group, "five-letters", CRANE)
    played(member, "crane")
    delete_result(DailyResult.objects.get(), by=OPERATOR)
    clock.reach(utc("2026-03-02 19:00"))
    assert [shown["body"] for shown in mo.take()] == ["Pipes.\nThe Club"]
