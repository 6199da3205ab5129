import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from groups.api.models import Receipt
from groups.models import Change
from tests.factories import GroupFactory
from tests.groups.api.calling import GAME, PLAY, POSTS, Caller, writer


@pytest.mark.parametrize("path", POSTS)
def test_a_repeat_saves_nothing_and_gets_the_first_answer(group, path):
    bot = writer(group)
    first = bot.send("POST", path, POSTS[path], key="k")
    saved = first.json().get("results", [first.json()])[0]
    bot.delete(f"{path.replace('shares', 'dailies')}/{saved['id']}")
    entries = Change.objects.count()
    again = bot.send("POST", path, dict(reversed(POSTS[path].items())), key="k")
    assert (again.status_code, again.content) == (201, first.content)
    assert Change.objects.count() == entries


def test_a_key_is_for_one_request(group):
    bot = writer(group)
    bot.post("plays", PLAY, key="k")
    assert bot.refusal("POST", "plays", PLAY | {"game": "Go"}, key="k") == (409, "Idempotency-Key")
    assert bot.refusal("POST", "backgammon/games", GAME, key="k") == (409, "Idempotency-Key")
    assert writer(GroupFactory()).post("backgammon/games", GAME, key="k")["winner"] == "Ann"


def test_a_refusal_does_not_use_up_its_key(group):
    bot = writer(group)
    assert bot.refusal("POST", "plays", PLAY | {"date": "2999-01-01"}, key="k") == (422, "date")
    assert bot.post("plays", PLAY, key="k")["version"] == 1


def test_without_a_key_the_same_play_twice_is_two(group):
    bot = writer(group)
    assert bot.post("plays", PLAY)["id"] != bot.post("plays", PLAY)["id"]


@pytest.mark.parametrize("key", ["", "k" * 201, "clé"])
def test_a_key_that_cannot_be_kept_is_refused(group, key):
    assert writer(group).refusal("POST", "plays", PLAY, key=key) == (422, "Idempotency-Key")


def test_a_key_outlasts_its_answer(group, time_machine):
    bot = writer(group)
    first = bot.post("plays", PLAY, key="k")
    bot.delete(f"plays/{first['id']}")
    time_machine.move_to(timezone.now() + dt.timedelta(days=400))
    again = bot.post("plays", PLAY, key="k")
    assert (again["id"], again["deleted"]) == (first["id"], True)
    assert Receipt.objects.get().answer == ""


@pytest.mark.django_db(transaction=True)
def test_repeats_that_arrive_together_save_once_and_agree():
    group = GroupFactory()
    token, together = writer(group).token, Barrier(4)
    bot = Caller(group, token, Client())
    bot.post("plays", PLAY)

    def send(_):
        together.wait()
        try:
            return Caller(group, token, Client()).post("plays", PLAY | {"date": "2024-05-01"}, "k")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(send, range(4))
    assert others == [first] * 3
    assert len(bot.get("plays")["items"]) == 2
