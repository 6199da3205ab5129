"""Results that are replayed by date, and then by their `order` within it."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db.models import Max


def next_order(model: Any, date: dt.date) -> int:
    """After deleted results too, so that one restored finds its old place free."""
    return (model.objects.filter(date=date).aggregate(last=Max("order"))["last"] or 0) + 1


def put_in_order(model: Any, new: Sequence[Any]) -> None:
    """Give each of many unsaved results the next order on its date."""
    dates = [result.date for result in new]
    nearby = model.objects.filter(date__range=(min(dates), max(dates)))
    last = dict(nearby.values_list("date").annotate(Max("order")))
    for result in new:
        result.order = last[result.date] = last.get(result.date, 0) + 1
