"""Parses JSON that comes from outside the site."""

import json
from typing import Any

MAX_DEPTH = 100

_NESTING = (dict, list)


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"It is nested more than {MAX_DEPTH} deep.")


def parse_json(text: str | bytes, **hooks: Any) -> Any:
    """`json.loads`, raising `ValueError` for anything too deep to print, compare or store."""
    try:
        parsed = json.loads(text, **hooks)
    except RecursionError:
        raise TooDeep from None
    level: list[Any] = [[parsed]]
    for _ in range(MAX_DEPTH + 1):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, _NESTING)]
    if level:
        raise TooDeep
    return parsed
