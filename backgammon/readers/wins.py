"""Reads how a game was won from a spreadsheet's row: its result, its cube and its points."""

import re
from contextlib import suppress

from backgammon.inputs import check_cube
from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.tables import Row
from groups.imports.values import parse_whole, parse_yes_no
from groups.names import name_key
from scoring.backgammon import CUBES, MULTIPLIERS, Result

RESULT_COLUMNS = frozenset({"result", "win", "gammon"})
CUBE_COLUMNS = frozenset({"cube", "doubling"})

_WORDS = {
    word: result
    for result, words in (
        (Result.SINGLE, "single normal regular simple plain standard ordinary s 1"),
        (Result.GAMMON, "gammon gammoned g 2"),
        (Result.BACKGAMMON, "backgammon backgammoned bg b 3"),
    )
    for word in words.split()
}
_FILLER = re.compile(r"\b(?:win|won|game|by|a)\b|\(\d\)|[\s.!-]")
_TIMES = re.compile(r"^[x×] ?(?=\d)|(?<=\d) ?[x×]$")
_UNIT = re.compile(r"(?<=\d) ?(?:pts?|points?)$|(?<=\d) ?[-–:] ?0$")

Win = tuple[Result, int]


def result_in(text: str) -> Result | None:
    """None if the cell says no more than that somebody won."""
    word = _FILLER.sub("", name_key(text[:80]))
    if word and word not in _WORDS:
        raise Refused(f"{quote(text)} is not a result. Write single, gammon or backgammon.")
    return _WORDS.get(word)


def cube_in(text: str) -> int | None:
    """A value such as 4 or x4, or yes or no for whether the game was doubled."""
    number = _TIMES.sub("", name_key(text))
    if not number[:1].isdigit():
        with suppress(Refused):
            return {True: 2, False: 1, None: None}[parse_yes_no(text)]
    return parse_whole(number)


def points_in(text: str) -> int | None:
    return parse_whole(_UNIT.sub("", name_key(text)))


def stated(row: Row) -> tuple[Result | None, int | None]:
    """The result and the cube, as far as the row gives them."""
    results = {result_in(row.value(name)) for name in ("result", "win")} - {None}
    flags = {each: _flag(row.value(each), each) for each in (Result.GAMMON, Result.BACKGAMMON)}
    # A backgammon is a gammon too, so a spreadsheet may tick both.
    flagged = flags[Result.BACKGAMMON] or flags[Result.GAMMON]
    if flagged and not (flagged is Result.GAMMON and results == {Result.BACKGAMMON}):
        results.add(flagged)
    elif not flagged and row.value("gammon") and Result.GAMMON in results:
        results.add(Result.SINGLE)  # the column for gammons says no
    if len(results) > 1:
        raise Refused(f"It is marked as both a {' and a '.join(sorted(map(str, results)))}.")
    cube = cube_in(row.value("cube")) if row.value("cube") else _doubling(row.value("doubling"))
    return next(iter(results), None), cube


def wins_worth(row: Row, points: int, columns: frozenset[str]) -> list[Win]:
    """The ways that the row could be worth these points, the smallest result first."""
    result, cube = stated(row)
    if cube is not None:
        check_cube(cube)
    results = [result] if result else list(Result)
    if not result and row.value("gammon"):
        results.remove(Result.GAMMON)  # it says no
    wins = [
        (each, value)
        for each in results
        for value in ([cube] if cube else CUBES)
        if MULTIPLIERS[each] * value == points
    ]
    if not wins:
        facts = f"{result or 'game'}{f' with the cube on {cube}' if cube else ''}"
        raise Refused(
            f"No {facts} is worth {points}. Each row is one game: record a match on the site."
        )
    # An empty cell in a column for results is a single, and in a column for the cube is 1.
    if columns & RESULT_COLUMNS:
        return wins[:1]
    if columns & CUBE_COLUMNS:
        return [win for win in wins if win[1] == 1] or wins[:1]
    return wins


def _flag(text: str, result: Result) -> Result | None:
    """A yes-or-no column for that result, in which some people write the result itself."""
    try:
        return result if parse_yes_no(text) else None
    except Refused:
        return result_in(text)


def _doubling(text: str) -> int | None:
    """Spreadsheets put a nought where nobody doubled."""
    return 1 if text == "0" else cube_in(text)
