import re
from urllib.parse import urlsplit

import pytest
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.models import Group, Invite, Membership, Role, User
from groups.services import members
from tests.factories import PASSWORD, PlayerFactory, UserFactory
from tests.helpers import client_for, command, text_of


@pytest.fixture
def link(group):
    return members.make_invite(group, by=OPERATOR).get_absolute_url()


def manage(client, membership, **data):
    url = membership.group.url("member", membership.public_id)
    return client.post(url, {"role": membership.role, **data})


def test_one_screen_makes_an_account_joins_and_claims(group, link, client):
    player = PlayerFactory(group=group)
    form = {"email": "new@example.com", "password1": PASSWORD, "player": player.public_id}
    page = client.post(link, form, follow=True)
    assert page.request["PATH_INFO"] == group.url("home")
    assert f"You have joined as {player}." in text_of(page)
    assert Membership.objects.values_list("role", "player").get() == (Role.MEMBER, player.pk)


def test_a_claimed_player_cannot_be_claimed_again_by_name(link, member, client):
    response = client.post(
        link, {"email": "new@example.com", "password1": PASSWORD, "new_name": "mo"}
    )
    assert "Somebody has already claimed Mo" in text_of(response)
    assert not User.objects.filter(email="new@example.com").exists()


def test_the_invite_has_a_qr_code_and_can_be_revoked(group, as_admin, client):
    page = as_admin.post(group.url("invite"), follow=True)
    link = Invite.objects.get().get_absolute_url()
    assert link in page.text
    assert "QR code of the link" in page.text
    as_admin.post(group.url("revoke_invite"))
    assert client.get(link).status_code == 410
    assert client.get("/join/unknown/").status_code == 404


def test_a_removed_member_loses_access_and_needs_a_new_link(
    group, link, member, as_member, as_admin
):
    manage(as_admin, member, remove="")
    assert as_member.get(group.url("home")).status_code == 404
    assert "You were removed" in text_of(as_member.post(link))
    members.revoke_invite(group, by=OPERATOR)
    as_member.post(members.make_invite(group, by=OPERATOR).get_absolute_url())
    assert as_member.get(group.url("home")).status_code == 200


def test_somebody_who_left_can_come_back_on_the_same_link(group, link, as_member):
    as_member.post(group.url("leave"))
    assert as_member.get(group.url("home")).status_code == 404
    as_member.post(link, {"new_name": "Mo"})
    assert Membership.objects.get().player.name == "Mo"


def test_a_group_always_keeps_an_owner(group, owner, admin, as_owner):
    assert "must have an owner" in text_of(as_owner.post(group.url("leave")))
    assert "must have an owner" in text_of(manage(as_owner, owner, role=Role.ADMIN))
    manage(as_owner, admin, role=Role.OWNER)
    as_owner.post(group.url("leave"))
    assert Membership.objects.values_list("user", "role").get() == (admin.user_id, Role.OWNER)


def test_an_admin_makes_admins_but_neither_makes_nor_touches_owners(owner, member, as_admin):
    assert manage(as_admin, member, role=Role.OWNER).status_code == 403
    assert manage(as_admin, owner, remove="").status_code == 403
    manage(as_admin, member, role=Role.ADMIN)
    member.refresh_from_db()
    assert member.role == Role.ADMIN


def test_a_claim_is_undone_and_made_again(group, member, as_member, as_admin):
    manage(as_admin, member, unclaim="")
    as_member.post(group.url("claim"), {"new_name": "Maureen"})
    log = text_of(as_member.get(group.url("log")))
    assert "Ada undid the claim on Mo" in log
    assert "claimed the player Maureen" in log


def test_members_do_not_see_each_others_addresses(group, admin, as_member):
    assert admin.user.email not in as_member.get(group.url("members")).text


def test_create_groups_link_makes_one_owner(db):
    link = urlsplit(command("create_group", "pub", "--name", "The Pub").split()[-1]).path
    client_for(UserFactory()).post(link)
    assert client_for(UserFactory()).post(link).status_code == 410
    with scope(group=Group.objects.get(name="The Pub")):
        assert Membership.objects.get().role == Role.OWNER


def test_claiming_nobody_says_so(group, member, as_member):
    members.undo_claim(member, by=OPERATOR)
    assert "Pick your player, or add your name" in text_of(as_member.post(group.url("claim")))


def test_a_removed_member_cannot_use_the_old_link_with_a_new_account(link, member, client):
    members.remove(member, by=OPERATOR)
    assert client.post(link, {"email": "new@example.com", "password1": PASSWORD}).status_code == 410
    assert not Membership.objects.exists()


def test_only_the_roles_that_can_be_given_are_offered(group, owner, member, as_admin, as_owner):
    def offered(client, membership):
        page = client.get(group.url("member", membership.public_id)).text
        return re.findall(r'<option value="\d"[^>]*>(\w+)', page)

    assert offered(as_admin, member) == ["Member", "Admin"]
    assert offered(as_owner, member) == ["Member", "Admin", "Owner"]
    assert offered(as_owner, owner) == []


def test_an_only_owner_is_told_before_trying_to_go(group, as_owner):
    for url, button in (
        (group.url("leave"), "Leave the group</button>"),
        ("/account/delete/", "Delete my account</button>"),
    ):
        page = as_owner.get(url)
        assert "Make somebody else an owner" in text_of(page)
        assert button not in page.text
