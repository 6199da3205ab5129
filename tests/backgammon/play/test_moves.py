import json

import pytest

from backgammon.engine.dice import seed_hash
from backgammon.engine.plays import Move
from backgammon.engine.position import Position
from backgammon.models import Game
from backgammon.play import queries
from backgammon.play.models import Contest
from backgammon.play.moves import Request, make_move
from backgammon.play.results import replayed
from backgammon.play.saving import Overtaken
from groups.access.actors import Actor
from groups.models import Change
from groups.services.group_export import export_group
from tests.backgammon.play.factories import contest, rearranged, resigned, send, step, until
from tests.helpers import client_for


def address(game):
    return game.group.url("backgammon_moves", game.public_id)


def post(client, game, **body):
    return client.post(address(game), {"version": game.version, **body}, "application/json")


def first_play(state):
    moves, onward = [], state["steps"][0]
    while onward:
        moves.append(onward[0])
        onward = state["steps"][onward[0]["next"]]
    return moves


@pytest.fixture
def game(member, admin):
    """Mo to play 3 and 1 against Ada."""
    return rearranged(contest(member, admin, clock="live"), turn=0, dice=(3, 1))


def test_a_move_takes_no_lock_and_logs_nothing(group, game, as_member):
    group.refresh_from_db()
    before = group.revision, Change.objects.count()
    state = as_member.get(address(game)).json()["state"]
    state = post(as_member, game, action="play", moves=first_play(state)).json()["state"]
    assert (state["version"], state["waitingFor"], state["seats"][0]["pips"]) == (2, 1, 163)
    group.refresh_from_db()
    assert (group.revision, Change.objects.count()) == before


def test_a_repeat_is_harmless_even_after_the_opponent_has_moved(game, as_member):
    body = {"action": "play", "moves": [{"start": 8, "die": 3}, {"start": 6, "die": 1}]}
    assert post(as_member, game, **body).status_code == 200
    step(game)
    again = post(as_member, game, **body)
    assert (again.status_code, again.json()["state"]["version"]) == (200, 3)


def test_a_stale_move_gets_the_present_state(game, as_member):
    step(game)
    response = post(as_member, game, action="leave")
    assert (response.status_code, response.json()["state"]["version"]) == (409, 2)
    assert not queries.afresh(game).is_over


def test_of_two_moves_from_one_version_the_second_is_overtaken(game, member, clock):
    late = queries.afresh(game)
    step(game)
    with pytest.raises(Overtaken):
        make_move(late, Request(1, "leave"), now=late.started_at, by=Actor.of(member))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"action": "play", "moves": [{"start": 8, "die": 3}]}, "must play both"),
        ({"action": "play", "moves": [{"start": 13, "die": 1}]}, "Point 12 is blocked"),
        ({"action": "play", "moves": [{"start": 8, "die": 6}]}, "cannot move 6"),
        ({"action": "play", "moves": [{"start": 99, "die": 3}]}, "A move is JSON"),
        ({"action": "play", "moves": 3}, "A move is JSON"),
        ({"action": "roll"}, "already rolled"),
        ({"action": "take"}, "no double"),
        ({"action": "next"}, "Finish this game"),
        ({"action": "resign"}, "has a result"),
        ({"action": "hint"}, "without hints"),
        ({"action": "say", "phrase": "<b>"}, "set phrases"),
        ({"action": "show", "moves": [{"start": 13, "die": 1}]}, "blocked"),
        ({"action": "cheat"}, "A move is JSON"),
        ({"action": "say", "phrase": "x" * 3000}, "2,000 bytes"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(game, as_member, body, words):
    before = Contest.objects.values().get()
    response = post(as_member, game, **body)
    assert (response.status_code, words in response.json()["refusal"]) == (422, True)
    assert Contest.objects.values().get() == before


def test_nobody_moves_for_anybody_else(group, game, as_admin, as_owner, client):
    group.is_public = True
    group.save()
    play = {"action": "play", "moves": [{"start": 8, "die": 3}, {"start": 6, "die": 1}]}
    assert post(as_admin, game, **play).json() == {"refusal": "It is your opponent's turn."}
    for other in (as_owner, client):
        assert post(other, game, **play).status_code == 403
        assert post(other, game, action="say", phrase="oops").status_code == 403
        state = other.get(address(game)).json()["state"]
        assert (state["me"], state["actions"], state["steps"]) == (None, [], None)
    assert queries.afresh(game).version == 1


def test_the_seeds_are_secret_until_their_games_are_over(group, member, admin, as_member):
    game = step(contest(member, admin, length=3, seed="first-secret"))

    def everything():
        pages = as_member.get(address(game)).text + as_member.get(game.get_absolute_url()).text
        return pages + "".join(export_group(group)) + json.dumps([*Change.objects.values("after")])

    assert seed_hash("first-secret") in everything()
    assert "first-secret" not in everything()
    game = resigned(game, 0)
    fairness = as_member.get(address(game)).json()["state"]["fairness"]
    assert fairness["seed"] == "first-secret"
    game = step(game)
    assert seed_hash(game.seed) == fairness["nextHash"]
    assert game.seed not in everything()
    assert game.next_seed not in everything()


def test_the_stored_state_is_what_the_events_come_to(member, admin):
    game = until(contest(member, admin, length=5), lambda each: len(each.events) > 6)
    game = until(game, lambda each: each.state.phase == "roll")
    game = step(send(game, game.waiting_for, "double"))
    game = send(game, game.waiting_for, "resign")
    game = send(game, game.waiting_for, "play-on")
    game = until(game, lambda each: each.state.outcome)
    assert replayed(game).state == queries.afresh(game).state
    assert Game.objects.get().cube == 2


def test_by_post_a_roll_with_no_cube_decision_makes_itself(member, admin):
    game = step(step(contest(member, admin, with_cube=False, clock="3-days")))
    assert [event["kind"] for event in game.events] == ["opening", "play", "roll"]


@pytest.mark.parametrize("terms", [{"clock": "3-days"}, {"clock": "live", "with_cube": False}])
def test_a_cube_decision_or_a_live_roll_waits(member, admin, terms):
    assert step(step(contest(member, admin, **terms))).state.phase == "roll"


def test_by_post_a_turn_with_no_legal_play_makes_itself(member, admin):
    closed = Position.of({24: 1, **dict.fromkeys(range(1, 7), 2)}, {25: 1, 6: 14})
    game, escape = (
        contest(member, admin, with_cube=False, clock="1-day"),
        (Move(24, 6), Move(18, 5)),
    )
    game = send(rearranged(game, turn=0, position=closed, dice=(6, 5)), 0, "play", moves=escape)
    assert [(event["kind"], event["side"]) for event in game.events] == [
        *(("play", 0), ("roll", 1), ("play", 1), ("roll", 0))
    ]


def test_the_opponent_sees_checkers_as_they_are_moved(game, as_member, as_admin):
    post(as_member, game, action="show", moves=[{"start": 8, "die": 3}])
    state = as_admin.get(address(game)).json()["state"]
    assert state["shown"] == [{"start": 8, "end": 5, "die": 3, "hits": False}]
    assert state["version"] == 1
    step(game)
    assert as_admin.get(address(game)).json()["state"]["shown"] == []


def test_presence_and_table_talk_fade(clock, game, as_member, as_admin):
    def seat():
        found = as_admin.get(address(game)).json()["state"]["seats"][0]
        return found["isHere"], found["says"] and found["says"]["text"]

    assert seat() == (False, None)
    post(as_member, game, action="here")
    assert seat() == (True, None)
    post(as_member, game, action="away")
    assert seat() == (False, None)
    post(as_member, game, action="say", phrase="good-luck")
    assert seat() == (True, "Good luck")
    clock.shift(61)
    assert seat() == (False, None)


def test_the_page_can_ask_why_a_checker_cannot_move(group, game, as_member, as_admin):
    url = group.url("backgammon_why_not", game.public_id)
    assert "12 is blocked" in as_member.get(f"{url}?made=8-3&start=13").json()["refusal"]
    assert "Give the moves" in as_member.get(f"{url}?start=26").json()["refusal"]
    assert as_admin.get(f"{url}?start=13").json()["refusal"] == "It is not your turn."


def test_after_moving_by_post_the_next_waiting_game_is_offered(member, admin, owner):
    game, other = (contest(member, each, clock="1-day") for each in (admin, owner))
    game = until(game, lambda each: each.waiting_for == 1)
    state = client_for(member.user).get(address(game)).json()["state"]
    assert state["urls"]["next"] == other.get_absolute_url()


def test_the_public_may_watch_a_stream_of_a_public_groups_game(group, game, client):
    group.is_public = True
    group.save()
    assert client.get(f"{group.url('stream')}?topic={game.topic}").status_code == 204
