from django.db.models import QuerySet
from django_scopes import scopes_disabled

from groups.activities import activities_of
from groups.models import Change, Flag, Group, Invite, Membership, Player, Role, User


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
    return flags.select_related("user", "player").order_by("pk")


def change_log() -> QuerySet[Change]:
    return Change.objects.prefetch_related("user", "player").order_by("-id")
