"""Tells the time of day from a stamp's figures and the words beside them."""

import datetime as dt
from collections.abc import Iterable, Iterator
from functools import lru_cache

from dailies.readers.stamps.reader import Words, WrittenTime
from dailies.readers.stamps.vocabulary import AFTERNOON, MORNING, Hours, vocabulary
from groups.errors import Refused
from groups.imports.messages import quote

_EVERYWHERE = {"am": MORNING, "pm": AFTERNOON}


class Clock:
    """Reads the times of one chat. Give it all of them: together they show the language."""

    def __init__(self, times: Iterable[WrittenTime]) -> None:
        self._words_of_24_hours: set[Words] = set()
        periods = set()
        for time in times:
            periods.add(_period(time))
            if time.hour > 12:
                self._words_of_24_hours.add(time.before + time.after)
        self._periods = periods - {"", *_EVERYWHERE}

    @staticmethod
    def unknown_words(time: WrittenTime) -> frozenset[str]:
        """Those that no language is known to put in a time stamp."""
        return _meaning(time.before, time.after)[1]

    def time(self, written: WrittenTime) -> dt.time:
        hours = self._hours(written)
        if len(hours) != 1:
            raise Refused(
                f"{quote(' '.join(written.before + written.after))} in the time stamp could mean "
                "before noon or after. Set the phone to the 24-hour clock, and export again."
            )
        return dt.time(hours.pop(), written.minute, written.second)

    def _hours(self, written: WrittenTime) -> set[int]:
        """The hours of the day that it could mean."""
        if written.hour > 12 or written.before + written.after in self._words_of_24_hours:
            return {written.hour}
        if period := _period(written):
            return {_nearest(written.hour, hours) for hours in self._meanings(period)}
        return set() if self.unknown_words(written) else {written.hour}

    def _meanings(self, period: str) -> list[Hours]:
        """Its hours in each of the languages that have the most of this chat's words."""
        if period in _EVERYWHERE:
            return [_EVERYWHERE[period]]
        known, common = vocabulary().periods, vocabulary().common_languages
        fit = {
            language: (sum(language in known[each] for each in self._periods), language in common)
            for language in known[period]
        }
        best = max(fit.values())
        return [hours for each, hours in known[period].items() if fit[each] == best and hours]


def _period(time: WrittenTime) -> str:
    return _meaning(time.before, time.after)[0]


@lru_cache(maxsize=256)
def _meaning(before: Words, after: Words) -> tuple[str, frozenset[str]]:
    """The name of the part of the day, if there is one, and the words that mean nothing to us."""
    joined = "".join(before + after)
    if not joined or joined in _EVERYWHERE:
        return joined, frozenset()
    known = vocabulary()
    # Before the time “a” is Spanish for “at”, and after it short for “a.m.”.
    leading = (phrase for phrase in _phrases(before) if not known.fillers.issuperset(phrase))
    phrases = (each for each in (*_phrases(after), *leading) if "".join(each) in known.periods)
    period = max(phrases, key=len, default=())
    return "".join(period), frozenset(before + after) - known.fillers - set(period)


def _phrases(words: Words) -> Iterator[Words]:
    for start in range(len(words)):
        yield from (words[start:end] for end in range(start + 1, len(words) + 1))


def _nearest(hour: int, period: Hours) -> int:
    """Which of an hour's two turns on a 12-hour clock is meant in this part of the day."""
    early, late = hour % 12, hour % 12 + 12
    # Older phones use such a name, German's “vorm.” for one, for the whole of its half.
    if period <= MORNING and 0 not in period:
        return early
    if period <= AFTERNOON and 23 not in period:
        return late
    return min(
        (early, late),
        key=lambda at: min(min((at - each) % 24, (each - at) % 24) for each in period),
    )
