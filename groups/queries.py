from collections.abc import Sequence

from django.db.models import QuerySet
from django_scopes import scopes_disabled

from groups.activities import activities_of, result_kinds
from groups.models import Change, Flag, Group, Invite, Membership, Player, Result, Role, User


def all_players() -> QuerySet[Player]:
    return Player.objects.filter(merged_into=None).order_by("name_key")


def current_players() -> QuerySet[Player]:
    """Those a picker should offer."""
    return all_players().filter(is_retired=False)


def memberships_of(user: User) -> list[Membership]:
    """An account's groups. A closed one is left for its owners to find."""
    with scopes_disabled():
        mine = Membership.objects.filter(user=user).select_related("group", "player")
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
    results: dict[str, Result] = {}
    for kind in {flag.kind for flag in flags}:
        model = result_kinds()[kind]
        names = [field.name for field in model._meta.concrete_fields if field.is_relation]
        found = model.objects.filter(public_id__in=[flag.subject for flag in flags])
        results |= {result.public_id: result for result in found.select_related(*names)}
    return [(flag, results[flag.subject]) for flag in flags]


def change_log() -> QuerySet[Change]:
    return Change.objects.prefetch_related("user", "player").order_by("-id")
