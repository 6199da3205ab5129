"""Walks every operation in the API's description."""

import re

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.api import api
from groups.models import Group, Role
from tests.groups.api.calling import (
    COMPETITION,
    DAILY,
    GAME,
    MATCH,
    PLAY,
    POSTS,
    SHARE,
    Caller,
    writer,
)
from tests.helpers import client_for
from tests.routes import grow_world, make_world

pytestmark = pytest.mark.django_db

AGAIN = {"version": 1, "date": "2024-05-01"}
# A body that each operation accepts.
OPERATIONS = {
    "read_board": b"",
    "list_players": b"",
    "read_player": b"",
    "list_plays": b"",
    "record_play": PLAY,
    "read_play": b"",
    "correct_play": PLAY | AGAIN,
    "delete_play": b"",
    "list_dailies": b"",
    "record_daily": DAILY,
    "record_share": SHARE,
    "read_daily": b"",
    "correct_daily": {"result": 2, "version": 1},
    "delete_daily": b"",
    "list_games": b"",
    "record_game": GAME,
    "read_game": b"",
    "correct_game": GAME | AGAIN,
    "delete_game": b"",
    "list_matches": b"",
    "record_match": MATCH,
    "read_match": b"",
    "correct_match": MATCH | AGAIN,
    "delete_match": b"",
    "start_competition": COMPETITION,
    "read_competition": b"",
}


def operations():
    return {
        operation["operationId"]: (method.upper(), path.removeprefix("/api/v1/groups/{slug}/"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method, operation in methods.items()
    }


def filled_in(path, world):
    return path.format(
        board="league",
        player_id=world.player.public_id,
        play_id=world.play.public_id,
        daily_id=world.daily.public_id,
        game_id=world.backgammon_game.public_id,
        match_id=world.backgammon_match.public_id,
        competition_id=world.competition.public_id,
    )


def test_every_operation_has_an_entry():
    assert set(operations()) == set(OPERATIONS)


def test_every_operation_admits_only_those_it_should():
    world, other = make_world(), make_world()
    group, ok = world.group, "allowed"
    callers = {
        "nobody": Caller(group),
        "the owner's cookie": Caller(group, client=client_for(world.members[Role.OWNER].user)),
        "a made-up token": Caller(group, "tt_nonsense"),
        "another group's token": Caller(group, other.writer),
        "read-only": Caller(group, world.reader),
        "read-write": Caller(group, world.writer),
    }
    # For each caller in turn, the answer to a read and to a write.
    states = [
        ({"is_public": True}, [(ok, 401), (ok, 401), (401, 401), (404, 404), (ok, 403), (ok, ok)]),
        ({}, [(404, 404), (404, 404), (401, 401), (404, 404), (ok, 403), (ok, ok)]),
        (
            {"is_public": True, "closed_at": timezone.now()},
            [(404, 404), (404, 404), (401, 401), (404, 404), (404, 404), (404, 404)],
        ),
    ]
    no_such_group = Caller(Group(slug="nowhere")).send("GET", "players")

    def outcome(caller, method, path, body):
        cache.clear()
        with transaction.atomic():
            response = caller.send(method, path, body)
            transaction.set_rollback(True)
        if response.status_code == 404:
            assert response.content == no_such_group.content
        assert "private" in response["Cache-Control"]
        return ok if response.status_code < 300 else response.status_code

    for name, (method, path) in operations().items():
        body = OPERATIONS[name]
        for state, answers in states:
            Group.objects.filter(pk=group.pk).update(**{"is_public": False} | state)
            for (who, caller), wanted in zip(callers.items(), answers, strict=True):
                got = outcome(caller, method, filled_in(path, world), body)
                assert got == wanted[method != "GET"], (name, state, who)
        Group.objects.update(is_public=True, closed_at=None)
        if "_id}" in path:
            assert outcome(callers["read-write"], method, filled_in(path, other), body) == 404, name


def test_a_longer_history_adds_no_queries_to_any_read():
    world = make_world()
    caller = Caller(world.group, world.reader)

    def counts():
        found = {}
        for name, (method, path) in operations().items():
            if method == "GET":
                with CaptureQueriesContext(connection) as queries:
                    caller.get(filled_in(path, world))
                found[name] = len(queries)
        return found

    short = counts()
    grow_world(world)
    assert {name: (short[name], n) for name, n in counts().items() if n > short[name]} == {}


def test_without_a_token_there_are_no_notes_and_no_deleted_results(group):
    Group.objects.update(is_public=True)
    bot, public = writer(group), Caller(group)
    play = bot.post("plays", PLAY | {"note": "A secret"})
    assert bot.get(f"plays/{play['id']}")["note"] == "A secret"
    assert public.get(f"plays/{play['id']}")["note"] is None
    assert "secret" not in public.send("GET", "plays").text
    bot.delete(f"plays/{play['id']}")

    bodies = POSTS | {"backgammon/matches": MATCH | {"score": None, "games": [{"winner": "Bo"}]}}
    del bodies["shares"]
    for path, body in bodies.items():
        bot.post(path, body)
    addresses = [f"{path}/{each['id']}" for path in bodies for each in bot.get(path)["items"]]
    in_the_match = addresses.pop(2)
    for address in addresses:
        bot.delete(address)
    for address in [*addresses, in_the_match]:
        assert bot.get(address)["deleted"]
        assert public.refusal("GET", address) == (404, None)
    assert [public.get(path)["items"] for path in bodies] == [[]] * 4


def test_an_activity_that_is_switched_off_is_not_there(group):
    bot = writer(group)
    Group.objects.update(activities=["dailies"])
    assert bot.refusal("POST", "plays", PLAY) == (404, None)
    assert bot.refusal("GET", "backgammon/games") == (404, None)
    assert re.search(
        "Try day, week, month, dailies and puzzles", bot.send("GET", "standings/league").text
    )


def test_calls_are_limited_for_each_token_and_each_address(group, settings, time_machine):
    time_machine.move_to(group.created_at, tick=False)
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "api": 2}
    one, another, guesser = writer(group), writer(group), Caller(group, "tt_guess")
    for caller, status in ((guesser, 401), (one, 200), (another, 200)):
        responses = [caller.send("GET", "players") for _ in range(3)]
        assert [each.status_code for each in responses] == [status, status, 429]
        assert responses[-1]["Retry-After"] == "60"
    assert Caller(group).refusal("GET", "players") == (429, None)
    time_machine.shift(60)
    assert one.get("players")["items"] == []
