import datetime as dt

import pytest

from groups.access.actors import OPERATOR, Actor
from groups.errors import NeedsConfirming, Refused
from groups.home import waiting_for
from groups.nights.planning import queries
from groups.nights.planning.models import Plan, Poll
from groups.nights.planning.services import plans, polls
from groups.nights.planning.services.checks import DetailsInput
from groups.services import members
from groups.services.merges import PlayerMerging
from tests.groups.nights.planning.factories import EVENING, named, poll, queue, tick
from tests.helpers import text_of


def options(offered):
    return [tally.option for tally in queries.tallies(offered)]


def test_ticks_on_the_fixed_date_become_yes_in_their_order(group, as_member):
    offered = poll(group, limit=2, place="Pub")
    first, second = options(offered)
    tick(first, "Di")
    tick(second, "Cy Ed Ann Bo Cy")
    tick(second, "Ed", can=False)

    night = polls.fix_date(offered, second, by=OPERATOR)

    assert (night.date, night.place) == (second.date, "Pub")
    assert queue(night) == (["Cy", "Ann"], ["Bo"])
    assert as_member.get(offered.get_absolute_url()).url == night.get_absolute_url()


def test_a_date_is_fixed_once(group):
    offered = poll(group)
    first, second = options(offered)
    assert polls.fix_date(offered, first, by=OPERATOR) == polls.fix_date(
        offered, first, by=OPERATOR
    )
    with pytest.raises(Refused, match="has been fixed: Monday 8 March at 19:30"):
        polls.fix_date(offered, second, by=OPERATOR)
    with pytest.raises(Refused, match="has been fixed"):
        tick(second, "Ann")
    assert Plan.objects.count() == 1


def test_changing_the_dates_keeps_ticks_or_asks_first(group):
    offered = poll(group)
    first, second = options(offered)
    tick(first, "Ann")
    tick(second, "Bo")
    dates = {(first.date, dt.time(18)): "", (dt.date(2027, 4, 1), EVENING): ""}
    with pytest.raises(NeedsConfirming, match="15 March at 19:30 will go, with its 1 tick"):
        polls.change_poll(offered, dates, DetailsInput(), version=0, by=OPERATOR, confirmed=False)

    polls.change_poll(offered, dates, DetailsInput(), version=0, by=OPERATOR)

    assert [(str(each.option), len(each.players)) for each in queries.tallies(offered)] == [
        ("Monday 8 March at 18:00", 1),
        ("Thursday 1 April at 19:30", 0),
    ]


def test_dates_are_offered_ticked_and_fixed_through_the_pages(group, as_member):
    data = {"token": "t", "date0": "2027-03-05", "time0": "19:00", "date1": "2027-03-05"}
    assert "at least two different" in text_of(as_member.post(group.url("add_poll"), data))
    for _ in range(2):
        as_member.post(group.url("add_poll"), data | {"date2": "2027-03-06"})
    offered = Poll.objects.get()
    choice = {"option": options(offered)[1].public_id, "can": "true"}

    page = as_member.post(group.url("tick_date", offered.public_id), choice, follow=True)
    assert "Sat 6 Mar at 19:00 1 can: Mo Most ticks" in text_of(page)
    page = as_member.post(group.url("fix_date", offered.public_id), choice, follow=True)
    assert "You are coming." in text_of(page)


def test_a_poll_that_is_withdrawn_or_past_is_not_listed(group, time_machine):
    withdrawn, offered = poll(group), poll(group)
    polls.set_withdrawn(withdrawn, withdrawn=True, by=OPERATOR)
    assert list(queries.open_polls(group)) == [offered]
    time_machine.move_to("2027-03-16 12:00+00:00")
    assert list(queries.open_polls(group)) == []


def test_once_its_night_is_cancelled_another_date_can_be_fixed(group, as_admin, member):
    offered = poll(group)
    first, second = options(offered)
    tick(first, "Ann")
    tick(second, "Bo Mo Cy")
    wrong = polls.fix_date(offered, first, by=OPERATOR)
    with pytest.raises(Refused, match="has been fixed"):
        polls.set_withdrawn(offered, withdrawn=False, by=OPERATOR)
    plans.set_cancelled(wrong, cancelled=True, by=OPERATOR)
    members.remove(member, by=OPERATOR)
    url = group.url("reopen_poll", offered.public_id)
    assert url in as_admin.get(wrong.get_absolute_url()).text

    for _ in range(2):
        assert as_admin.post(url).url == offered.get_absolute_url()

    assert queue(polls.fix_date(offered, second, by=OPERATOR)) == (["Bo", "Cy"], [])
    assert list(Plan.objects.filter(is_cancelled=True)) == [wrong]


def dates_wait_for(member):
    return "Which dates can you make?" in [item.title for item in waiting_for(member)]


def test_dates_ticked_under_a_name_that_was_merged_twice_still_count(group, member):
    tick(options(poll(group))[0], "Mog")
    assert dates_wait_for(member)
    PlayerMerging().merge(named(group, "Mog"), named(group, "Maureen"), by=OPERATOR)
    PlayerMerging().merge(named(group, "Maureen"), member.player, by=OPERATOR)
    assert not dates_wait_for(member)


def test_somebody_who_can_make_no_date_says_so_and_is_left_in_peace(group, member, as_member):
    offered = poll(group)
    address = group.url("no_dates", offered.public_id)
    tick(options(offered)[0], "Mo")
    as_member.post(address)
    page = as_member.post(address, follow=True)
    assert "Can’t make any: Mo" in text_of(page)
    assert [tally.players for tally in queries.tallies(offered)] == [[], []]
    assert not dates_wait_for(member)
    as_member.post(address, {"sorry": "false"})
    assert dates_wait_for(member)


def test_a_tick_or_a_new_date_ends_an_apology(group, member):
    offered = poll(group)
    first, second = options(offered)
    polls.apologise(offered, is_sorry=True, by=Actor.of(member))
    tick(first, "Mo")
    tick(first, "Mo", can=False)
    assert dates_wait_for(member)

    polls.apologise(offered, is_sorry=True, by=Actor.of(member))
    dates = {(each.date, each.time): "" for each in (first, second)}
    polls.change_poll(offered, dates, DetailsInput(place="Pub"), version=0, by=OPERATOR)
    assert not dates_wait_for(member)
    dates[second.date + dt.timedelta(days=7), EVENING] = ""
    polls.change_poll(offered, dates, DetailsInput(place="Pub"), version=1, by=OPERATOR)
    assert dates_wait_for(member)
