"""What the record form and a new score sheet start with on a planned night."""

import datetime as dt
from typing import Any

from groups.imports.files import MAX_SEATS
from groups.names import GUEST
from groups.nights.planning import queries


def expected_table(night: dt.date) -> dict[str, Any]:
    """A form's starting values: where it is, who has a place, and their guests."""
    plan = queries.plan_for(night)
    if plan is None:
        return {}
    players, guests = queries.coming(plan)
    names = [player.name for player in players if not player.is_retired] + [GUEST] * guests
    return {"location": plan.place, "seats": [{"name": name} for name in names[:MAX_SEATS]]}
