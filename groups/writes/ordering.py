"""Results that are replayed by date, and then by their `order` within it."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db.models import F, Max

from groups.models import Change


def next_order(model: Any, date: dt.date) -> int:
    """The next order on a date. It counts deleted results, so that they can be restored."""
    return (model.objects.filter(date=date).aggregate(last=Max("order"))["last"] or 0) + 1


def order_on(result: Any, date: dt.date) -> int:
    """The order for a result that is moving to `date`: the one it last had there, or the next."""
    model = type(result)
    moves_away = Change.objects.filter(
        subject=result.public_id, before__date=date.isoformat(), before__has_key="order"
    )
    move = moves_away.order_by("id").last()
    if move is None or move.before is None:
        return next_order(model, date)
    order: int = move.before["order"]
    others = model.objects.filter(date=date).exclude(pk=result.pk)
    if others.filter(order=order).exists():  # by one recorded since, which therefore came later
        others.filter(order__gte=order).update(order=F("order") + 1)
    return order


def put_in_order(model: Any, new: Sequence[Any]) -> None:
    """Give each of many unsaved results the next order on its date."""
    dates = [result.date for result in new]
    nearby = model.objects.filter(date__range=(min(dates), max(dates)))
    last = dict(nearby.values_list("date").annotate(Max("order")))
    for result in new:
        result.order = last[result.date] = last.get(result.date, 0) + 1
