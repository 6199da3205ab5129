"""Which equations can be answers.

Those of six and eight characters are listed in files, so that dealing knows when they are used up.
To write the files again, run:

    python -m dailies.puzzles.equation.rebuild
"""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

from dailies.puzzles.equation.sums import SYMBOLS, work_out

LISTED_LENGTHS = (6, 8)

_LEFT_SYMBOLS = SYMBOLS.replace("=", "")
# No leading zero, and no lone one.
_LEFT = re.compile(r"[1-9][0-9]*([-+*/][1-9][0-9]*)+")


def file_of(length: int) -> Path:
    return Path(__file__).with_name(f"answers-{length}.txt")


@cache
def listed(length: int) -> list[str]:
    return file_of(length).read_text(encoding="utf-8").split()


def every(length: int) -> Iterator[str]:
    """Found by trying every left side, which takes seconds for eight characters."""
    for size in _left_sizes(length):
        for symbols in product(_LEFT_SYMBOLS, repeat=size):
            if answer := _completed("".join(symbols), length):
                yield answer


def draw(rng: Random, length: int, seen: Container[str]) -> str:
    """For a length with too many answers to list or use up. Each is equally likely."""
    sizes = _left_sizes(length)
    weights = [len(_LEFT_SYMBOLS) ** size for size in sizes]
    while True:
        [size] = rng.choices(sizes, weights)
        answer = _completed("".join(rng.choices(_LEFT_SYMBOLS, k=size)), length)
        if answer and answer not in seen:
            return answer


def _left_sizes(length: int) -> range:
    """The right side is never longer than the left."""
    return range(length // 2, length - 1)


def _completed(left: str, length: int) -> str | None:
    """The answer of this length that has this left side, if there is one."""
    if not _LEFT.fullmatch(left):
        return None
    right = str(work_out(left))
    equation = f"{left}={right}"
    return equation if right.isdigit() and len(equation) == length else None
