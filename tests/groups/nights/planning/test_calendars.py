import datetime as dt
import logging

from icalendar import Calendar

from config.logs import DiscreetFormatter
from groups.access.actors import OPERATOR, Actor
from groups.models import Group
from groups.nights.planning.models import Feed
from groups.nights.planning.services import plans
from groups.nights.planning.services.checks import DetailsInput
from groups.nights.planning.services.feeds import issue_feed
from groups.services.group_export import export_group
from groups.services.groups import set_closed
from tests.groups.nights.planning.factories import plan, say


def events(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).events


def test_an_event_keeps_its_uid_as_it_is_moved_and_cancelled(group, member, as_member, client):
    night = plan(group, dt.date(2027, 4, 1), minutes=120)
    feed = issue_feed(group, by=Actor.of(member)).get_absolute_url()

    def seen():
        [event] = events(client.get(feed))
        assert [event] == events(as_member.get(group.url("plan_calendar", night.public_id)))
        assert event["uid"] == f"{night.public_id}@tabletopper"
        return event["sequence"], f"{event.start:%d %H:%M %Z}-{event.end:%H:%M}", event["status"]

    say(night, "Ann")
    assert seen() == (0, "01 18:30 UTC-20:30", "CONFIRMED")
    plans.change_plan(
        night, dt.date(2027, 4, 2), night.time, DetailsInput(), version=0, by=OPERATOR
    )
    assert seen() == (1, "02 18:30 UTC-22:30", "CONFIRMED")
    plans.set_cancelled(night, cancelled=True, by=OPERATOR)
    assert seen() == (2, "02 18:30 UTC-22:30", "CANCELLED")


def test_typed_text_stays_text(group, as_member):
    night = plan(group, place="Ł; 1, High St", note="a\x07\r\nEND:VEVENT\nBEGIN:VEVENT")
    [event] = events(as_member.get(group.url("plan_calendar", night.public_id)))
    assert event["location"] == "Ł; 1, High St"
    assert event["description"].startswith("a\nEND:VEVENT\nBEGIN:VEVENT\nhttp://")


def test_a_line_break_in_a_groups_name_adds_no_line_to_its_feed(group, as_member):
    Group.objects.update(name="Ours\nEND:VCALENDAR")
    assert as_member.get(group.url("calendar")).text.splitlines().count("END:VCALENDAR") == 1


def test_only_a_public_group_has_a_public_feed(group, client, as_member):
    plan(group, place="Pub")
    assert client.get("/g/club/calendar.ics").status_code == 404
    Group.objects.update(is_public=True)
    for reader in (client, as_member):
        [event] = events(reader.get("/g/club/calendar.ics"))
        assert "location" not in event


def test_a_members_address_is_replaced_once_and_stops_when_they_leave(group, as_member, client):
    as_member.post(group.url("subscribe"))
    old = Feed.objects.get()
    as_member.post(group.url("subscribe"), {"replacing": old.secret})
    new = Feed.objects.get()
    as_member.post(group.url("subscribe"), {"replacing": old.secret})
    assert client.get(old.get_absolute_url()).status_code == 404
    assert "private" in client.get(new.get_absolute_url())["Cache-Control"]
    assert client.get(new.get_absolute_url()).status_code == 200

    as_member.post(group.url("leave"))

    assert client.get(new.get_absolute_url()).status_code == 404


def test_a_closed_groups_feed_stops(group, member, client):
    feed = issue_feed(group, by=Actor.of(member))
    set_closed(group, closed=True, by=OPERATOR)
    assert client.get(feed.get_absolute_url()).status_code == 404


def test_the_secret_is_in_no_export_or_log(group, member):
    feed = issue_feed(group, by=Actor.of(member))
    record = logging.makeLogRecord({"msg": f"Not Found: {feed.get_absolute_url()}"})
    assert DiscreetFormatter().format(record) == "Not Found: /calendar/…"
    assert feed.secret not in "".join(export_group(group))
