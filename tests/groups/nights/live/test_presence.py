import datetime as dt

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from groups.nights.models import Play
from tests.groups.nights.live.factories import score, start
from tests.helpers import client_for, text_of


@pytest.fixture
def clock():
    with time_machine.travel(dt.datetime(2025, 7, 4, 20, 4, tzinfo=dt.UTC), tick=False) as clock:
        yield clock


@pytest.fixture
def sheet(clock, group):
    score(sheet := start(group), 0, 5)
    return sheet


def url(route, sheet):
    return sheet.group.url(route, sheet.public_id)


def finish_page(client, sheet):
    return text_of(client.get(url("finish_sheet", sheet)))


def test_the_finish_page_names_a_silent_phone_until_it_is_heard(clock, sheet, as_member, as_admin):
    for client in (as_member, as_admin):
        client.get(url("sync_sheet", sheet))
    clock.shift(3)
    assert "heard from" not in finish_page(as_admin, sheet)
    clock.shift(60)
    assert "Mo’s phone has not been heard from since 21:04." in finish_page(as_admin, sheet)
    assert "Ada’s phone" not in finish_page(as_admin, sheet)
    clock.shift(dt.timedelta(hours=4))
    assert "since 21:04 on 4 Jul." in finish_page(as_admin, sheet)
    as_member.get(url("sync_sheet", sheet))
    assert "heard from" not in finish_page(as_admin, sheet)


def test_phones_that_answer_at_the_same_moment_are_both_heard(
    clock, sheet, as_member, as_admin, as_owner, monkeypatch
):
    for client in (as_member, as_admin):
        client.get(url("sync_sheet", sheet))
    clock.shift(60)
    store, overtaking = cache.set, [as_admin]

    def store_after_another_phone(key, *entry):
        if key.startswith("sheet-phones") and overtaking:
            overtaking.pop().get(url("sync_sheet", sheet))
        store(key, *entry)

    monkeypatch.setattr(cache, "set", store_after_another_phone)
    as_member.get(url("sync_sheet", sheet))
    assert not overtaking
    assert "heard from" not in finish_page(as_owner, sheet)


def test_one_person_may_have_two_phones(clock, sheet, member, as_member):
    client_for(member.user).get(url("sync_sheet", sheet))
    clock.shift(60)
    assert "Your other phone has not been heard from" in finish_page(as_member, sheet)


def test_a_phone_that_has_left_is_not_named(clock, sheet, as_member, as_admin):
    as_member.get(url("sync_sheet", sheet))
    as_member.get(url("sync_sheet", sheet), {"leaving": ""})
    clock.shift(60)
    assert "heard from" not in finish_page(as_admin, sheet)


def test_a_poll_that_arrives_after_its_page_has_left_is_not_counted(
    clock, sheet, as_member, as_admin
):
    as_member.get(url("sync_sheet", sheet), {"leaving": "", "visit": "a"})
    as_member.get(url("sync_sheet", sheet), {"visit": "a"})
    clock.shift(60)
    assert "heard from" not in finish_page(as_admin, sheet)
    as_member.get(url("sync_sheet", sheet), {"visit": "b"})
    clock.shift(60)
    assert "heard from" in finish_page(as_admin, sheet)


def test_a_save_is_held_once_for_a_phone_not_yet_warned_of(clock, sheet, as_member, as_admin):
    as_member.get(url("sync_sheet", sheet))
    clock.shift(60)
    held = as_admin.post(url("finish_sheet", sheet), {"totals": "5 0", "note": "Close"})
    assert "Mo’s phone" in text_of(held)
    assert "Close" in text_of(held)
    assert not Play.objects.exists()
    warned = {"totals": "5 0", "warned_of": held.context["silent"][0].id}
    assert as_admin.get(url("sheet_phones", sheet), warned).status_code == 204
    as_admin.post(url("finish_sheet", sheet), warned)
    assert Play.objects.get().verdict() == "won by Ann"


def test_a_poll_writes_nothing_to_the_database(sheet, as_member):
    as_member.get(sheet.get_absolute_url())
    with CaptureQueriesContext(connection) as queries:
        as_member.get(url("sync_sheet", sheet))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
