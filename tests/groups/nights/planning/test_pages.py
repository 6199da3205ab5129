import datetime as dt
import html
import re

import pytest

from groups.access.actors import OPERATOR, Actor
from groups.models import Group
from groups.nights.planning.models import Plan, Repeat
from groups.nights.planning.services import plans
from tests.factories import UserFactory
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import score, start
from tests.groups.nights.planning.factories import named, plan, poll, queue, repeat, say
from tests.helpers import client_for, text_of

NEW = {"token": "t", "date": "2027-03-04", "time": "19:30"}


def picked(client, url):
    seats = client.get(url).context["form"].seats
    return [name for seat in seats if (name := seat["name"].value())]


@pytest.mark.parametrize(("every", "nights"), [("", 1), ("week", 12)])
def test_a_form_sent_twice_plans_once(group, as_member, every, nights):
    sent = [as_member.post(group.url("add_plan"), NEW | {"every": every}).url for _ in range(2)]
    assert (sent[0], Plan.objects.count()) == (sent[1], nights)
    other = as_member.post(group.url("add_plan"), NEW | {"every": every, "place": "Pub"})
    assert (other.status_code, Plan.objects.count()) == (409, nights)


def test_a_stale_edit_keeps_what_was_typed_and_can_be_sent_again(group, as_admin):
    night = plan(group)
    url = group.url("edit_plan", night.public_id)
    as_admin.post(url, NEW | {"version": 0, "place": "Pub"})
    stale = as_admin.post(url, NEW | {"version": 0, "place": "Hall"})
    assert (stale.status_code, Plan.objects.get().place) == (409, "Pub")
    as_admin.post(url, stale.context["form"].data)
    assert Plan.objects.get().place == "Hall"
    assert "Ada moved a game night to Thursday 4 March" in text_of(as_admin.get(group.url("log")))


def test_a_repeat_is_changed_and_ended_through_its_pages(group, as_admin):
    regular = repeat(group)
    as_admin.post(group.url("edit_repeat", regular.public_id), NEW | {"every": "month"})
    assert Repeat.objects.get().pattern == "the first Thursday of each month at 19:30"
    page = as_admin.post(group.url("end_repeat", regular.public_id), follow=True)
    assert "Nothing is planned" in text_of(page)


def test_a_member_changes_only_what_they_planned_or_host(group, member, as_member):
    nights = plan(group, by=Actor.of(member)), plan(group, host=member.player), plan(group)
    sent = [as_member.post(group.url("cancel_plan", night.public_id)) for night in nights]
    assert [response.status_code for response in sent] == [302, 302, 403]


def test_one_tap_on_the_home_page_answers_the_next_night(group, as_member):
    plans.set_cancelled(plan(group, dt.date(2027, 3, 2)), cancelled=True, by=OPERATOR)
    night = plan(group, limit=1)
    say(night, "Ann")
    data = {"reply": "yes", "back": "home"}
    home = as_member.post(group.url("answer_plan", night.public_id), data, follow=True)
    assert "Next night: Mon 8 Mar at 19:30 You are 1st on the waiting list" in text_of(home)
    nights = text_of(as_member.get(group.url("nights")))
    assert "The next night Mon 8 Mar at 19:30 1 coming · full · 1 waiting" in nights


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"reply": "perhaps"}, "Answer yes, maybe or no."),
        ({"reply": "yes", "guests": "10"}, "Bring up to 9 guests."),
        ({"reply": "yes", "player": ""}, "Choose the player to answer for."),
    ],
)
def test_a_bad_answer_says_why(group, as_member, data, message):
    night = plan(group)
    page = as_member.post(group.url("answer_plan", night.public_id), data, follow=True)
    assert message in text_of(page)
    assert queue(night) == ([], [])


def test_the_text_for_the_chat(group, as_member):
    night = plan(group, place="Pub", host=named(group, "Hal"), limit=4)
    say(night, "Ann", guests=1)
    say(night, "Bo", "maybe")
    assert as_member.get(night.get_absolute_url()).context["text"].splitlines() == [
        "Game night, Monday 8 March at 19:30",
        "Pub, hosted by Hal",
        "Coming: Hal and Ann +1",
        "Maybe: Bo",
        "1 place left",
        f"Can you come? http://testserver{night.get_absolute_url()}",
    ]


@pytest.mark.parametrize("signed_in", [False, True])
def test_the_public_sees_neither_the_place_nor_who_is_coming(group, as_member, signed_in):
    Group.objects.update(is_public=True)
    private = {"place": "Elm Road", "note": "Doorcode", "host": named(group, "Halvard")}
    night, offered = plan(group, group.today(), **private), poll(group, **private)
    repeat(group, **private)
    say(night, "Annika")
    urls = [
        *(group.url(name) for name in ("home", "fresh_home", "nights", "plans", "calendar")),
        *(group.url(name, night.public_id) for name in ("plan", "plan_calendar")),
        group.url("night", night.date),
        offered.get_absolute_url(),
    ]

    def secrets_shown(client):
        everything = "".join(client.get(url).text for url in urls)
        return [w for w in ("Elm Road", "Doorcode", "Halvard", "Annika") if w in everything]

    assert secrets_shown(client_for(UserFactory() if signed_in else None)) == []
    assert len(secrets_shown(as_member)) == 4


@pytest.mark.parametrize("route", ["record_play", "start_sheet"])
def test_those_with_a_place_are_picked_until_the_night_ends(group, as_member, time_machine, route):
    night = plan(group, dt.date(2027, 3, 4), limit=3)
    say(night, "Ann", guests=1)
    say(night, "Di", "maybe")
    say(night, "Bo Cy")
    found = []
    for now in ("03-03 20:00", "03-04 19:00", "03-05 01:00", "03-05 05:00"):
        time_machine.move_to(f"2027-{now}+00:00")
        found.append(picked(as_member, group.url(route)))
    assert found == [[], ["Ann", "Bo", "Guest"], ["Ann", "Bo", "Guest"], []]


def test_of_two_plans_on_one_date_the_one_under_way_is_picked(group, as_member, time_machine):
    say(plan(group, group.today(), dt.time(14)), "Ann")
    say(plan(group, dt.date(2027, 3, 2), dt.time(0, 30)), "Bo")
    assert picked(as_member, group.url("record_play")) == ["Ann"]
    time_machine.move_to("2027-03-02 00:45+00:00")
    assert picked(as_member, group.url("record_play")) == ["Bo"]


@pytest.mark.parametrize(("hour", "word"), [(14, "Today"), (19, "Tonight")])
def test_on_the_day_the_home_page_says_so_and_a_play_starts_at_its_place(
    group, as_member, hour, word
):
    plan(group, group.today(), dt.time(hour), place="Pub")
    assert f"Can you come {word.lower()} at {hour}:00?" in text_of(as_member.get(group.url("home")))
    assert f"{word} Mon 1 Mar at {hour}:00" in text_of(as_member.get(group.url("nights")))
    assert as_member.get(group.url("record_play")).context["form"]["location"].value() == "Pub"


def test_a_plan_and_its_plays_are_one_page(group, as_member):
    night = plan(group, group.today())
    played = play(group, date=group.today())
    assert played.get_absolute_url() in as_member.get(night.get_absolute_url()).text
    assert night.get_absolute_url() in as_member.get(group.url("night", night.date)).text


@pytest.mark.parametrize(
    ("day", "link"), [(1, "Record a play"), (1, "Score live"), (3, "Add a play to this night")]
)
def test_a_form_opened_from_one_of_two_plans_has_its_people(
    group, as_member, time_machine, day, link
):
    earlier = plan(group, group.today(), dt.time(14))
    say(earlier, "Ann")
    say(plan(group, group.today()), "Bo")
    time_machine.move_to(f"2027-03-0{day} 20:00+00:00")
    page = as_member.get(earlier.get_absolute_url()).text
    (url,) = re.findall(f'href="([^"]+)">{link}<', page)
    assert picked(as_member, html.unescape(url)) == ["Ann"]


@pytest.mark.parametrize(
    ("hour", "table", "place"),
    [
        (12, "Cy Di", "Pub"),
        (12, "Ed Flo", ""),
        (20, "Ann Bo Cy", "Hall"),
        (20, "Ed Guest", "Pub"),
        (15, "Ed Flo", "Hall"),
    ],
)
def test_a_sheet_is_offered_the_place_of_its_plan(group, member, time_machine, hour, table, place):
    say(plan(group, group.today(), dt.time(14), place="Hall"), "Ann Bo")
    say(plan(group, group.today(), place="Pub"), "Cy Di")
    time_machine.move_to(f"2027-03-01 {hour}:00+00:00")
    sheet = start(group, table)
    score(sheet, 0, 5)
    form = client_for(member.user).get(group.url("finish_sheet", sheet.public_id)).context["form"]
    assert (form["location"].value() or "") == place
