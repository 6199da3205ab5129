"""Changing an account's e-mail address, and deleting an account."""

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.db.models import Q
from django_scopes import scopes_disabled

from groups.access.actors import Actor
from groups.errors import Refused
from groups.imports.former_names import erase_from_imports
from groups.models import Change, FormerMember, Group, Membership, Player, User
from groups.names import name_key
from groups.queries import is_only_owner
from groups.services.members import end_membership
from groups.services.passwordless import require_password
from groups.services.trials import delete_trial
from groups.writes.writing import Write, writing


def change_email(user: User, email: str) -> None:
    """Takes effect at once, as signing up does, since a site may have no way to send mail."""
    require_password(user, "change the address")
    email = email.lower()
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(email=email)
            # allauth signs people in by its own copy too, so the old address must leave that.
            EmailAddress.objects.filter(user=user).delete()
            EmailAddress.objects.create(user=user, email=email, primary=True)
    except IntegrityError:
        raise Refused("Another account has that address.", field="email") from None


def delete_account(user: User, *, anonymous: bool) -> None:
    """Delete an account and keep its results. If `anonymous`, rename and retire its players.

    That covers the groups which it has left or been removed from. A trial that it alone owns goes.
    """
    with scopes_disabled():
        present = Membership.objects.filter(user=user).values("group")
        past = FormerMember.objects.filter(user=user).values("group")
        groups = list(Group.objects.filter(Q(pk__in=present) | Q(pk__in=past)).order_by("pk"))
    with transaction.atomic():
        for group in groups:
            with writing(group, Actor(user=user), role=None) as write:
                if membership := Membership.objects.filter(user=user).first():
                    if group.is_trial and is_only_owner(membership):
                        delete_trial(group)
                        continue
                    _leave(Write(group, Actor.of(membership)), membership)
                if anonymous:
                    for former in FormerMember.objects.filter(user=user):
                        _anonymise(former.player)
                        write.all_stale()
        with scopes_disabled():
            user.delete()


def _leave(write: Write, membership: Membership) -> None:
    if is_only_owner(membership) and not write.group.closed_at:
        raise Refused(
            f"You are the only owner of {write.group}. "
            "Make somebody else an owner, or close the group, first."
        )
    end_membership(write, membership, "left")


def _anonymise(player: Player) -> None:
    """Erase a player's present and past names. Logs and archives hold only ids."""
    for merged in Player.objects.filter(merged_into=player):
        _anonymise(merged)
    renames = Change.objects.filter(subject=player.public_id, kind="player", verb="renamed")
    erase_from_imports(player)
    player.name = f"Former player {player.public_id[:6]}"
    player.name_key = name_key(player.name)
    player.is_retired = True  # so that no picker offers the made-up name
    player.save()
    renames.update(after={"was": "someone else"})
