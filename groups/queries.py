"""Reads of players, members, flags and the change log."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django_scopes import scopes_disabled

from groups.activities import activities_of, result_kinds
from groups.models import (
    Alphabetical,
    Change,
    Flag,
    FormerMember,
    Group,
    Invite,
    Membership,
    Player,
    Progress,
    Result,
    Role,
    User,
)


def all_players() -> QuerySet[Player]:
    return Player.objects.filter(merged_into=None).order_by(Alphabetical("name_key"))


def current_players() -> QuerySet[Player]:
    """The players that pickers offer: neither merged nor retired."""
    return all_players().filter(is_retired=False)


def with_those_merged_in(player: Player) -> list[int]:
    """Their keys, for finding rows that merging leaves alone, such as games in progress."""
    return [player.pk, *(pk for pk, into in merged_into(Player).items() if into == player.pk)]


def merged_into(model: type[Any]) -> dict[int, int]:
    """The key of each merged player or game, with that of the one that it now is."""
    into = dict(model.objects.filter(merged_into__isnull=False).values_list("pk", "merged_into"))

    def current(pk: int) -> int:
        return current(into[pk]) if pk in into else pk

    return {pk: current(pk) for pk in into}


def former_members() -> QuerySet[FormerMember]:
    """Former members whose players are kept for them, the latest to leave first."""
    kept = FormerMember.objects.filter(player__merged_into=None, player__membership=None)
    return kept.select_related("user", "player").order_by("-left_at", "-pk")


def claimable_players(user: User | None) -> QuerySet[Player]:
    """The players that are neither claimed nor kept for another account."""
    free = Q(former_member=None)
    own = Q(former_member__user=user) if user else free
    return current_players().filter(free | own, membership=None)


def is_only_owner(membership: Membership) -> bool:
    others = Membership.objects.filter(group=membership.group_id, role=Role.OWNER)
    return membership.role == Role.OWNER and not others.exclude(pk=membership.pk).exists()


def groups_owned_alone(user: User) -> list[Group]:
    """The open groups that an account is the only owner of."""
    with scopes_disabled():
        owned = (each for each in memberships_of(user) if is_only_owner(each))
        return [each.group for each in owned if not each.group.closed_at]


def memberships_of(user: User) -> list[Membership]:
    """An account's groups. A closed one is left for its owners to find."""
    with scopes_disabled():
        mine = Membership.objects.filter(user=user).select_related("group", "player", "user")
        return [
            membership
            for membership in mine.order_by("group__name")
            if not membership.group.closed_at or membership.role == Role.OWNER
        ]


def invite_by_secret(secret: str) -> Invite | None:
    with scopes_disabled():
        return Invite.objects.filter(secret=secret).select_related("group").first()


def open_flags(group: Group) -> QuerySet[Flag]:
    kinds = [model.kind for activity in activities_of(group) for model in activity.results]
    flags = Flag.objects.filter(settled_at=None, kind__in=kinds)
    # Prefetched, since there are usually none, and a join would be planned even then.
    return flags.prefetch_related("user", "player").order_by("pk")


def with_results(flags: Sequence[Flag]) -> list[tuple[Flag, Result]]:
    """Each flag with the result that it is about."""
    results = results_by_id({flag.kind for flag in flags}, [flag.subject for flag in flags])
    return [(flag, results[flag.subject]) for flag in flags]


def results_by_id(kinds: Iterable[str], ids: Sequence[str]) -> dict[str, Result]:
    results: dict[str, Result] = {}
    for kind in kinds:
        model = result_kinds()[kind]
        names = [field.name for field in model._meta.concrete_fields if field.is_relation]
        found = model.objects.filter(public_id__in=ids)
        results |= {result.public_id: result for result in found.select_related(*names)}
    return results


def recalculation_awaited(group: Group, activity: str = "") -> Progress | None:
    """The progress of a replay that this activity's tables, or else any's, are waiting for."""
    keys = [activity] if activity else group.activities
    return Progress.objects.filter(activity__in=keys, stale_from__isnull=False).first()


def change_log() -> QuerySet[Change]:
    return Change.objects.prefetch_related("user", "player", "about").order_by("-id")
