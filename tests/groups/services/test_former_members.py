from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from groups.access.actors import OPERATOR, Actor
from groups.errors import Refused
from groups.models import Change, FormerMember, Invite, Membership, Player, Removal
from groups.services import members
from groups.services.accounts import delete_account
from groups.services.merges import PlayerMerging
from groups.services.renaming import edit_player
from tests.factories import PASSWORD, MembershipFactory, PlayerFactory, UserFactory
from tests.groups.nights.factories import play
from tests.helpers import board, client_for, column, text_of


def link(group):
    return members.make_invite(group, by=OPERATOR).get_absolute_url()


def leave(membership):
    members.remove(membership, by=Actor.of(membership))


def remove(membership):
    members.remove(membership, by=OPERATOR)


def retire(player):
    edit_player(player, name=player.name, is_retired=True, was_called=player.name, by=OPERATOR)


def kept():
    return set(FormerMember.objects.values_list("player__name", "user"))


@pytest.mark.parametrize("depart", [leave, remove])
def test_a_name_is_taken_off_in_a_group_that_was_left(group, member, as_member, as_owner, depart):
    play(group, "Mo Bo", by=Actor.of(member))
    depart(member)
    as_member.post("/account/delete/", {"password": PASSWORD, "anonymous": "on"})
    assert "Mo" not in column(board(group, "rating"), "rating")
    log = text_of(as_owner.get(group.url("log")))
    assert "Mo" not in log.split()
    assert member.user.handle not in log
    assert "Former player" not in client_for(None).get(link(group)).text


@pytest.mark.parametrize("depart", [leave, remove])
def test_nobody_else_can_claim_a_former_members_player(group, member, depart):
    depart(member)
    stranger, url = client_for(UserFactory()), link(group)
    assert member.player.public_id not in stranger.get(url).text
    assert "Mo is kept for somebody" in text_of(stranger.post(url, {"new_name": "mo"}))
    stranger.post(url, {"player": member.player.public_id})
    assert not Membership.objects.exists()


def test_somebody_who_comes_back_has_their_player_again(group, member, as_member):
    for _ in range(2):
        as_member.post(group.url("leave"))
        retire(member.player)
        assert "You play here as Mo" in text_of(as_member.get(link(group)))
        assert "You have joined as Mo" in text_of(as_member.post(link(group), follow=True))
        assert (kept(), Player.objects.get().is_retired) == (set(), False)


def test_an_admin_releases_a_player_who_is_then_not_the_leavers_to_rename(group, member, as_admin):
    leave(member)
    release = group.url("release_player", member.player.public_id)
    assert release in as_admin.get(group.url("members")).text
    as_admin.post(release)
    delete_account(member.user, anonymous=True)
    page = client_for(UserFactory()).post(link(group), {"new_name": "Mo"}, follow=True)
    assert "You have joined as Mo" in text_of(page)
    assert "Ada released Mo" in text_of(as_admin.get(group.url("log")))


def test_an_admin_gives_a_kept_player_to_a_new_account(group, member, as_admin):
    delete_account(member.user, anonymous=False)
    again = MembershipFactory(group=group, player=None, user__email="mo2@example.com")
    url = group.url("member", again.public_id)
    as_admin.post(url, {"assign": "", "player": member.player.public_id})
    assert (Membership.objects.get(user=again.user).player.name, kept()) == ("Mo", set())
    assert "Ada gave the player Mo to mo2" in text_of(as_admin.get(group.url("log")))


@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_kept_player_follows_a_merge_and_its_undoing(group, member, leaves_first):
    if leaves_first:
        leave(member)
    target = PlayerFactory(group=group, name="Maureen")
    merge = PlayerMerging().merge(member.player, target, by=OPERATOR)
    if not leaves_first:
        leave(member)
    assert kept() == {("Maureen", member.user_id)}
    PlayerMerging().undo(merge, by=OPERATOR)
    assert kept() == {("Mo", member.user_id)}


def test_a_kept_player_is_not_merged_with_somebody_elses(member, admin):
    leave(member)
    with pytest.raises(Refused, match="Mo is kept for a former member"):
        PlayerMerging().merge(member.player, admin.player, by=OPERATOR)


def test_joining_under_a_retired_name_brings_the_player_back(group):
    play(group, "Tom Bo")
    retire(Player.objects.get(name="Tom"))
    client_for(UserFactory()).post(link(group), {"new_name": "tom"})
    assert column(board(group, "rating"), "rating") == {"Tom": 1016, "Bo": 984}


def test_merging_into_a_retired_player_brings_them_back_until_it_is_undone(group, as_admin):
    play(group, "Tommy Bo")
    tommy, tom = Player.objects.get(name="Tommy"), PlayerFactory(group=group, name="Tom")
    retire(tom)
    preview = as_admin.get(group.url("merge_player", tommy.public_id), {"into": tom.public_id})
    assert "Tom will come out of retirement" in text_of(preview)
    merge = PlayerMerging().merge(tommy, tom, by=OPERATOR)
    assert column(board(group, "rating"), "rating") == {"Tom": 1016, "Bo": 984}
    PlayerMerging().undo(merge, by=OPERATOR)
    assert Player.objects.get(is_retired=True) == tom


def test_earlier_departures_are_read_from_the_change_log(group, admin):
    def went(name, verb, **entry):
        user, player = UserFactory(), PlayerFactory(group=group, name=name)
        if verb == "removed":
            Removal.objects.create(group=group, user=user)
        who = {"user": user, "player": player} if verb == "left" else {"user": admin.user}
        facts = {"subject": player.public_id, "after": {"role": "member"}, **who, **entry}
        Change.objects.create(group=group, kind="member", verb=verb, **facts)
        return user, player

    old_link = Invite.objects.create(group=group)
    left, _ = went("Left", "left")
    first, _ = went("First", "removed")
    second, _ = went("Second", "removed")
    went("Deleted", "left", user=None, subject="")
    _, taken = went("Taken", "left")
    MembershipFactory(group=group, player=taken)
    merged, source = went("Source", "left")
    merge = PlayerMerging().merge(source, PlayerFactory(group=group, name="Target"), by=OPERATOR)
    new_link = Invite.objects.create(group=group, created_at=timezone.now())

    import_module("groups.migrations.0003_earlier_departures").record_departures(apps, None)

    same = {("Left", left.pk), ("First", first.pk), ("Second", second.pk), ("Deleted", None)}
    assert kept() == {*same, ("Target", merged.pk)}
    assert Invite.objects.get(revoked_at=None) == new_link != old_link
    PlayerMerging().undo(merge, by=OPERATOR)
    assert kept() == {*same, ("Source", merged.pk)}
