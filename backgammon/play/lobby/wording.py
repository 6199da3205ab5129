"""Time limits in words."""

import datetime as dt

from django.utils import timezone

from groups.ui.wording import counted


def time_left(deadline: dt.datetime) -> str:
    """In one unit. Days are to the nearest, as on the board, and the last two are rounded down."""
    minutes = (deadline - timezone.now()) // dt.timedelta(minutes=1)
    if minutes >= 48 * 60:
        return counted(round(minutes / (24 * 60)), "day")
    if minutes >= 2 * 60:
        return counted(minutes // 60, "hour")
    return counted(minutes, "minute") if minutes > 0 else "under a minute"
