import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import transaction

from groups.access.actors import OPERATOR
from groups.models import Group
from groups.nights.live.services import abandon_sheet
from groups.streams import hub
from groups.streams.channels import LoopbackChannel
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import finish, score, send, start


@pytest.fixture
def published(monkeypatch, django_capture_on_commit_callbacks):
    """Gives the topics that some work nudges."""

    def topics_of(work):
        messages = []
        monkeypatch.setattr(LoopbackChannel, "publish", lambda _, text: messages.append(text))
        with django_capture_on_commit_callbacks(execute=True):
            work()
            assert not messages, "nudged before the commit"
        return {message.split()[1] for message in messages}

    return topics_of


def test_a_tap_nudges_its_sheet_once_and_leaves_the_group_alone(group, published):
    sheet, taps = start(group), []
    revision = Group.objects.get().revision
    assert published(lambda: taps.append(score(sheet, 0, 1))) == {f"{sheet.topic}@1"}
    assert published(lambda: send(sheet, *taps)) == set()
    assert Group.objects.get().revision == revision
    assert published(lambda: finish(sheet)) == {f"{sheet.topic}@2", "group", "waiting"}
    other = start(group)
    assert published(lambda: abandon_sheet(other, by=OPERATOR)) == {f"{other.topic}@1", "waiting"}


def test_a_change_that_is_rolled_back_nudges_nobody(group, published):
    def rolled_back():
        with suppress(ZeroDivisionError), transaction.atomic():
            play(group)
            raise ZeroDivisionError

    assert published(rolled_back) == set()
    assert published(lambda: play(group)) == {"group"}


@pytest.mark.parametrize(
    ("topics", "public", "members"),
    [(["group", "progress"], 204, 204), (["sheet.abc"], 403, 204), (["a\nb"], 400, 400)],
)
def test_who_may_listen_to_what(group, client, as_member, topics, public, members):
    """The test client is a WSGI server, under which a stream is a 204."""
    Group.objects.update(is_public=True)
    statuses = [
        each.get(group.url("stream"), {"topic": topics}).status_code for each in (client, as_member)
    ]
    assert statuses == [public, members]


def run(work):
    """In a thread, since Playwright may have left an event loop running in this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, work).result()


def test_a_stream_gathers_its_nudges_pings_when_idle_and_ends(monkeypatch):
    monkeypatch.setattr(hub, "PING_SECONDS", 0.01)

    async def listen():
        streams = hub.Hub()
        streams.connected()
        events = streams.events(1, ["a", "b"])
        heard = [await anext(events)]
        for message in ("1 a@4", "1 b@5", "1 b@4", "2 a"):
            streams.receive(message)
        heard += [await anext(events), await anext(events)]
        streams.connected()  # again, after Redis has restarted
        heard.append(await anext(events))
        streams.disconnected()
        return heard + [event async for event in events], streams.has_room

    both = b"data: a\n\ndata: b\n\n"
    assert run(listen()) == ([both, b"data: a@4\n\ndata: b\n\n", b"data: ping\n\n", both], False)


@pytest.mark.parametrize(("pages", "at_once"), [(hub.CROWD, True), (1000, False)])
def test_a_crowd_is_nudged_over_time(pages, at_once):
    async def count_woken():
        streams = hub.Hub()
        streams.connected()
        every = [streams.events(1, ["group"]) for _ in range(pages)]
        await asyncio.gather(*map(anext, every))
        streams.receive("1 group")
        return sum(stream.wake.is_set() for stream in streams._streams)

    assert run(count_woken()) == (pages if at_once else 0)
