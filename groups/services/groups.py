"""Starting a group, and changing its settings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify

from groups.access.actors import OPERATOR, Actor
from groups.activities import activities_of, every_activity, planners
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Change, Group, Membership, Role, User, new_public_id
from groups.names import clean_name
from groups.services.passwordless import require_password
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write, writing

DEMO_SLUG = "demo"
DEFAULT_TIME_ZONE: str = Group._meta.get_field("time_zone").default

# By activity, what was ticked in answer to its `SetUpQuestion`.
Answers = Mapping[str, Sequence[str]]


@transaction.atomic
def create_group(
    slug: str,
    name: str,
    *,
    activities: Sequence[str],
    answers: Answers | None = None,
    time_zone: str = DEFAULT_TIME_ZONE,
    is_public: bool = False,
    form_token: str = "",
    by: Actor = OPERATOR,
) -> Group:
    if not re.fullmatch(r"[a-zA-Z0-9_-]{1,50}", slug):
        raise Refused(f"“{slug}” cannot be an address: use up to 50 letters, digits and hyphens.")
    try:
        group = Group.objects.create(
            slug=slug,
            name=clean_name(name, limit=80),
            time_zone=time_zone,
            is_public=is_public,
            token=form_token,
        )
    except IntegrityError:
        raise Refused(f"There is already a group at “{slug}”.") from None
    with writing(group, by) as write:
        _set_activities(write, activities, answers or {})
        write.log("group", "started", after=settings_of(group))
    return group


@transaction.atomic
def start_group(
    owner: User,
    name: str,
    *,
    activities: Sequence[str],
    answers: Answers | None = None,
    time_zone: str = DEFAULT_TIME_ZONE,
    own_name: str,
    players: Iterable[str],
    form_token: str,
) -> Group:
    require_password(owner, "start a group")
    # Two taps arrive together; the second waits here, and then finds the first's group.
    User.objects.select_for_update().get(pk=owner.pk)
    form_token = f"{owner.pk}:{form_token}"
    if started := Group.objects.filter(token=form_token, name=name).first():
        return started
    by = Actor(Role.OWNER, owner)
    group = create_group(
        _free_slug(name),
        name,
        activities=activities,
        answers=answers,
        time_zone=time_zone,
        form_token=form_token,
        by=by,
    )
    with writing(group, by) as write:
        finder = PlayerFinder(write)
        player = finder.get_or_add(own_name, field="own_name") if own_name else None
        for player_name in players:
            finder.get_or_add(player_name, field="players")
        Membership.objects.create(group=group, user=owner, role=Role.OWNER, player=player)
        # The start was logged before there was a player to sign it.
        Change.objects.update(player=player)
    return group


def settings_of(group: Group) -> dict[str, Any]:
    return {
        "name": group.name,
        "time_zone": group.time_zone,
        "activities": list(group.activities),
        "is_public": group.is_public,
    }


def change_settings(
    group: Group,
    *,
    name: str,
    time_zone: str,
    activities: Sequence[str],
    answers: Answers | None = None,
    is_public: bool,
    started_from: dict[str, Any],
    confirmed: Confirmed = True,
    by: Actor,
) -> None:
    with writing(group, by) as write:
        before, as_it_was = settings_of(group), copy(group)
        if before != started_from:
            raise Conflict("Somebody else changed the settings while you had this page open.")
        if is_public and group.is_trial:
            raise Refused("A trial cannot be public. Keep the group first.", field="is_public")
        group.name = clean_name(name, limit=80)
        group.time_zone, group.is_public = time_zone, is_public
        _set_activities(write, activities, answers or {})
        if time_zone != before["time_zone"] and confirmed is not True:
            warnings = [
                w for a in activities_of(group) for w in a.time_zone_warnings(as_it_was, group)
            ]
            require_confirmed(warnings, confirmed)
        if time_zone != before["time_zone"]:
            for planner in planners():
                planner.keep_local_times(group)
        if settings_of(group) != before:
            write.log("group", "changed", before=before, after=settings_of(group))
        for key in group.activities:
            # Days and seasons end by the zone; and tables are not kept up while switched off.
            if time_zone != before["time_zone"] or key not in before["activities"]:
                write.stale(key)


def set_closed(group: Group, *, closed: bool, by: Actor) -> None:
    with writing(group, by, Role.OWNER) as write:
        if closed != bool(group.closed_at):
            group.closed_at = timezone.now() if closed else None
            group.save()
            write.log("group", "closed" if closed else "reopened")


def _set_activities(write: Write, keys: Sequence[str], answers: Answers) -> None:
    chosen = [activity for key, activity in every_activity().items() if key in keys]
    if not chosen:
        raise Refused("Tick at least one activity.", field="activities")
    write.group.activities = [activity.key for activity in chosen]
    write.group.save()
    for activity in chosen:
        if activity.set_up and (ticked := answers.get(activity.key)):
            activity.set_up.apply(write.group, ticked)
        activity.switch_on(write.group)


def _free_slug(name: str) -> str:
    slug = slugify(name)[:40].strip("-_") or "group"
    if slug == DEMO_SLUG or Group.objects.filter(slug=slug).exists():
        return f"{slug}-{new_public_id()[:5]}"
    return slug
