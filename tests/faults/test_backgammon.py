"""Backgammon at real servers: several of them, with processes killed."""

import datetime as dt
import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

import pytest
from django.utils import timezone

from backgammon.models import Game
from backgammon.play import queries
from backgammon.play.models import Contest
from backgammon.play.results import replayed
from backgammon.review.models import GameRecord
from tests.backgammon.computer.marks import needs_bgsage
from tests.backgammon.play.factories import contest, step, under_way, until
from tests.factories import MembershipFactory
from tests.faults.browsing import Opponent
from tests.helpers import command
from tests.processes import children, running, server, serving
from tests.servers import free_port, wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.serves]


@needs_bgsage
def test_the_computers_turn_survives_a_kill_of_its_process(member):
    game, port = contest(member, "expert", with_cube=False), free_port()
    with server(port, "--workers", 1) as serve:
        mo = Opponent(f"http://127.0.0.1:{port}", member, game)
        stream = mo.stream(game.topic)
        [_, process, _] = wait_until(lambda: children(serve.pid)[2:] and children(serve.pid), "all")
        os.kill(process, signal.SIGSTOP)
        game = until(game, lambda each: each.is_computers_turn)
        assert mo.look()["waitingFor"] == 1
        os.kill(process, signal.SIGKILL)
        while mo.look()["waitingFor"] == 1:
            assert stream.next() == game.topic
        assert mo.look()["version"] == game.version + 1


def test_time_runs_out_with_no_page_open_even_without_serve(member, admin):
    game = under_way(contest(member, admin, clock="live"))
    Contest.objects.update(deadline=timezone.now() + dt.timedelta(seconds=1))
    with running("manage.py", "run_backgammon"):
        wait_until(Game.objects.exists, "the timeout")
    assert Game.objects.get().loser == game.players[game.waiting_for]


def test_a_move_through_one_server_reaches_the_opponent_through_another(member, admin, redis):
    game = step(contest(member, admin, clock="live"))
    mover, other = (member, admin) if game.waiting_for == 0 else (admin, member)
    options = {"REDIS_URL": redis.url}
    with serving("--workers", 1, **options) as one, serving("--workers", 1, **options) as two:
        mover, other = Opponent(one, mover, game), Opponent(two, other, game)
        stream = wait_until(lambda: other.stream(game.topic), "a stream")
        assert mover.send(any_move(mover.look(), Random(0))) == 200
        assert stream.next() == game.topic
        assert "roll" in other.look()["actions"]


def any_move(state, choices):
    """Resigning is common, to keep the games short."""
    weights = {"roll": 8, "play": 8, "next": 8, "double": 1, "resign": 1, "take": 2, "drop": 1}
    weights |= {"accept": 2, "play-on": 1}
    actions = [action for action in state["actions"] for _ in range(weights.get(action, 0))]
    moves, onward = [], (state["steps"] or [[]])[0]
    while onward:
        moves.append(choices.choice(onward))
        onward = state["steps"][moves[-1]["next"]]
    result = state["resignations"] and state["resignations"][0]["result"]
    request = {"version": state["version"], "moves": moves, "result": result}
    return actions and {**request, "action": choices.choice(actions)}


def play_out(phone, seed):
    """Sends some moves twice, and some long after their time. Counts the answers."""
    choices, sent, answers = Random(seed), [], Counter()

    def is_over():
        try:
            state = phone.look()
            if request := any_move(state, choices):
                sent.append(request)
                for each in [request, *choices.sample([request, *sent], choices.randrange(2))]:
                    answers[phone.send(each)] += 1
            else:
                time.sleep(0.2)  # or the idle phones would take most of the server's time
            return state["isOver"]
        except (OSError, HTTPException):
            answers["lost"] += 1
            return False

    wait_until(is_over, "the match", seconds=300)
    return answers


@pytest.mark.slow
def test_random_play_with_repeats_stale_moves_and_kills_saves_each_game_once(group):
    people = [MembershipFactory(group=group) for _ in range(4)]
    pairs = [(people[number], people[number - 1]) for number in range(4)]
    clocks = ["live", "1-day"] * 2
    games = [
        contest(*pair, length=3, clock=clock, seed=str(number))
        for number, (pair, clock) in enumerate(zip(pairs, clocks, strict=True))
    ]
    port = free_port()
    with server(port) as serve, ThreadPoolExecutor(16) as pool:
        phones = [
            Opponent(f"http://127.0.0.1:{port}", person, game)
            for pair, game in zip(pairs, games, strict=True)
            for person in pair * 2
        ]
        playing = [pool.submit(play_out, phone, seed) for seed, phone in enumerate(phones)]
        wait_until(Game.objects.exists, "a game to end")
        for child in children(serve.pid):
            os.kill(child, signal.SIGKILL)
        answers = sum((each.result() for each in playing), Counter())
    assert answers.keys() <= {200, 409, 503, "lost"}
    assert answers[409]

    for game in map(queries.afresh, games):
        saved = game.match.game_list()
        assert [each.public_id for each in saved] == game.results
        assert game.match.running_score(saved)[-1].points == game.points == game.match.score.points
        assert replayed(game).state == game.state
    assert GameRecord.objects.count() == Game.objects.count()
    command("recalculate", group.slug, "--check")
