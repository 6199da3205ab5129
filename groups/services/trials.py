"""Trials: starting a visitor's own group, keeping it, and deleting it after a day."""

import datetime as dt
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from groups.access.actors import Actor
from groups.access.trials import TRIAL_LIFE
from groups.activities import activities_of, every_activity
from groups.background.jobs import for_each
from groups.errors import Refused
from groups.imports.saving import save_import
from groups.models import (
    Change,
    FormerMember,
    Group,
    GroupRow,
    Invite,
    Membership,
    PersonalLink,
    Player,
    Removal,
    Role,
    User,
    new_public_id,
)
from groups.names import clean_name
from groups.replay import bulk
from groups.replay.recalculation import catch_up_all
from groups.services.demo import INVENTOR, REGULARS
from groups.services.groups import create_group
from groups.services.passwordless import (
    Credentials,
    add_password,
    delete_if_stranded,
    require_password,
)
from groups.services.renaming import edit_player
from groups.transactions import forget_reservations, locked
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write, writing

GROUP_NAME = "The Kitchen Table"
VISITOR = "Newcomer"
INVENTED = REGULARS[:4]
# The job shares its process with replays, so it leaves any more for the next minute.
DELETIONS_A_MINUTE = 20

# Who is in the group, and how they get in. Clearing a trial leaves these.
_PEOPLE = (Player, Membership, FormerMember, Invite, PersonalLink, Removal)


def find_trial(user: User | None, browser: str = "") -> Membership | None:
    """The owner's membership of a trial that this account, or else this browser, has started."""
    with scopes_disabled():
        owners = Membership.objects.filter(role=Role.OWNER, group__trial_ends_at__isnull=False)
        if user:
            owners = owners.filter(user=user)
        else:
            owners = owners.filter(group__token=browser, user__email=None).exclude(group__token="")
        return owners.select_related("group", "user").first()


def start_trial(user: User | None, browser: str, *, time_zone: str) -> Membership:
    """Give an account, or a new passwordless one, a trial with nothing in it. It may have one."""
    with transaction.atomic():
        _wait_for_other_starts()
        if started := find_trial(user, browser):
            return started
        if user:
            require_password(user, "start another group")
        if Group.objects.filter(trial_ends_at__isnull=False).count() >= settings.MOST_TRIALS:
            raise Refused("The site has as many trials as it can hold. Try again in a few hours.")
        group = create_group(
            f"table-{new_public_id()[:8]}",
            GROUP_NAME,
            activities=list(every_activity()),
            time_zone=time_zone,
            form_token="" if user else browser,
            by=INVENTOR,
        )
        with writing(group, INVENTOR) as write:
            group.trial_ends_at = timezone.now() + TRIAL_LIFE
            group.save()
            return Membership.objects.create(
                group=group,
                user=user or User.objects.create_passwordless(),
                role=Role.OWNER,
                player=PlayerFinder(write).get_or_add(VISITOR),
            )


def _wait_for_other_starts() -> None:
    """So that a double tap makes one trial, and the cap holds. SQLite has one writer already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext('start a trial'))")


def invent_history(group: Group) -> None:
    """Fill a new trial, once. It is made as an import is, so other groups' saves hardly wait."""
    with scope(group=group), suppress(_AlreadyFilled):
        _require_empty()
        save_import(group, partial(_invent, group), claim=_require_empty)
    catch_up_all(group)


class _AlreadyFilled(Exception):
    """The other half of a double tap got there first."""


def _require_empty() -> None:
    if Change.objects.exclude(verb="started").exists():
        raise _AlreadyFilled


def _invent(group: Group) -> None:
    with writing(group, INVENTOR) as write:
        _require_empty()
        finder = PlayerFinder(write)
        players = [finder.get_or_add(name) for name in (VISITOR, *INVENTED)]
        for activity in activities_of(group):
            activity.add_trial(group, players)


def keep_trial(
    group: Group,
    *,
    name: str,
    own_name: str,
    clear: bool,
    sign_in: Credentials | User | None,
    by: Actor,
) -> User | None:
    """`sign_in` is for a passwordless owner. Returns the account that they now have."""
    with writing(group, by, Role.OWNER) as write:
        if by.user and sign_in is None:
            require_password(by.user, "keep the group")
        if group.is_trial:  # or else this is a second tap
            group.name, group.trial_ends_at, group.token = clean_name(name, limit=80), None, ""
            group.save()
            if clear:
                _clear(write)
            for activity in group.activities:
                write.stale(activity, wait=True)  # it is small, so the next page can be right
            if by.player and own_name:
                _rename(by.player, own_name, by)
            write.log("group", "kept")
        return add_password(by.user, sign_in) if by.user and sign_in else by.user


def _rename(player: Player, name: str, by: Actor) -> None:
    try:
        edit_player(player, name=name, is_retired=player.is_retired, was_called=player.name, by=by)
    except Refused as refusal:
        raise Refused(str(refusal), field="own_name") from None


def _clear(write: Write) -> None:
    """An invented player stays if they have been claimed, renamed or given a link."""
    _empty_tables(write.group, but_for=_PEOPLE)
    Player.objects.filter(merged_into__isnull=False).delete()
    linked = PersonalLink.objects.filter(ended_at=None).values("player")
    invented = Player.objects.filter(name__in=INVENTED, membership=None, former_member=None)
    invented.exclude(pk__in=linked).delete()
    for activity in activities_of(write.group):
        activity.switch_on(write.group)
    write.log("group", "cleared")


def delete_trial(group: Group) -> None:
    """Delete a trial, unless it has just been kept, and its members' passwordless accounts."""
    with locked(group):
        if group.is_trial:
            accounts = [each.user for each in Membership.objects.select_related("user")]
            _empty_tables(group, but_for=[Membership])
            forget_reservations(group)
            Group.objects.filter(pk=group.pk).delete()
            delete_if_stranded(*accounts)


def _empty_tables(group: Group, *, but_for: Collection[type[GroupRow]]) -> None:
    """Table by table, since Django's cascade would read every group's derived rows."""
    for model in apps.get_models():
        if issubclass(model, GroupRow) and model not in but_for:
            bulk.delete_all(group, model)


def delete_ended_trials(now: dt.datetime) -> None:
    """The job."""
    ended = Group.objects.filter(trial_ends_at__lte=now).order_by("trial_ends_at")
    for_each(ended[:DELETIONS_A_MINUTE], "delete_trial", delete_trial)
