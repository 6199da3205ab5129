import copy
import json

import pytest
from django.core.cache import cache
from django.db import transaction

from groups.models import Change, Player
from tests.groups.api.calling import MATCH, PLAY, POSTS, writer

AWKWARD = [
    *(b"NaN", b"-Infinity", b"1e999999", b"9" * 400, b"-1", b"1e-999999", b"true", b"null"),
    *(b"[]", b"[[]]", b'{"\\ud800":1}', b'""', b'"a\\u0000"', b'"\\ud800"'),
    b'"' + b"x" * 30_000 + b'"',
]
IN_FULL = {
    "plays": {
        "game": "Azul",
        "date": "2024-05-01",
        "scoring": "highest",
        "rated": True,
        "note": "",
        "seats": [
            {"player": None, "guest_name": "Di", "score": 1, "place": 1, "winner": True, "team": ""}
        ],
    },
    "dailies": POSTS["dailies"] | {"date": "2024-05-01", "hints": 1, "mode": "daily"},
    "shares": POSTS["shares"],
    "backgammon/games": POSTS["backgammon/games"] | {"cube": 2, "winner_hints": 0},
    "backgammon/matches": MATCH
    | {"games": [{"winner": "Ann", "cube": 1}], "unrated": "friendly", "confirmed": True},
}


def places_in(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from places_in(each, (*path, key))


def replaced(body, place, raw):
    body = inner = copy.deepcopy(body)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = "HERE"
    return json.dumps(body).encode().replace(b'"HERE"', raw)


@pytest.mark.parametrize("path", IN_FULL)
def test_an_awkward_value_in_any_field_is_taken_or_blamed_on_that_field(group, path):
    bot = writer(group)
    bot.post(path, IN_FULL[path])
    for place in places_in(IN_FULL[path]):
        for raw in AWKWARD:
            cache.clear()
            with transaction.atomic():
                response = bot.send("POST", path, replaced(IN_FULL[path], place, raw))
                transaction.set_rollback(True)
            if response.status_code == 201:
                assert raw in (b"-1", b"true", b"null", b"[]", b'""'), (place, raw)
            else:
                assert response.status_code == 422, (place, raw[:20])
                assert response.json()["errors"][0]["field"].startswith(place[0]), (place, raw[:20])


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 422, "JSON object"),
        (b"[]", 422, "JSON object"),
        (b"null", 422, "JSON object"),
        (b"game=Azul", 400, "not JSON"),
        (b'{"game": "\xe9"}', 400, "UTF-8"),
        (b'{"game": "Azul", "game": "Go"}', 400, "twice"),
        (b"[" * 100_000, 400, "too deep"),
        (b"9" * 5000, 400, "too long"),
        (b"1e" + b"9" * 30, 400, "too long"),
        (b" " * 3_000_000, 413, "too large"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_body_that_cannot_be_read_is_told_why(group, body, status, words):
    response = writer(group).send("POST", "plays", body)
    [error] = response.json()["errors"]
    assert (response.status_code, error["field"]) == (status, None)
    assert words in error["message"]


@pytest.mark.parametrize("date", ["0001-01-01", "1899-12-31", "8999-12-31", "9999-12-31", 20240501])
def test_a_far_off_date_is_refused(group, date):
    bot = writer(group)
    for path in POSTS:
        assert bot.refusal("POST", path, POSTS[path] | {"date": date}) == (422, "date"), path


def test_every_wrong_field_is_named_at_once(group):
    body = {"seats": [{"player": "Ann"}, {"player": "Bo", "socre": 3, "place": 0}]}
    blamed = writer(group).refusal("POST", "plays", body)
    assert blamed == (422, "game", "seats[1].place", "seats[1].socre")


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("standings/league?date=1/2/2024", "date"),
        ("standings/league?date=2024-02-30", "date"),
        ("standings/day?date=9999-12-31", "date"),
        ("plays?since=1700000000", "since"),
        ("plays?limit=201", "limit"),
        ("plays?after=nothing", "after"),
    ],
)
def test_a_wrong_parameter_is_named(group, address, field):
    assert writer(group).refusal("GET", address) == (422, field)


def test_a_wrong_address_or_method_gets_the_same_shape(group):
    bot = writer(group)
    assert bot.refusal("GET", "plays/") == (404, None)
    assert bot.refusal("PATCH", "plays") == (405, None)
    assert set(bot.send("PATCH", "plays")["Allow"].split(", ")) == {"GET", "POST"}
    assert bot.send("HEAD", "plays").status_code == 200


def test_a_body_in_chunks_is_asked_for_its_length(group, client):
    headers = {"Transfer-Encoding": "chunked"}
    assert client.generic("POST", f"{writer(group).root}plays", headers=headers).status_code == 411


def test_a_refused_post_leaves_nothing_behind(group):
    bot, entries = writer(group), Change.objects.count()
    twice = PLAY | {"seats": [{"player": "Ann", "score": 1}, {"player": "ANN", "score": 2}]}
    assert bot.refusal("POST", "plays", twice) == (422, "seats")
    assert bot.refusal("POST", "dailies", POSTS["dailies"] | {"result": 0}) == (422, "result")
    assert (Player.objects.count(), Change.objects.count()) == (0, entries)
