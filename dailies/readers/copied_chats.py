"""Splits a block copied from Telegram, Discord, Slack and the like into its senders' messages."""

import calendar
import re
from collections.abc import Callable, Sequence

from dailies.catalogue import PUZZLES
from dailies.readers.phones import mask_all
from dailies.readers.whatsapp import CopiedMessage
from dailies.shares.reader import headers_read, plain
from groups.names import name_key, tidy

_NAME = r"(?P<sender>[^\s:#|\[][^\n:|\[]{0,59}?)"
_CLOCK = r"\d{1,2}[:.]\d\d(?::\d\d)?"
_AM_PM = r"[^\S\n]?(?i:[ap]\.?m\.?)"
_TIME = rf"{_CLOCK}(?:{_AM_PM})?"
_BRACKETED_TIME = rf"\[[^\]\n]{{0,30}}?{_TIME}\]"
_LINE_END = r"[^\S\n]{0,9}$"

_HEADINGS = [
    re.compile(rf"^[^\S\n]{{0,9}}{heading}", re.MULTILINE)
    for heading in (
        # Mum, [28/12/2026 08:01]
        rf"{_NAME},? {_BRACKETED_TIME}:?{_LINE_END}",
        # [08:01] Mum: …
        rf"{_BRACKETED_TIME} ?{_NAME}:(?!//)",
        # Mum — Today at 08:01. One digit before the colon is more likely a puzzle's time.
        rf"{_NAME}\s— (?:[^\n]{{1,30}} {_TIME}|\d\d:\d\d|{_CLOCK}{_AM_PM}){_LINE_END}",
        # Mum  8:01 AM, with the time on the same line or the next.
        rf"{_NAME}(?:(?:\n|\s{{2,4}}){_CLOCK}{_AM_PM}|[^\S\n]{{2}}\d\d:\d\d){_LINE_END}",
    )
]
# Mum: …
_LABEL = re.compile(r"^(?P<sender>[^\W\d_][^\n:#|]{0,39}):\s{1,2}", re.MULTILINE)
_PUZZLE_NAMES = {name_key(puzzle.name) for puzzle in PUZZLES.values()}
# What people write before a result of their own.
_NOT_NAMES = {
    *("today", "today's", "yesterday", "yesterday's", "me", "mine", "also", "result", "score"),
    *map(name_key, calendar.day_name),
    *_PUZZLE_NAMES,
}


def under_headings(text: str) -> list[CopiedMessage]:
    """The messages that each start with a sender and a time, or none if there are none."""
    found = (each for heading in _HEADINGS for each in heading.finditer(text))
    # A timed puzzle's share can look like one: "Zip #12 — solved in 0:45".
    headings = {
        each.start(): each
        for each in found
        if not headers_read(plain(each[0])) and name_key(each["sender"]) not in _PUZZLE_NAMES
    }
    return _split(text, [headings[start] for start in sorted(headings)])


def after_names(text: str, players_among: Callable[[set[str]], set[str]]) -> list[CopiedMessage]:
    """The messages that start with a bare "Name:", or none if those words may be only talk.

    They are senders if one is a player, or if several that look like names each lead to a result.
    """
    text = plain(text).strip()
    results = [header.start() for _, header in headers_read(text)]
    labels = [each for each in _LABEL.finditer(text) if name_key(each["sender"]) not in _NOT_NAMES]
    labels = [each for each in labels if not any(each.start() <= at < each.end() for at in results)]
    players = players_among({label["sender"] for label in labels})
    names = players | {
        label["sender"]
        for label in labels
        if label["sender"].istitle()
        and any(label.end() <= at and "\n" not in text[label.end() : at] for at in results)
    }
    if not players and len(names) < 2:
        return []
    return _split(text, [label for label in labels if label["sender"] in names])


def _split(text: str, headings: Sequence[re.Match[str]]) -> list[CopiedMessage]:
    if not headings:
        return []
    senders = ["", *(tidy(each["sender"]) for each in headings)]
    starts = [0, *(each.end() for each in headings)]
    ends = [*(each.start() for each in headings), len(text)]
    masked = mask_all(senders)
    return [
        CopiedMessage(masked[sender], text[start:end].strip())
        for sender, start, end in zip(senders, starts, ends, strict=True)
    ]
