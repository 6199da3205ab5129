"""The words that each language puts beside a time, from Babel's copy of the Unicode CLDR."""

import pickle
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from dailies.readers.stamps.reader import words_in

Hours = frozenset[int]

MORNING, AFTERNOON = frozenset(range(12)), frozenset(range(12, 24))

_HALVES = {"am": MORNING, "pm": AFTERNOON}
# “At”, as older versions of the CLDR had it in their short forms. Babel keeps only today's.
_AT = "at um à a la las às alle om kl klo o в uhr h"
_PATTERNS = {
    "date_formats": ("short",),
    "time_formats": ("short", "medium"),
    "datetime_formats": ("short",),
    "datetime_skeletons": ("hm", "hms", "Hm", "Hms", "Bhm", "yMd"),
}
_FIELDS = re.compile(r"%\(\w+\)s|\{\d\}|'")


@dataclass(frozen=True)
class Vocabulary:
    # For each name of a part of the day, such as “pm” or “晚上”, its hours in each language.
    periods: Mapping[str, Mapping[str, Hours]]
    # Words that say nothing about the hour, such as “klo”.
    fillers: frozenset[str]
    # Those that the CLDR covers in full, as it does the ones that phones offer. “Ip.” is the
    # afternoon in Finnish, and the morning in Inari Sami.
    common_languages: frozenset[str]


@cache
def vocabulary() -> Vocabulary:
    """Takes about a second, so it is not asked about stamps with no words but AM and PM."""
    fillers = set(_AT.split())
    names: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    rules: dict[str, dict[str, Any]] = {}
    for language, data in _locales():
        fillers.update(_fillers(data))
        rules.setdefault(language, {}).update(data.get("day_period_rules", {}).get(None, {}))
        for width in ("abbreviated", "wide"):
            for period, name in (
                data.get("day_periods", {}).get("format", {}).get(width, {}).items()
            ):
                names[language].add(("".join(words_in(name)), period))

    periods: defaultdict[str, dict[str, Hours]] = defaultdict(dict)
    for language, pairs in names.items():
        halves = {name: _HALVES[period] for name, period in pairs if period in _HALVES}
        for name, period in pairs:
            hours = periods[name].get(language, Hours()) | _hours(rules[language].get(period, ()))
            periods[name][language] = halves.get(name, hours)
    common = frozenset(language for language, parts in rules.items() if parts.keys() - _HALVES)
    return Vocabulary(dict(periods), frozenset(fillers), common)


def _locales() -> Iterator[tuple[str, dict[str, Any]]]:
    from babel import localedata

    # Not `localedata.load`, which would keep every locale, some 150 MB, in memory for good.
    for name in localedata.locale_identifiers():
        data = Path(localedata.resolve_locale_filename(name)).read_bytes()
        yield name.partition("_")[0], pickle.loads(data)  # noqa: S301 Babel's own files


def _fillers(data: dict[str, Any]) -> Iterator[str]:
    patterns = (data.get(kind, {}).get(key) for kind, keys in _PATTERNS.items() for key in keys)
    for pattern in filter(None, patterns):
        template = pattern if isinstance(pattern, str) else pattern.format
        yield from words_in(_FIELDS.sub(" ", template))


def _hours(rules: Any) -> Hours:
    hours: set[int] = set()
    for rule in rules:
        if "at" in rule:
            hours.add(rule["at"] // 3600)
        else:
            start, end = rule["from"] // 3600, rule["before"] // 3600
            hours.update(hour % 24 for hour in range(start, end if end > start else end + 24))
    return Hours(hours)
