import datetime as dt
import re

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from groups.models import Group, Role
from groups.nights.models import Play
from tests.dailies.factories import sheet
from tests.groups.nights.factories import play
from tests.helpers import client_for, text_of
from tests.routes import make_world, pages_of


def test_a_part_is_worked_out_once_for_each_change(group, as_member):
    def visit():
        with CaptureQueriesContext(connection) as queries:
            return text_of(as_member.get(group.url("home"))), len(queries)

    play(group, "Ann Bo")
    (first, cold), (again, warm) = visit(), visit()
    assert again == first
    assert warm < cold
    play(group, "Ann Bo")
    assert "Ann Roller 1031" in visit()[0]


def test_a_part_follows_the_groups_own_midnight(group, as_member, member, time_machine):
    Group.objects.update(time_zone="Asia/Kathmandu")
    time_machine.move_to("2026-03-29T18:14:00Z", tick=False)
    as_member.force_login(member.user)
    play(group, "Ann Bo", date=dt.date(2026, 3, 29))
    assert "3 days left" in text_of(as_member.get(group.url("home")))
    time_machine.shift(dt.timedelta(minutes=1))
    assert "2 days left" in text_of(as_member.get(group.url("home")))


def test_a_view_that_straddles_midnight_keeps_nothing_for_the_new_day(
    group, as_member, member, time_machine
):
    def past_midnight(execute, sql, *rest):
        if "groups_progress" in sql:  # asked once the view has run, and its page is being drawn
            time_machine.move_to("2026-01-06T00:00:00Z", tick=False)
        return execute(sql, *rest)

    time_machine.move_to("2026-01-05T23:59:59Z", tick=False)
    as_member.force_login(member.user)
    sheet(group, "2026-01-05,Ann,pipes,1:05", "2026-01-06,Bo,pipes,1:05")
    with connection.execute_wrapper(past_midnight):
        assert "players/" in as_member.get(group.url("puzzle_today")).text

    assert "Ann" not in as_member.get(group.url("puzzle_today")).text.split("<table")[1]


def test_every_reader_sees_what_they_would_with_nothing_kept(db, time_machine):
    time_machine.move_to(dt.datetime.now(dt.UTC), tick=False)
    world = make_world()
    Group.objects.update(is_public=True)
    Play._base_manager.update(note="For members only")
    readers = [client_for(world.members[role].user) for role in (Role.OWNER, Role.MEMBER)]
    readers.append(client_for(None))

    def read(client, url):
        return re.sub(r'name="(csrfmiddlewaretoken|token)" value="[^"]*"', "", client.get(url).text)

    kept = []
    for url in pages_of(world).values():
        cache.clear()
        readers[0].get(url).getvalue()
        if any("template.cache" in key for key in cache._cache):
            kept.append(url)
    assert len(kept) > 5

    for url in kept:
        in_turn = [read(client, url) for client in readers]
        for client, seen in zip(readers, in_turn, strict=True):
            assert not any(b'token" value' in part for part in cache._cache.values()), url
            cache.clear()
            assert read(client, url) == seen, url
