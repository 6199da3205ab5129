import json

import pytest
from django.core.exceptions import PermissionDenied
from django_scopes import ScopeError, scope

from groups.access.actors import OPERATOR
from groups.models import Group, Membership, Player, Role
from groups.services.groups import settings_of
from groups.services.members import make_invite
from groups.views.group import SETTLED_IN
from groups.writes.writing import writing
from tests.factories import GroupFactory, PlayerFactory, UserFactory
from tests.helpers import client_for, import_text, text_of

START = {"name": "Tuesday Club", "activities": "nights", "own_name": "Ann", "token": "t"}


@pytest.fixture
def founder(db):
    return client_for(UserFactory())


def test_starting_a_group_takes_pasted_names_and_saves_once(founder):
    for _ in range(2):
        response = founder.post("/start/", {**START, "players": "Bo \r\n\r\nann\r\nZoë\r\nBO"})
    assert response.url == "/g/tuesday-club/"
    with scope(group=Group.objects.get()):
        assert sorted(Player.objects.values_list("name", flat=True)) == ["Ann", "Bo", "Zoë"]
        assert Membership.objects.values_list("role", "player__name").get() == (Role.OWNER, "Ann")


def test_groups_of_one_name_get_different_addresses_and_one_account_is_in_both(founder):
    addresses = {founder.post("/start/", {**START, "token": form_token}).url for form_token in "ab"}
    assert len(addresses) == 2
    assert all(address in founder.get("/").text for address in addresses)


def test_a_refused_name_leaves_no_group_and_keeps_what_was_typed(founder):
    response = founder.post("/start/", {**START, "players": "Bo, Guest"})
    assert "stands for an unnamed guest" in text_of(response)
    assert "Bo, Guest" in response.text
    assert not Group.objects.exists()


def test_reading_outside_a_scope_fails(db):
    with pytest.raises(ScopeError):
        Player.objects.count()


def test_a_service_refuses_another_groups_row(group):
    stranger = PlayerFactory(group=GroupFactory())
    with pytest.raises(PermissionDenied), writing(group, OPERATOR) as write:
        write.own(stranger)


def settings_form(group, **changes):
    current = settings_of(group)
    return {**current, "started_from": json.dumps(current), **changes}


def test_settings_change_and_are_logged(group, as_admin, client):
    form = settings_form(group, name="New", time_zone="Asia/Tokyo", is_public=True)
    as_admin.post(group.url("settings"), form)
    assert "New" in text_of(client.get(group.url("home")))
    assert "Time zone: Asia/Tokyo" in text_of(as_admin.get(group.url("log")))


def test_stale_settings_get_a_conflict_that_keeps_what_was_typed(group, as_admin):
    first, second = settings_form(group, name="First"), settings_form(group, name="Second")
    as_admin.post(group.url("settings"), first)
    response = as_admin.post(group.url("settings"), second)
    assert response.status_code == 409
    assert 'value="Second"' in response.text
    as_admin.post(group.url("settings"), response.context["form"].data)
    assert Group.objects.get().name == "Second"


def test_an_activity_that_is_off_has_no_pages(group, as_admin):
    Group.objects.update(activities=[])
    assert as_admin.get(group.url("nights")).status_code == 404


def test_closing_hides_a_group_until_its_owner_reopens_it(group, as_owner, as_admin):
    as_owner.post(group.url("close"))
    assert as_admin.get(group.url("home")).status_code == 404
    assert "The Club" not in text_of(as_admin.get("/"))
    assert "is closed" in text_of(as_owner.get(group.url("home"), follow=True))
    as_owner.post(group.url("close"), {"reopen": ""})
    assert as_admin.get(group.url("home")).status_code == 200


def test_an_admin_adds_players(group, as_admin):
    response = as_admin.post(group.url("add_players"), {"players": "ada\nBea"}, follow=True)
    assert "Added 1 player. 1 already here." in text_of(response)
    assert "added the player Bea" in text_of(as_admin.get(group.url("log")))


def test_a_new_group_shows_its_admins_the_first_steps_until_it_is_in_use(
    group, as_admin, as_member
):
    assert "Invite people" in text_of(as_admin.get(group.url("home")))
    # Its puzzles were picked when it was started.
    assert group.url("choose_line_up") not in as_admin.get(group.url("home")).text
    assert "Invite people" not in text_of(as_member.get(group.url("home")))
    Group.objects.update(revision=10)
    assert "Invite people" not in text_of(as_admin.get(group.url("home")))


def test_a_first_step_goes_once_it_is_taken(group, as_admin):
    make_invite(group, by=OPERATOR)
    assert "First steps Import your history" in text_of(as_admin.get(group.url("home")))
    import_text(group, "date,game,player,place\n2026-01-01,Azul,Ann,1\n2026-01-01,Azul,Bo,2")
    assert group.revision < SETTLED_IN
    assert "First steps" not in text_of(as_admin.get(group.url("home")))


def test_the_founder_signs_the_change_log_by_name_and_not_by_address(founder):
    home = founder.post("/start/", START).url
    assert "Ann started the group" in text_of(founder.get(f"{home}log/"))


@pytest.mark.parametrize(("address", "status"), [("settings/", 403), ("plays/none/", 404)])
def test_an_error_keeps_the_groups_tabs_for_members_only(group, as_member, client, address, status):
    inside, outside = (each.get(group.url("home") + address) for each in (as_member, client))
    assert (inside.status_code, outside.status_code) == (status, 404)
    assert "Nights Puzzles Backgammon Players More" in text_of(inside)
    assert "The Club" not in outside.text


def test_downloads_name_the_boards_in_words(group, as_member):
    page = text_of(as_member.get(group.url("downloads")))
    assert "This season Ratings This season's champions Badges All-time table Past winners" in page
