"""Accounts with no address or password: adding those, replacing one, and deleting one."""

from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import IntegrityError, models, transaction
from django.utils import timezone
from django_scopes import scopes_disabled

from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import GroupRow, Membership, PersonalLink, Removal, User
from groups.writes.writing import Write, writing


class Credentials(NamedTuple):
    """Hashing is slow, so it is done before any lock is taken."""

    email: str
    password_hash: str


def require_password(user: User, to: str) -> None:
    """A group's admins can sign in as a passwordless member, so it must reach nothing else."""
    if user.is_passwordless:
        raise Refused(f"Add an e-mail address and a password to your account before you {to}.")


def add_password(user: User, given: Credentials | User) -> User:
    """Returns the account to use from now on. If one is `given`, the membership moves to it."""
    with scopes_disabled():
        found = Membership.objects.filter(user=user).select_related("group").first()
    if found:
        with writing(found.group, Actor(user=user), role=None) as write:
            own = Membership.objects.filter(user=user, user__email=None).first()
            if own:
                return _add_password(Write(write.group, Actor.of(own)), own, given)
    if isinstance(given, User):
        return given  # a second tap
    if repeated := User.objects.filter(pk=user.pk, email=given.email).first():
        return repeated
    raise Refused("This phone has just been signed out, so nothing was saved.")


def _add_password(write: Write, membership: Membership, given: Credentials | User) -> User:
    user = membership.user
    write.log("member", "added a password")
    if isinstance(given, User):
        move_membership(membership, given)
        return given
    end_links(user)
    user.email, user.password = given
    try:
        with transaction.atomic():
            user.save()
            EmailAddress.objects.create(user=user, email=given.email, primary=True)
    except IntegrityError:
        raise Refused("Another account has just taken that address.", field="email") from None
    return user


def move_membership(membership: Membership, to: User) -> None:
    """Give a passwordless account's membership to another, and delete it. Hold the lock."""
    if Membership.objects.filter(user=to).exists():
        raise Refused(f"The account {to} is already a member of this group.", field="email")
    link = PersonalLink.objects.filter(user=membership.user, ended_at=None).first()
    if link and Removal.objects.filter(user=to, at__gte=link.made_at).exists():
        raise Refused(
            f"The account {to} was removed from this group, and needs a newer link to come back.",
            field="email",
        )
    _hand_over(membership, to)


def sign_out(membership: Membership) -> None:
    """Put a new passwordless account in the place of this one. Hold the lock.

    Whatever the old phone had, such as its calendar's address, goes with the old rows.
    """
    Membership.objects.filter(pk=membership.pk).delete()
    _hand_over(membership, User.objects.create_passwordless())


def _hand_over(membership: Membership, to: User) -> None:
    old = membership.user
    end_links(old)
    for model, name in _signatures():
        model.objects.filter(**{name: old}).update(**{name: to})
    membership.user = to
    membership.save()
    delete_if_stranded(old)


def _signatures() -> list[tuple[type[GroupRow], str]]:
    """The columns that say who did something, which are those that outlive an account."""
    return [
        (model, field.name)
        for model in apps.get_models()
        if issubclass(model, GroupRow)
        for field in model._meta.concrete_fields
        if isinstance(field, models.ForeignKey)
        and field.related_model is User
        and field.remote_field.on_delete is models.SET_NULL
    ]


def end_links(user: User) -> None:
    mark_ended(PersonalLink.objects.filter(user=user))


def mark_ended(links: models.QuerySet[PersonalLink]) -> None:
    """Stop these links working. One that has ended already keeps its date."""
    links.filter(ended_at=None).update(ended_at=timezone.now())


def delete_if_stranded(*users: User) -> None:
    """A passwordless account that has lost its group is of no more use."""
    with scopes_disabled():
        members = Membership.objects.filter(user__in=users).values("user")
        stranded = User.objects.filter(pk__in=[user.pk for user in users], email=None)
        stranded.exclude(pk__in=members).delete()
