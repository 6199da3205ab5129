from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django_scopes import scope, scopes_disabled

from groups.actors import Actor
from groups.errors import Refused
from groups.imports.former_names import erase_from_imports
from groups.models import Change, Membership, Player, Role, User
from groups.names import name_key
from groups.writing import Write, writing


def change_email(user: User, email: str) -> None:
    """Takes effect at once, as signing up does, since a site may have no way to send mail."""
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
    """The account goes, and its results stay: under a made-up name, if `anonymous`."""
    with scopes_disabled():
        memberships = list(Membership.objects.filter(user=user).order_by("group"))
    with transaction.atomic():
        for membership in memberships:
            with scope(group=membership.group):
                by = Actor.of(membership)
            with writing(membership.group, by, Role.MEMBER) as write:
                _leave(write, membership, anonymous=anonymous)
        with scopes_disabled():
            user.delete()


def _leave(write: Write, membership: Membership, *, anonymous: bool) -> None:
    write.own(membership)
    owners = Membership.objects.filter(role=Role.OWNER)
    if list(owners) == [membership] and not write.group.closed_at:
        raise Refused(
            f"You are the only owner of {write.group}. "
            "Make somebody else an owner, or close the group, first."
        )
    if anonymous and membership.player:
        _anonymise(membership.player)
    write.log("member", "left")


def _anonymise(player: Player) -> None:
    """Logs and archives hold ids, so only the names themselves, and past names, need to go."""
    for merged in Player.objects.filter(merged_into=player):
        _anonymise(merged)
    erase_from_imports(player)
    player.name = f"Former player {player.public_id[:6]}"
    player.name_key = name_key(player.name)
    player.save()
    renames = Change.objects.filter(subject=player.public_id, kind="player", verb="renamed")
    renames.update(after={"was": "someone else"})
