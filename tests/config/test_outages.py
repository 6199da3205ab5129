"""What people and programs are told while the database is busy or its disk is full."""

import datetime as dt
import logging
import re
import shutil
import time
from contextlib import nullcontext
from html import unescape

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.utils import timezone

from config import outages
from config.cache import ForgivingDiskCache
from groups.access.actors import OPERATOR
from groups.api.tokens import make_token
from groups.models import Player, Progress
from groups.outages import lock_wait, waiting_while_others_save
from groups.replay import recalculation, scheduling
from groups.writes.writing import writing
from tests.groups.nights.live.factories import start, totals
from tests.helpers import command, text_of
from tests.outages import lock_held, no_room, no_writing, sqlite_only

pytestmark = pytest.mark.django_db(transaction=True)

PLAY = {"game": "Azul", "seats": [{"player": "Ann", "score": 2}, {"player": "Bo", "score": 1}]}

either_outage = pytest.mark.parametrize(
    ("outage", "words", "retry_after"),
    [
        (lock_held, "site is busy", "5"),
        pytest.param(no_room, "disk is full", "60", marks=sqlite_only),
    ],
)


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(outages, "WAIT_SECONDS", 0)


def hidden_fields(response):
    found = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', response.text, re.DOTALL)
    return {name: unescape(value) for name, value in found}


@either_outage
def test_a_form_says_why_and_can_be_sent_again(group, as_admin, outage, words, retry_after):
    typed = {"players": "\n".join(f'<Player> "{number}"' for number in range(300))}
    with outage():
        response = as_admin.post(group.url("add_players"), typed)
    assert (response.status_code, response["Retry-After"]) == (503, retry_after)
    assert words in text_of(response)
    assert hidden_fields(response) == typed
    as_admin.post(group.url("add_players"), hidden_fields(response))
    assert Player.objects.filter(name__startswith="<Player>").count() == 300


def test_signing_in_can_be_sent_again_and_the_password_is_not_shown(client, member):
    member.user.email = "mo@example.com"
    member.user.set_password("open sesame")
    member.user.save()
    typed = {"login": "mo@example.com", "password": "open sesame"}
    with lock_held():
        response = client.post("/accounts/login/", typed)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "The site is busy" in text_of(response)
    assert "sesame" not in response.text
    client.post("/accounts/login/", hidden_fields(response) | {"password": "open sesame"})
    assert client.get(member.group.url("home")).status_code == 200


def test_the_api_says_when_to_try_again(group, client):
    token = make_token(group, "bot", can_write=True, by=OPERATOR)

    def post():
        headers = {"Authorization": f"Bearer {token}"}
        return client.post("/api/v1/groups/club/plays", PLAY, "application/json", headers=headers)

    with lock_held():
        response = post()
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "The site is busy" in response.json()["errors"][0]["message"]
    assert post().status_code == 201


@either_outage
def test_any_json_endpoint_says_when_to_try_again(group, as_member, outage, words, retry_after):
    sheet = start(group)
    taps = [
        {"key": f"tap-number-{n}", "kind": "score", "seat": 0, "line": 1, "amount": 1}
        for n in range(100)
    ]
    address = group.url("sync_sheet", sheet.public_id)
    with outage():
        response = as_member.post(address, taps, "application/json")
    assert (response.status_code, response["Retry-After"]) == (503, retry_after)
    assert words in response.json()["errors"][0]["message"]
    as_member.post(address, taps, "application/json")
    assert totals(sheet) == [100, 0]


def test_time_spent_queueing_counts_towards_the_wait(rf, monkeypatch):
    monkeypatch.setattr(outages, "WAIT_SECONDS", 600)
    request = rf.post("/")
    assert outages.wait_left(request) == 600
    request.scope = {"waiting_since": time.monotonic() - 600}
    assert outages.wait_left(request) == outages.LEAST_WAIT_SECONDS


@sqlite_only
@pytest.mark.parametrize("others_get_in", [True, False])
def test_a_save_waits_again_only_if_others_got_in_while_it_waited(group, others_get_in):
    with lock_held() as other:

        def then_let_go(execute, *statement):
            try:
                return execute(*statement)
            except OperationalError:
                if others_get_in:
                    other.execute("UPDATE groups_group SET name = 'Renamed'")
                other.execute("COMMIT")
                raise

        outcome = nullcontext() if others_get_in else pytest.raises(OperationalError)
        with (
            outcome,
            lock_wait(0),
            waiting_while_others_save(2),
            connection.execute_wrapper(then_let_go),
        ):
            Player.objects.create(group=group, name="Ann", name_key="ann")
    assert Player.objects.exists() == others_get_in


def test_pages_read_while_the_lock_is_held_and_the_sign_in_is_renewed_later(group, as_member):
    with lock_held():
        assert as_member.get(group.url("home")).status_code == 200
        assert as_member.get("/healthz").status_code == 200
    assert "renewed" not in as_member.session
    as_member.get(group.url("home"))
    assert "renewed" in as_member.session


@sqlite_only
def test_pages_read_on_a_disk_that_takes_nothing(group, as_member):
    with no_writing():
        response = as_member.get(group.url("home"))
    assert response.status_code == 200
    assert "renewed" not in as_member.session


def test_a_command_says_that_the_site_is_busy(group):
    with lock_held(), lock_wait(0), pytest.raises(CommandError, match="The site is busy"):
        command("recalculate", "club")


def test_a_replay_that_cannot_get_in_is_no_fault_and_is_tried_again(group, caplog):
    with writing(group, OPERATOR) as write:
        write.stale("nights")
    with lock_held(), lock_wait(0):
        recalculation.attempt(group, "nights")
    assert [record.levelno for record in caplog.records] == [logging.WARNING]
    assert Progress.objects.get(activity="nights").error == ""
    scheduling.resume_overdue(timezone.now() + dt.timedelta(minutes=1))
    assert Progress.objects.get(activity="nights").stale_from is None


@sqlite_only
def test_the_health_check_fails_on_a_full_disk(client, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert "disk is full" in response.text


def test_the_cache_carries_on_in_memory_on_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(ForgivingDiskCache, "next_try", 0.0)
    cache = ForgivingDiskCache(str(tmp_path), {"SHARDS": 1})
    with no_writing():
        cache.add("tries", 1)
        count = cache.incr("tries")
    assert count == 2
