import datetime as dt

import pytest
from django.core.exceptions import PermissionDenied

from groups.access.actors import OPERATOR, Actor
from groups.errors import NeedsConfirming, Refused
from groups.nights.planning import queries
from groups.nights.planning.models import Reply
from groups.nights.planning.services import answers, plans
from groups.nights.planning.services.checks import DetailsInput
from groups.services.deleting import delete_named
from groups.services.members import end_membership
from groups.services.merges import PlayerMerging
from groups.services.renaming import edit_player
from groups.writes.writing import writing
from tests.groups.nights.planning.factories import named, plan, queue, repeat, say
from tests.helpers import text_of


def set_limit(night, limit, **options):
    details, version = DetailsInput(limit=limit), night.version
    plans.change_plan(
        night, night.date, night.time, details, version=version, by=OPERATOR, **options
    )


def test_guests_count_and_the_first_waiting_gets_a_freed_place(group):
    night = plan(group, limit=3)
    say(night, "Ann", guests=1)
    say(night, "Bo Cy Di")
    assert queue(night) == (["Ann", "Ann’s guest", "Bo"], ["Cy", "Di"])

    say(night, "Bo", "maybe")

    assert queue(night) == (["Ann", "Ann’s guest", "Cy"], ["Di"])
    assert queries.coming(night) == ([named(group, "Ann"), named(group, "Cy")], 1)


def test_a_guest_added_later_takes_nobodys_place(group):
    night = plan(group, limit=2)
    say(night, "Ann Bo Cy")
    say(night, "Ann", guests=1)
    assert queue(night) == (["Ann", "Bo"], ["Cy", "Ann’s guest"])


def test_the_latest_guest_is_the_one_taken_away(group):
    night = plan(group, limit=2)
    say(night, "Ann", guests=1)
    say(night, "Bo")
    say(night, "Ann", guests=2)
    say(night, "Ann", guests=1)
    assert queue(night) == (["Ann", "Ann’s guest"], ["Bo"])


def test_yes_again_keeps_its_turn_and_a_change_of_mind_does_not(group):
    night = plan(group, limit=2)
    say(night, "Ann", guests=1)
    say(night, "Bo Ann")
    assert queue(night) == (["Ann", "Ann’s guest"], ["Bo"])
    say(night, "Ann", "no")
    say(night, "Cy Ann")
    assert queue(night) == (["Bo", "Cy"], ["Ann"])


def test_a_higher_limit_promotes_and_a_lower_one_asks_first(group):
    night = plan(group, limit=1)
    say(night, "Ann Bo Cy")
    set_limit(night, 2, confirmed=False)
    assert queue(night) == (["Ann", "Bo"], ["Cy"])
    with pytest.raises(NeedsConfirming, match=r"^Bo will go on the waiting list"):
        set_limit(night, 1, confirmed=False)
    assert queue(night) == (["Ann", "Bo"], ["Cy"])


def test_the_host_is_coming_unless_they_say_not(group):
    night = plan(group, limit=1, host=named(group, "Hal"))
    say(night, "Ann")
    assert queue(night) == (["Hal"], ["Ann"])
    say(night, "Hal", "no")
    assert queue(night) == (["Ann"], [])


def test_answers_close_when_the_night_ends_and_not_at_midnight(group, time_machine):
    night = plan(group, dt.date(2027, 3, 4))
    time_machine.move_to("2027-03-05 04:59+00:00")
    say(night, "Ann")
    time_machine.move_to("2027-03-05 05:00+00:00")
    with pytest.raises(Refused, match="is over"):
        say(night, "Bo")


def test_a_cancelled_night_takes_no_answers_and_comes_back_with_its_own(group):
    night = plan(group)
    say(night, "Ann")
    plans.set_cancelled(night, cancelled=True, by=OPERATOR)
    with pytest.raises(Refused, match="cancelled"):
        say(night, "Bo")
    plans.set_cancelled(night, cancelled=False, by=OPERATOR)
    assert queue(night) == (["Ann"], [])


def test_only_an_admin_answers_for_others_and_only_for_those_with_no_account(
    group, member, admin, as_admin
):
    night, ann = plan(group), named(group, "Ann")
    with pytest.raises(PermissionDenied):
        answers.answer(night, ann, Reply.YES, by=Actor.of(member))
    with pytest.raises(Refused, match="Mo has an account"):
        answers.answer(night, member.player, Reply.YES, by=Actor.of(admin))

    data = {"player": ann.public_id, "reply": "yes", "guests": "1"}
    as_admin.post(group.url("answer_plan", night.public_id), data)

    assert queue(night) == (["Ann", "Ann’s guest"], [])
    assert "answered yes for Ann and 1 guest to" in text_of(as_admin.get(group.url("log")))


def test_merged_players_hold_one_place_and_undoing_gives_both_back(group):
    night = plan(group, limit=2)
    say(night, "Annie Bo Cy Ann")
    merge = PlayerMerging().merge(named(group, "Annie"), named(group, "Ann"), by=OPERATOR)
    assert queue(night) == (["Ann", "Bo"], ["Cy"])
    PlayerMerging().undo(merge, by=OPERATOR)
    assert queue(night) == (["Annie", "Bo"], ["Cy", "Ann"])


def test_a_merged_player_can_change_the_answer_given_under_the_old_name(group):
    night = plan(group)
    say(night, "Annie")
    PlayerMerging().merge(named(group, "Annie"), named(group, "Ann"), by=OPERATOR)
    say(night, "Ann", "no")
    assert queue(night) == ([], [])


def test_retiring_frees_places_to_come_and_leaves_past_nights(group, time_machine):
    ann = named(group, "Ann")
    past, night = plan(group, dt.date(2027, 3, 2)), plan(group, limit=1)
    regular = repeat(group, host=ann)
    say(past, "Ann")
    say(night, "Ann Bo")
    time_machine.move_to("2027-03-03 12:00+00:00")

    edit_player(ann, name="Ann", is_retired=True, was_called="Ann", by=OPERATOR)

    assert (queue(past), queue(night)) == ((["Ann"], []), (["Bo"], []))
    assert not regular.plans.exclude(host=None).exists()
    with pytest.raises(Refused, match="has retired"):
        say(night, "Ann")


def test_leaving_or_being_deleted_frees_a_place(group, member):
    night = plan(group, limit=1, host=named(group, "Hal"))
    say(night, "Hal Mo Bo")
    delete_named(named(group, "Hal"), PlayerMerging(), by=OPERATOR)
    assert queue(night) == (["Mo"], ["Bo"])
    with writing(group, OPERATOR) as write:
        end_membership(write, member, "removed")
    assert queue(night) == (["Bo"], [])
