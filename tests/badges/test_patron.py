import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django_scopes import scope

from badges.models import Patron
from badges.services import grant_patron
from groups.access.actors import OPERATOR, Actor
from groups.services.merges import PlayerMerging
from tests.factories import GroupFactory, PlayerFactory, UserFactory
from tests.groups.nights.factories import play
from tests.helpers import board, client_for, column, command, text_of

ADMIN = "/admin/badges/patron/"


def patrons(group):
    return [row["player"] for row in board(group, "badges") if "patron" in row["badges"]]


def test_the_command_grants_once_and_removes(group, as_member):
    play(group, "Ann Bo")
    league = board(group, "league")

    command("patron", "club", "ann")
    command("patron", "club", "Ann")
    command("recalculate", "club")
    assert column(board(group, "badges"), "badges")["Ann"] == ["plays-1", "wins-1", "patron"]
    assert board(group, "league") == league
    assert "Held by 1 player" in text_of(as_member.get(group.url("badge", "patron")))

    command("patron", "club", "Ann", "--remove")
    assert patrons(group) == []
    log = text_of(as_member.get(group.url("log")))
    assert log.count("gave Ann the Patron medal") == log.count("took the Patron medal") == 1


def test_the_command_says_what_is_wrong(group, member):
    with pytest.raises(CommandError, match="no player called “Zed”"):
        command("patron", "club", "Zed")
    with pytest.raises(CommandError, match="Mo does not hold"):
        command("patron", "club", "Mo", "--remove")


def test_a_groups_owner_cannot_grant_it(group, owner):
    with pytest.raises(PermissionDenied):
        grant_patron(group, "Olive", by=Actor.of(owner))


def test_it_follows_a_merge_and_its_undoing(group):
    bob, robert = (PlayerFactory(group=group, name=name) for name in ("Bob", "Robert"))
    command("patron", "club", "Bob")

    merge = PlayerMerging().merge(bob, robert, by=OPERATOR)
    assert patrons(group) == ["Robert"]
    PlayerMerging().undo(merge, by=OPERATOR)
    assert patrons(group) == ["Bob"]


def test_the_admin_site_grants_and_removes_it_in_the_named_group_alone(group):
    other = GroupFactory()
    for each in (other, group):
        PlayerFactory(group=each, name="Ann")
    operator = client_for(UserFactory(is_staff=True, is_superuser=True))

    def add(slug, name):
        return text_of(operator.post(f"{ADMIN}add/", {"slug": slug, "name": name}, follow=True))

    assert "no group called “nope”" in add("nope", "Ann")
    assert "The Club has no player called “Zed”" in add("club", "Zed")
    assert "was added" in add("club", "ann")
    assert patrons(group) == ["Ann"]
    add(other.slug, "Ann")
    medal = Patron.objects.get()
    assert "The Club" in text_of(operator.get(f"{ADMIN}{medal.pk}/change/"))

    operator.post(ADMIN, {"action": "delete_selected", "_selected_action": medal.pk, "post": "yes"})
    assert patrons(group) == []
    with scope(group=other):
        assert patrons(other) == ["Ann"]
