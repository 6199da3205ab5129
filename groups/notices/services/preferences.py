"""Saving an account's choices, and starting and stopping its e-mails."""

from typing import Any

from django.conf import settings

from groups.errors import Refused
from groups.models import User
from groups.models.people import new_secret
from groups.notices.models import Preferences
from groups.queries import memberships_of


def preferences_of(user: User) -> Preferences:
    """Until an account has chosen any, it goes by the clock of its first group."""
    found = Preferences.of(user)
    if found.pk is None and (memberships := memberships_of(user)):
        found.time_zone = memberships[0].group.time_zone
    return found


def saved_preferences(user: User) -> Preferences:
    usual = {"time_zone": preferences_of(user).time_zone}
    user.notice_preferences = Preferences.objects.get_or_create(user=user, defaults=usual)[0]
    return user.notice_preferences


def choose(user: User, *, kinds: dict[str, dict[str, bool]], **times: Any) -> None:
    """A way that `kinds` leaves out keeps what it had."""
    saved = saved_preferences(user)
    _change(saved, kinds=saved.kinds | kinds, **times)


def start_mail(user: User) -> Preferences:
    """Mail starts at once to an address that has been confirmed, and otherwise once it is."""
    if not settings.SENDS_MAIL:
        raise Refused("This site does not send e-mail.")
    if not user.email:
        raise Refused("Add an e-mail address to your account first.")
    saved = saved_preferences(user)
    if saved.is_confirmed:
        _change(saved, wants_mail=True)
    elif not saved.is_awaiting_confirmation:
        # New secrets, so that what was sent to an earlier address does nothing to this one.
        secrets = {"confirming_secret": new_secret(), "stopping_secret": new_secret()}
        _change(saved, asked_address=user.email, confirmed_address="", **secrets)
    return saved


def confirm_address(preferences: Preferences) -> None:
    if preferences.is_awaiting_confirmation:
        address = preferences.asked_address
        _change(preferences, confirmed_address=address, asked_address="", wants_mail=True)


def stop_mail(preferences: Preferences) -> None:
    _change(preferences, wants_mail=False)


def _change(preferences: Preferences, **values: Any) -> None:
    for name, value in values.items():
        setattr(preferences, name, value)
    preferences.save(update_fields=values)
