"""Finding contests."""

import random
from collections.abc import Callable
from contextlib import suppress

from django.db.models import Q, QuerySet
from django_scopes import scopes_disabled

from backgammon.play.models import Contest
from groups.background.jobs import working_in
from groups.errors import Conflict
from groups.models import Player
from groups.queries import with_those_merged_in


def contests() -> QuerySet[Contest]:
    return Contest.objects.select_related("first", "second")


def afresh(contest: Contest) -> Contest:
    fresh = contests().get(pk=contest.pk)
    fresh.group = contest.group
    return fresh


def unfinished() -> QuerySet[Contest]:
    return (
        contests().select_related("first__merged_into", "second__merged_into").filter(ended_at=None)
    )


def unfinished_of(player: Player) -> list[Contest]:
    """Those waiting for the player first, and within that the soonest to run out."""
    own = with_those_merged_in(player)
    found = unfinished().filter(Q(first__in=own) | Q(second__in=own)).order_by("deadline")
    return sorted(found, key=lambda contest: not is_waiting_for(contest, player))


def is_waiting_for(contest: Contest, player: Player) -> bool:
    return not contest.is_over and contest.players[contest.waiting_for] == player


def for_each_contest(condition: Q, task: str, work: Callable[[Contest], object]) -> None:
    """Across all groups. One contest's failure stops no other, and being overtaken is none."""
    with scopes_disabled():
        due = list(contests().select_related("group").filter(condition))
    random.shuffle(due)  # so that one which kills the process cannot always come first
    for contest in due:
        with working_in(contest.group, task), suppress(Conflict):
            work(contest)
