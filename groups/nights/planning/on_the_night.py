"""What the record form and a new score sheet start with on a planned night."""

import datetime as dt
from collections.abc import Collection
from typing import Any

from django.utils import timezone

from groups.imports.files import MAX_SEATS
from groups.models import Player
from groups.names import GUEST
from groups.nights.planning import queries


def expected_table(night: dt.date, plan_id: str = "") -> dict[str, Any]:
    """A form's starting values: where it is, who has a place, and their guests."""
    plan = queries.plan_for(night, plan_id)
    if plan is None:
        return {}
    players, guests = queries.coming(plan)
    names = [player.name for player in players if not player.is_retired] + [GUEST] * guests
    return {"location": plan.place, "seats": [{"name": name} for name in names[:MAX_SEATS]]}


def place_of(night: dt.date, table: Collection[Player]) -> str:
    """Where a play was, going by the night's plan at which most of its players have a place."""
    now, players = timezone.now(), {player.current for player in table}
    plans = queries.likeliest_first(night)
    shared = {
        found.plan: len(players.intersection(found.players)) for found in queries.attendances(plans)
    }
    # Other people's game at lunchtime was not at the evening's place.
    likely = [plan for plan in plans if shared[plan] or plan.starts_at <= now]
    return max(likely, key=shared.__getitem__).place if likely else ""
