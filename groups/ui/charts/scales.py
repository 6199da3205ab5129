"""The arithmetic of charts: round ticks, thinning, and keeping labels apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

from dateutil.rrule import MONTHLY, rrule

MOST_STEPS = 5
MOST_DATES = 4  # as many as fit across a phone


@dataclass(frozen=True, slots=True)
class Scale:
    """Values from the first tick to the last, laid up `height` pixels."""

    ticks: tuple[float, ...]
    height: int

    def y(self, value: float) -> float:
        return self.height * (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0])


def round_ticks(low: float, high: float) -> tuple[float, ...]:
    """Steps of 1, 2 or 5 times a power of ten that cover the range, whole if its ends are."""
    if low == high:
        low, high = low - 1 if low else 0, high + 1
    finest = 1 if low % 1 == high % 1 == 0 else 0.01
    rough = max((high - low) / MOST_STEPS, finest)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(round(low / step, 9))
    last = max(math.ceil(round(high / step, 9)), first + 1)
    return tuple(round(n * step, 2) for n in range(first, last + 1))


def day_label(day: date) -> str:
    return f"{day.day} {day:%b}"


def date_ticks(first: date, last: date) -> list[tuple[date, str]]:
    """Days, first days of months, or New Year's Days: the finest that are few enough."""
    span = (last - first).days
    for step in (1, 2, 3, 7, 14, 21):
        if span // step < MOST_DATES:
            days = (first + timedelta(n) for n in range(0, span + 1, step))
            return [(day, day_label(day)) for day in days]
    month_starts = [each.date() for each in rrule(MONTHLY, first, until=last, bymonthday=1)]
    for step in (1, 2, 3, 4, 6):
        ticks = [day for day in month_starts if (day.month - 1) % step == 0]
        if len(ticks) <= MOST_DATES:
            return [(day, str(day.year) if day.month == 1 else f"{day:%b}") for day in ticks]
    new_years = [day for day in month_starts if day.month == 1]
    steps = (factor * 10**power for power in count() for factor in (1, 2, 3, 5))
    choices = ([day for day in new_years if day.year % step == 0] for step in steps)
    ticks = next(choice for choice in choices if len(choice) <= MOST_DATES)
    return [(day, str(day.year)) for day in ticks]


def thin(values: Sequence[float], most: int) -> list[int]:
    """The indexes to keep: both ends, and the lowest and highest of each stretch between."""
    if len(values) <= most:
        return list(range(len(values)))
    stretches = (most - 2) // 2
    kept = {0, len(values) - 1}
    for n in range(stretches):
        start = n * len(values) // stretches
        stretch = values[start : (n + 1) * len(values) // stretches]
        kept.update((start + stretch.index(min(stretch)), start + stretch.index(max(stretch))))
    return sorted(kept)


def spread(wanted: Sequence[float], gap: float, limit: float) -> list[float]:
    """Positions near those wanted and in their order, `gap` apart, between 0 and `limit`."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    # With the gaps taken out, labels collide where positions fall: such a run shares its mean.
    runs: list[tuple[float, int]] = []
    for rank, index in enumerate(order):
        total, size = wanted[index] - rank * gap, 1
        while runs and runs[-1][0] / runs[-1][1] > total / size:
            earlier_total, earlier_size = runs.pop()
            total, size = total + earlier_total, size + earlier_size
        runs.append((total, size))
    slack = limit - gap * (len(wanted) - 1)
    bases = [min(max(total / size, 0), slack) for total, size in runs for _ in range(size)]
    placed = {index: bases[rank] + rank * gap for rank, index in enumerate(order)}
    return [placed[index] for index in range(len(wanted))]
