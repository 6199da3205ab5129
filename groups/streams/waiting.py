"""Says that what is waiting for somebody has changed, to their open pages and to the cache.

Every page with a bar listens, so these topics are nudged far less often than `group`.
"""

import datetime as dt
from collections.abc import Sequence
from functools import partial

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from groups.models import Group, Player
from groups.streams.nudges import nudge

# For any member.
WAITING = "waiting"
# How long a count of what is waiting may be kept, and so how long a change must be remembered.
KEPT_SECONDS = 120


def topics_of(player: Player | None) -> list[str]:
    """What a member listens to. The last is their player's own, if they have one."""
    return [WAITING, f"{WAITING}.{player.public_id}"] if player else [WAITING]


def nudge_members(group: Group) -> None:
    _tell(group, WAITING)


def nudge_players(group: Group, players: Sequence[Player | None]) -> None:
    """These, and nobody else."""
    for player in filter(None, players):
        _tell(group, topics_of(player)[-1])


def has_changed(group: Group, player: Player | None, *, since: dt.datetime) -> bool:
    changes = (cache.get(_key(group, topic)) for topic in topics_of(player))
    return any(at and at >= since for at in changes)


def _tell(group: Group, topic: str) -> None:
    transaction.on_commit(partial(_remember, group, topic))
    nudge(group, topic)


def _remember(group: Group, topic: str) -> None:
    cache.set(_key(group, topic), timezone.now(), 2 * KEPT_SECONDS)


def _key(group: Group, topic: str) -> str:
    return f"changed:{group.pk}:{topic}"
