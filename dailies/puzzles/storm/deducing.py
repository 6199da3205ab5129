"""The deductions that make, grade and explain a Storm board."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from dailies.puzzles.grids import Cell, place
from dailies.puzzles.storm.rules import (
    BLANK,
    CLEAR,
    SHADED,
    Line,
    Marks,
    is_good_line,
    is_good_window,
    marks_on,
    windows,
)


class Step(NamedTuple):
    found: Marks
    # The cells that show it.
    evidence: list[Cell]
    reason: str


Deduction = Callable[[Sequence[Line], Marks], Iterator[Step]]


def full_lines(lines: Sequence[Line], marks: Marks) -> Iterator[Step]:
    for name, cells, shaded in lines:
        line = marks_on(marks, cells)
        if BLANK in line and line.count(SHADED) == shaded:
            reason = f"{name.capitalize()} needs no more shading, so the rest of it is clear."
            yield Step({cell: CLEAR for cell in cells if marks[cell] == BLANK}, cells, reason)


def tight_lines(lines: Sequence[Line], marks: Marks) -> Iterator[Step]:
    for name, cells, shaded in lines:
        line = marks_on(marks, cells)
        if BLANK in line and len(line) - line.count(CLEAR) == shaded:
            reason = f"{name.capitalize()} needs {shaded} shaded, and only {shaded} can be."
            yield Step({cell: SHADED for cell in cells if marks[cell] == BLANK}, cells, reason)


def corners(lines: Sequence[Line], marks: Marks) -> Iterator[Step]:
    for window in windows(len(lines[0].cells)):
        shared = _shared_by_windows(marks_on(marks, window))
        found = {window[index]: mark for index, mark in shared.items()}
        if SHADED in found.values():
            reason = "Shaded cells that touch are one cloud, and a cloud is a rectangle"
        elif found:
            reason = "A cloud has straight sides, and no other may touch its corner"
        else:
            continue
        yield Step(found, window, f"{reason}, so {_verdict(found)}.")


def narrow_gaps(lines: Sequence[Line], marks: Marks) -> Iterator[Step]:
    """A shaded cell needs another beside it, in its row and in its column."""
    for name, cells, _ in lines:
        # The edges of the grid are as good as clear cells.
        line = CLEAR + marks_on(marks, cells) + CLEAR
        for pattern, offset, mark in (("o.o", 0, CLEAR), ("o#.", 1, SHADED), (".#o", -1, SHADED)):
            middle = line.find(pattern)
            if middle < 0 or marks[cells[middle + offset]] != BLANK:
                continue
            found = {cells[middle + offset]: mark}
            why = "cannot fit a gap of 1" if mark == CLEAR else "can spread only one way"
            reason = f"A cloud is at least 2 across, and {why} in {name}, so {_verdict(found)}."
            yield Step(found, cells[max(0, middle - 1) : middle + 2], reason)


def arrangements(lines: Sequence[Line], marks: Marks) -> Iterator[Step]:
    """What every way of shading a line has in common."""
    for name, cells, shaded in lines:
        line = marks_on(marks, cells)
        if BLANK not in line:
            continue
        ways = _fitting(line, _good_lines(len(line), shaded))
        if found := {cells[index]: mark for index, mark in _shared(line, ways).items()}:
            fit = f"{name.capitalize()} needs {shaded} shaded, in runs of 2 or more."
            if len(ways) == 1:
                yield Step(found, cells, f"{fit} They fit in only one way.")
            else:
                yield Step(found, cells, f"{fit} However they fit, {_verdict(found)}.")


# Those that a beginner sees, easiest first. In a line, each is a plain case of `arrangements`.
SIMPLE: tuple[Deduction, ...] = (full_lines, tight_lines, corners, narrow_gaps)
ALL: tuple[Deduction, ...] = (*SIMPLE, arrangements)


def deduce(lines: Sequence[Line], given: Marks, deductions: Sequence[Deduction]) -> Marks:
    """The marks once these deductions find nothing more."""
    marks, before = dict(given), None
    while marks != before:
        before = dict(marks)
        for deduction in deductions:
            for step in deduction(lines, marks):
                marks.update(step.found)
    return marks


def hard_steps(lines: Sequence[Line], given: Marks) -> int:
    """How often the simple deductions run out, so that a line's arrangements must be weighed."""
    marks, steps = deduce(lines, given, SIMPLE), 0
    while step := next(arrangements(lines, marks), None):
        marks, steps = deduce(lines, marks | step.found, SIMPLE), steps + 1
    return steps


def _fillings(length: int) -> Iterator[str]:
    return map("".join, product((SHADED, CLEAR), repeat=length))


@cache
def _good_lines(length: int, shaded: int) -> list[str]:
    return [line for line in _fillings(length) if is_good_line(line, shaded)]


@cache
def _shared_by_windows(window: str) -> dict[int, str]:
    return _shared(window, _fitting(window, list(filter(is_good_window, _fillings(4)))))


def _fitting(marks: str, ways: list[str]) -> list[str]:
    for index, mark in enumerate(marks):
        if mark != BLANK:
            ways = [way for way in ways if way[index] == mark]
    return ways


def _shared(marks: str, ways: Sequence[str]) -> dict[int, str]:
    """The blanks on which all the ways agree."""
    return {
        index: ways[0][index]
        for index, mark in enumerate(marks)
        if mark == BLANK and len({way[index] for way in ways}) == 1
    }


def _verdict(found: Marks) -> str:
    if len(found) == 1:
        [(cell, mark)] = found.items()
        return f"{place(cell)} is {'shaded' if mark == SHADED else 'clear'}"
    verdicts = {SHADED: "are shaded", CLEAR: "are clear"}
    verdict = verdicts[min(found.values())] if len({*found.values()}) == 1 else "come out the same"
    return f"the {len(found)} ringed cells {verdict}"
