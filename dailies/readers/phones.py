"""Hides the phone numbers by which a chat export names people who are not in the contacts."""

import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

FEWEST_DIGITS = 7
SHOWN_DIGITS = 3
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"

_NUMBER = re.compile(r"\+?\(?\d(?:[\s().\u2010-\u2015-]{0,3}\d)+")


def mask(sender: str) -> str:
    """“+44 7700 900123” becomes “Phone …123” and two letters, the same in every export.

    The letters tell apart numbers that end alike. There are only two, so that thousands of
    numbers share each mask and trying them all gives nothing away.
    """
    return _NUMBER.sub(_masked, sender)


def mask_all(senders: Iterable[str]) -> dict[str, str]:
    """Each sender's name, with a count added in the rare case that two numbers share a mask."""
    names: dict[str, str] = {}
    by_digits: dict[tuple[str, str], str] = {}
    taken: Counter[str] = Counter()
    for sender in senders:
        name = mask(sender)
        key = name, _digits(sender)
        if key not in by_digits:
            taken[name] += 1
            by_digits[key] = name if taken[name] == 1 else f"{name} {taken[name]}"
        names[sender] = by_digits[key]
    return names


def _digits(text: str) -> str:
    return "".join(str(int(digit)) for digit in re.findall(r"\d", text))


def _masked(number: re.Match[str]) -> str:
    digits = _digits(number[0])
    if len(digits) < FEWEST_DIGITS:
        return number[0]
    letters = "".join(LETTERS[byte % len(LETTERS)] for byte in sha256(digits.encode()).digest()[:2])
    return f"Phone …{digits[-SHOWN_DIGITS:]} {letters}"
