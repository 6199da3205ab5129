"""Results, modes and times as the pages write them."""

import datetime as dt
from fractions import Fraction
from functools import lru_cache

from django.contrib.humanize.templatetags.humanize import ordinal

from dailies.catalogue import Measure, Mode, Outcome
from groups.ui import wording
from groups.ui.wording import counted, day
from scoring.rounding import half_up

# A sentence about more players than this counts them instead of naming them.
MOST_NAMED = 4

MODES: dict[str, str] = {
    Mode.DAILY: "Daily",
    Mode.CATCH_UP: "Catch-up",
    Mode.PRACTICE: "Practice",
    Mode.JUST_FOR_FUN: "Just for fun",
    Mode.FOR_YOU: "For You",
}
OUTCOMES: dict[str, str] = {
    Outcome.SOLVED: "Solved",
    Outcome.FAILED: "Ran out",
    Outcome.GAVE_UP: "Gave up",
}
MEASURES: dict[str, str] = {
    measure: "Time" if measure == Measure.SECONDS else measure.capitalize() for measure in Measure
}
_ONE: dict[str, str] = {
    Measure.GUESSES: "guess",
    Measure.SWAPS: "swap",
    Measure.SECONDS: "second",
    Measure.MISTAKES: "mistake",
    Measure.HINTS: "hint",
}


def clock(seconds: int) -> str:
    """0:52, or 1:02:03."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def amount(measure: str, figure: int) -> str:
    """4 guesses, or 30 seconds."""
    return counted(figure, _ONE[measure], measure)


def figure_words(measure: str, figure: int) -> str:
    return clock(figure) if measure == Measure.SECONDS else amount(measure, figure)


@lru_cache(maxsize=1024)
def place_mark(place: int, *, is_joint: bool) -> str:
    """2nd, or =2nd. Cached because a Board has hundreds, and `ordinal` translates each."""
    return f"{'=' if is_joint else ''}{ordinal(place)}"


def points_in_words(points: Fraction) -> str:
    return wording.points_in_words(points, places=2)


def result_words(measure: str, outcome: str, figure: int | None, hints: int) -> str:
    words = OUTCOMES[outcome].lower() if figure is None else figure_words(measure, figure)
    return f"{words}, with {counted(hints, 'hint')}" if hints else words


def near_day(date: dt.date, today: dt.date) -> str:
    """The date, after “today”, “yesterday” or “tomorrow” if it is one of those."""
    word = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((date - today).days)
    return f"{word}, {day(date)}" if word else day(date)


def moment(instant: dt.datetime, zone: dt.tzinfo) -> str:
    """08:00 on 3 May, or midnight at the end of 2 May."""
    local = instant.astimezone(zone)
    if local.time() == dt.time():
        eve = local - dt.timedelta(days=1)
        return f"midnight at the end of {eve.day} {eve:%B}"
    return f"{local:%H:%M} on {local.day} {local:%B}"


def time_left(left: dt.timedelta) -> str:
    """Rounded up, so that it never says no time is left while some is."""
    hours, minutes = divmod(-(-left // dt.timedelta(minutes=1)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def place_name(time_zone: str) -> str:
    """New York, from America/New_York."""
    return time_zone.rpartition("/")[2].replace("_", " ")


def three_places(value: Fraction) -> str:
    """With its trailing zeros, so that a column of averages lines up."""
    return f"{half_up(value * 1000) / 1000:.3f}"
