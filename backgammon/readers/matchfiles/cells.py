"""Splits a game's rows into what each player did."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from backgammon.engine.reading import NO_MOVE

LEFT, RIGHT = 0, 1
LAST_LEFT_COLUMN = 20


class Action(Enum):
    """Each value is how that kind of cell starts."""

    ROLL = r"[1-6]{2}:"
    DOUBLE = r"doubles\b"
    BEAVER = r"(?:beavers|raccoons)\b"
    TAKE = r"takes\b"
    DROP = r"drops\b"
    WIN = r"wins +[0-9]{1,9} +point"
    ILLEGAL = r"illegal play\b"
    OTHER = r"(?:losses|loses|resigns|resigned|wins)\b"


@dataclass(frozen=True, slots=True)
class Cell:
    line: int
    side: int
    action: Action
    text: str
    beside_roll: bool  # squeezed into the left cell, after a roll

    @property
    def number(self) -> int | None:
        """The cube offered or the points won."""
        digits = re.search(r"[0-9]{1,9}", self.text)
        return int(digits[0]) if digits else None

    def mirrored(self) -> "Cell":
        return replace(self, side=1 - self.side)


_START = re.compile(
    r"(?<![a-z])(?:" + "|".join(f"(?P<{each.name}>{each.value})" for each in Action) + ")",
    re.IGNORECASE,
)
# Not the repeat count in 13/7(2).
_ROW_NUMBER = re.compile(r"(?<!\S)[0-9]{1,4}\)")


def split(line: int, row: str) -> list[Cell]:
    """Cells are found by how they start, since a long move can leave one space before the next."""
    if not any(opening.match(row.lstrip()) for opening in (_ROW_NUMBER, _START, NO_MOVE)):
        return []
    row = _ROW_NUMBER.sub(lambda number: " " * len(number[0]), row)
    starts = list(_START.finditer(row))
    cells: list[Cell] = []
    for index, start in enumerate(starts, 1):
        end = starts[index].start() if index < len(starts) else len(row)
        action = Action[str(start.lastgroup)]
        side = RIGHT if start.start() > LAST_LEFT_COLUMN else LEFT
        second = bool(cells)
        # Nobody has two turns running, so in a squashed row the second cell is still the right's.
        if second and action is not Action.WIN:
            side = RIGHT
        beside_roll = second and side == LEFT and cells[-1].action is Action.ROLL
        cells.append(Cell(line, side, action, row[start.start() : end].strip(), beside_roll))
    return cells
