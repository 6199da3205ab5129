"""Picks the emoji grid out of a share text, without any of the talk around it."""

import re
from collections.abc import Callable

from dailies.shares import scores

# Given the header, and the text from there to the next header.
Rows = Callable[[re.Match[str], str], list[str]]

# With the orange and blue of the high-contrast settings.
_SQUARES = "⬛⬜🟨🟩🟧🟦🟪⭐"
_PINPOINT = re.compile(r"\s{1,2}((?:[🤔📌⬜] ?){5})\(")


def none(header: re.Match[str], body: str) -> list[str]:
    return []


def wordle(header: re.Match[str], body: str) -> list[str]:
    hard_mode = "*"
    return _squares(body.removeprefix(hard_mode), across=5, most=_guesses(header))


def nerdle(header: re.Match[str], body: str) -> list[str]:
    return _squares(body, across=8, most=_guesses(header))


def waffle(header: re.Match[str], body: str) -> list[str]:
    return _squares(body, across=5, most=5)


def connections(header: re.Match[str], body: str) -> list[str]:
    """As far as the row that won or lost it."""
    rows = _squares(body, across=4, most=scores.CONNECTIONS_GROUPS + scores.CONNECTIONS_LIVES - 1)
    for count in range(len(rows)):
        found = sum(len(set(row)) == 1 for row in rows[:count])
        if found == scores.CONNECTIONS_GROUPS or count - found == scores.CONNECTIONS_LIVES:
            return rows[:count]
    return rows


def strands(header: re.Match[str], body: str) -> list[str]:
    emoji, across = scores.strands_emoji(header, body), scores.STRANDS_ROW
    return ["".join(emoji[start : start + across]) for start in range(0, len(emoji), across)]


def pinpoint(header: re.Match[str], body: str) -> list[str]:
    """Only a phone's share has one."""
    row = _PINPOINT.match(body)
    return [row[1].replace(" ", "")] if row else []


def _guesses(header: re.Match[str]) -> int:
    return int(header["score"]) if header["score"].isdigit() else 6


def _squares(body: str, *, across: int, most: int) -> list[str]:
    row = f"[{_SQUARES}]{{{across}}}"
    grid = re.match(rf"(?:\s{{0,2}}{row})+", body[: most * (across + 2)])
    return re.findall(row, grid[0])[:most] if grid else []
