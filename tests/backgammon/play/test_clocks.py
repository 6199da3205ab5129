import datetime as dt

import pytest
from django.utils import timezone

from backgammon.engine.actions import Abandon
from backgammon.engine.game import Game as EngineGame
from backgammon.engine.position import Position
from backgammon.models import Game, Match
from backgammon.play import downtime, queries
from backgammon.play.moves import Request, make_move
from backgammon.play.saving import Overtaken
from backgammon.play.timeouts import call_time, run_out
from backgammon.play.wording import cost_of_leaving
from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from tests.backgammon.play.factories import contest, rearranged, send, step, under_way, until

pytestmark = pytest.mark.usefixtures("clock")


def seconds_left(game):
    return (queries.afresh(game).deadline - timezone.now()).total_seconds()


def after_time_is_called(game):
    call_time(timezone.now())
    return queries.afresh(game)


@pytest.fixture
def live(member, admin):
    """A live match to 3, at the start of Mo's turn."""
    game = under_way(contest(member, admin, length=3, clock="live"))
    return until(game, lambda each: each.waiting_for == 0)


def test_a_live_turn_has_a_free_delay_and_then_draws_on_the_reserve(clock, live):
    assert seconds_left(live) == 12 + 360
    clock.shift(10)
    step(live)  # rolling is part of the turn
    clock.shift(10)
    assert step(live).reserve_seconds == [352, 360]
    clock.shift(11)
    assert step(step(live)).reserve_seconds == [352, 360]
    assert seconds_left(live) == 12 + 352


@pytest.mark.parametrize(
    ("name", "days"), [("1-day", 1), ("3-days", 3), ("7-days", 7), ("none", 14)]
)
def test_by_post_each_turn_has_its_days(clock, member, admin, name, days):
    game = step(contest(member, admin, clock=name))
    clock.shift(dt.timedelta(hours=20))
    assert seconds_left(step(game)) == days * 86_400


def test_time_runs_out_with_nobody_looking_and_loses_the_match(clock, live):
    clock.shift(372)
    assert not after_time_is_called(live).is_over
    clock.shift(1)
    for _ in range(2):
        assert after_time_is_called(live).winner == 1
    assert (Game.objects.get().loser.name, Match.objects.get().score.points) == ("Mo", (0, 3))


def test_a_move_that_is_too_late_loses_on_time(clock, live):
    clock.shift(373)
    with pytest.raises(Conflict, match="Time ran out"):
        step(live)
    assert queries.afresh(live).quit_by == "timed-out"


def test_a_move_and_the_clock_at_the_same_moment_end_one_way(clock, live, member):
    in_time = timezone.now() + dt.timedelta(seconds=372)
    clock.shift(373)
    moving, calling = queries.afresh(live), queries.afresh(live)
    make_move(moving, Request(live.version, "double"), now=in_time, by=Actor.of(member))
    with pytest.raises(Overtaken):
        run_out(calling, timezone.now())
    assert not Game.objects.exists()

    moving, calling = queries.afresh(live), queries.afresh(live)
    run_out(calling, timezone.now())
    with pytest.raises(Overtaken):
        make_move(moving, Request(moving.version, "leave"), now=in_time, by=Actor.of(member))
    assert Game.objects.get().loser.name == "Ada"


@pytest.mark.parametrize(
    ("mine", "theirs", "result"),
    [
        ({24: 1, 6: 14}, {6: 15}, "single"),
        ({13: 1, 6: 14}, {6: 14}, "gammon"),
        ({24: 1, 6: 14}, {6: 14}, "backgammon"),
        ({24: 1, 6: 13}, {6: 14}, "single"),
    ],
)
def test_leaving_costs_what_stands_on_the_board(live, mine, theirs, result):
    game = rearranged(live, turn=0, position=Position.of(mine, theirs))
    assert cost_of_leaving(game, 0) == f"You lose a {result} with the cube on 1, and the match."
    assert EngineGame("", game.state).after(Abandon(0)).state.outcome.result == result


def test_a_game_in_which_one_never_moved_is_void(clock, member, admin):
    game = step(step(contest(member, admin, clock="live")))
    clock.shift(133)
    game = after_time_is_called(game)
    assert (game.is_over, game.winner, Game.objects.count()) == (True, None, 0)


@pytest.mark.parametrize("change", [{"activities": []}, {"closed_at": timezone.now()}])
def test_nobody_loses_on_time_while_the_game_cannot_be_reached(clock, group, live, change):
    type(group).objects.filter(pk=group.pk).update(**change)
    clock.shift(373)
    game = after_time_is_called(live)
    assert (bool(game.called_off), game.winner, Game.objects.count()) == (True, None, 0)


def test_downtime_is_given_back_once(clock, live):
    downtime.beat(timezone.now())
    clock.shift(dt.timedelta(hours=2))
    assert not after_time_is_called(live).is_over
    downtime.beat(timezone.now(), has_just_started=True)
    assert seconds_left(live) == 372


def test_a_move_straight_after_downtime_is_not_charged_for_it(clock, live):
    downtime.beat(timezone.now())
    clock.shift(100)
    assert step(step(live)).reserve_seconds == [360, 360]


def test_even_a_brief_restart_is_given_back(clock, live):
    downtime.beat(timezone.now())
    clock.shift(5)
    downtime.beat(timezone.now(), has_just_started=True)
    assert seconds_left(live) == 372


def test_nothing_is_given_back_while_the_site_is_up(clock, live, member, admin):
    postal = contest(member, admin, clock="1-day")
    for second in range(150):
        downtime.beat(timezone.now())
        clock.shift(1)
        if second == 10:
            send(live, 0, "leave")  # from here the beats are slow
    assert seconds_left(postal) == 86_400 - 150


def test_a_live_match_is_adjourned_when_both_agree(live):
    for _ in range(2):
        assert send(live, 0, "adjourn").is_live
    assert send(live, 1, "stay-live").adjourning is None
    send(live, 1, "adjourn")
    game = send(live, 0, "adjourn")
    assert (game.clock, game.adjourning, seconds_left(game)) == ("3-days", None, 3 * 86_400)


def test_a_move_made_as_the_match_is_adjourned_gets_the_new_clock(live, member):
    moving = queries.afresh(live)
    send(live, 0, "adjourn")
    send(live, 1, "adjourn")
    make_move(moving, Request(live.version, "double"), now=timezone.now(), by=Actor.of(member))
    assert seconds_left(live) == 3 * 86_400


def test_adjourning_does_not_save_a_clock_that_has_run_out(clock, live):
    send(live, 1, "adjourn")
    clock.shift(373)
    with pytest.raises(Refused, match="too late"):
        send(live, 0, "adjourn")
