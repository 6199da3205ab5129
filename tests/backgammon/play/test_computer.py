import datetime as dt

import pytest
from django.utils import timezone

from backgammon.computer.hints import advise
from backgammon.engine.position import Position
from backgammon.engine.state import State
from backgammon.models import Game, Match
from backgammon.play import queries
from backgammon.play.computer import answer_all
from backgammon.play.timeouts import call_time
from groups.errors import Refused
from tests.backgammon.computer.marks import needs_bgsage
from tests.backgammon.play.factories import contest, rearranged, send, step
from tests.helpers import board, column

pytestmark = needs_bgsage


def answered(game):
    answer_all(timezone.now())
    return queries.afresh(game)


def state(client, game):
    return client.get(game.group.url("backgammon_moves", game.public_id)).json()["state"]


def computers_turn(member, **terms):
    game = step(contest(member, **terms))
    return game if game.is_computers_turn else step(game)


def test_a_match_against_the_computer_moves_points_and_no_rating(group, member):
    game = contest(member, "hard", length=2)
    while not game.is_over:
        game = answered(step(game))
    assert Game.objects.filter(level="hard", source="played").count() == len(game.results)
    assert (max(game.points) >= 2, Match.objects.count()) == (True, 0)
    assert column(board(group, "backgammon"), "position") == {"Mo": None}


def test_the_computer_takes_its_whole_turn_once(member):
    game = computers_turn(member, with_cube=False)
    for _ in range(2):
        after = answered(game)
        assert (after.version, after.waiting_for) == (game.version + 1, 0)
    assert after.events[-1]["kind"] == "play"


def test_a_hint_gives_the_best_three_plays_and_counts_once(group, member, as_member):
    game = rearranged(contest(member, with_hints=True), turn=0, dice=(3, 1))
    assert state(as_member, game)["hint"] is None
    send(game, 0, "hint")
    assert state(as_member, game)["hint"]["isReady"] is False
    answered(game)
    send(game, 0, "hint")
    seen = state(as_member, game)
    best, second, _ = seen["hint"]["plays"]
    assert (best["text"], best["cost"], seen["seats"][0]["hints"]) == ("8/5 6/5", 0, 1)
    assert (0.53 < best["wins"] < 0.57, second["cost"] > 0.1) == (True, True)


def test_a_refused_resignation_does_not_make_a_hint_count_again(member, admin, as_admin, as_member):
    game = rearranged(contest(member, admin, with_hints=True), turn=0, dice=(3, 1))
    send(game, 0, "hint")
    send(game, 0, "resign")
    send(game, 1, "play-on")
    assert send(game, 0, "hint").hints == [1, 0]
    answered(game)
    assert state(as_member, game)["hint"]["isReady"]
    assert state(as_admin, game)["hint"] is None
    with pytest.raises(Refused, match="not your turn"):
        send(game, 1, "hint")


def test_hints_are_paid_for_in_the_result(member):
    game = answered(computers_turn(member, with_hints=True))
    send(game, 0, "hint")
    send(game, 0, "leave")
    saved = Game.objects.get()
    assert (saved.loser_hints, saved.winner_hints, saved.winner) == (1, None, None)


@pytest.mark.parametrize(
    ("mine", "theirs", "doubled", "words"),
    [
        ({6: 5, 8: 10}, {6: 5, 8: 10}, True, "Take."),
        ({1: 2}, {6: 5}, True, "Drop. You win 0% of games"),
        ({6: 1}, {1: 1}, False, "Double. Your opponent should"),
        ({6: 15}, {2: 3}, False, "Do not double. You win 0%"),
        (dict.fromkeys(range(1, 7), 2) | {7: 3}, {25: 4, 13: 11}, False, "too good"),
    ],
)
def test_a_hint_about_the_cube(mine, theirs, doubled, words):
    assert words in advise(State(turn=0, position=Position.of(mine, theirs), doubled=doubled)).text


def test_a_game_left_for_fourteen_days_is_lost_but_not_on_the_computers_turn(clock, member):
    left, waiting = contest(member), computers_turn(member)
    clock.shift(dt.timedelta(days=14, seconds=1))
    call_time(timezone.now())
    assert (queries.afresh(left).winner, queries.afresh(waiting).is_over) == (1, False)
    assert Game.objects.get().loser == member.player


def test_the_page_says_when_the_computer_is_not_running(clock, member, as_member):
    game = computers_turn(member)
    assert state(as_member, game)["notice"] == ""
    clock.shift(11)
    assert "is not running" in state(as_member, game)["notice"]
