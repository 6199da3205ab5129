"""Finds the score in a share text's header, or in the grid below it."""

import re
from enum import Enum, auto

from groups.errors import Refused


class NoFigure(Enum):
    FAILED = auto()
    NOT_A_RESULT = auto()


Score = int | NoFigure

WAFFLE_SWAPS = 15
WAFFLE_STARS = 5
CONNECTIONS_GROUPS = 4
CONNECTIONS_LIVES = 4
PINPOINT_CLUES = 5
STRANDS_ROW = 4
# Themed days change the grid's emoji, and these changed the hint's too.
STRANDS_HINTS = {"607": "💡🕯"}

_NERDLE_GRID = re.compile(r"(?:\s{0,2}(?P<last>[🟩🟪⬛⬜]{8})){6}")
_CONNECTIONS_GRID = re.compile(r"(?:\s{0,2}[🟨🟩🟦🟪]{4}){1,20}")

_PICTURE = "[©®‼⁉™ℹ\u2190-\u2bff〰〽㊗㊙\U0001f000-\U0001faff]"
_MODIFIERS = "[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{0,8}"
_EMOJI = re.compile(
    "(?>[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\u20e3"
    f"|{_PICTURE}{_MODIFIERS}(?:\u200d{_PICTURE}{_MODIFIERS}){{0,4}})"
)
_STRANDS_THEME = re.compile(
    r"\s{0,2}[“”\"„«‘][^\n]{0,150}?[“”\"»’]\s{0,2}"
    rf"(?=(?:{_EMOJI.pattern}){{{STRANDS_ROW}}})"
)
_STRANDS_ROW = re.compile(
    rf"(?P<gap>\s{{0,2}})(?P<row>(?:{_EMOJI.pattern}){{1,40}})(?P<talk> ?\w)?"
)

_PINPOINT_COUNT = re.compile(r" ?[|｜] ?(?P<score>[0-9]{1,2})(?![0-9\u20e3]| ?%|:[0-9])")
_PINPOINT_MOBILE = re.compile(r"[^\w(]{0,30}\((?P<score>[0-9]{1,2}|[Xx])/5\)")
_PINPOINT_ROW = re.compile(
    r"(?:\A \|[^\n\u20e3]{1,40}?)??[\s|]{0,4}(?P<guess>[0-9])\u20e3(?P<rest>(?:(?!.\u20e3).){0,50})"
)


def guesses(header: re.Match[str], body: str) -> Score:
    return int(header["score"]) if header["score"].isdigit() else NoFigure.FAILED


def time(header: re.Match[str], body: str) -> Score:
    seconds, *smaller = map(int, header["time"].split(":"))
    for part in smaller:
        if part >= 60:
            raise Refused(f"{header['time']} is not a time.")
        seconds = seconds * 60 + part
    return seconds


def nerdle(header: re.Match[str], body: str) -> Score:
    """Six rows that do not end all green are a loss, whatever the header says."""
    grid = _NERDLE_GRID.match(body)
    return NoFigure.FAILED if grid and set(grid["last"]) != {"🟩"} else guesses(header, body)


def waffle(header: re.Match[str], body: str) -> Score:
    """Stars are swaps to spare, so none is still a finish."""
    stars = guesses(header, body)
    if isinstance(stars, NoFigure):
        return stars
    if stars > WAFFLE_STARS:
        raise Refused(f"Waffle gives at most {WAFFLE_STARS} stars, not {stars}.")
    return WAFFLE_SWAPS - stars


def connections(header: re.Match[str], body: str) -> Score:
    """No score is printed: each row of mixed colours is a mistake."""
    grid = _CONNECTIONS_GRID.match(body)
    found = set()
    mistakes = 0
    for row in re.findall(r"\S{4}", grid[0] if grid else ""):
        if len(set(row)) > 1:
            mistakes += 1
        elif row in found:
            raise Refused("This Connections grid finds the same group twice.")
        else:
            found.add(row)
        if len(found) == CONNECTIONS_GROUPS:
            return mistakes
    return NoFigure.FAILED if mistakes >= CONNECTIONS_LIVES else NoFigure.NOT_A_RESULT


def strands(header: re.Match[str], body: str) -> Score:
    grid, hints = strands_emoji(header, body), _strands_hints(header)
    return sum(emoji in hints for emoji in grid) if grid else NoFigure.NOT_A_RESULT


def _strands_hints(header: re.Match[str]) -> set[str]:
    return set(STRANDS_HINTS.get(header["number"], "💡"))


def strands_emoji(header: re.Match[str], body: str) -> list[str]:
    """Those in the grid, and not any in the theme or the talk after it."""
    hints = _strands_hints(header)
    theme = _STRANDS_THEME.match(body)
    position = theme.end() if theme else 0
    grid: list[str] = []
    while len(grid) % STRANDS_ROW == 0 and (line := _STRANDS_ROW.match(body, position)):
        row = _EMOJI.findall(line["row"])
        words, found = set(row) - hints, set(grid) - hints
        # Emoji that stand apart or lead into words are talk, unless they include a found word,
        # or could be the spangram that the grid still lacks.
        apart = line["talk"] or len(line["gap"]) > 1
        if grid and apart and not (words & {*found, "🔵", "🟡"} or (words and len(found) == 1)):
            break
        grid += row
        position = line.end("row")
    return grid if len(grid) >= STRANDS_ROW and (theme or "🔵" in grid) else []


def pinpoint(header: re.Match[str], body: str) -> Score:
    """The printed count comes first, because some shares keep only their last row."""
    if printed := _PINPOINT_COUNT.match(body) or _PINPOINT_MOBILE.match(body):
        return guesses(printed, body)
    position = 0
    while row := _PINPOINT_ROW.match(body, position):
        if "100" in row["rest"] and "📌" in row["rest"]:
            return int(row["guess"])
        if int(row["guess"]) == PINPOINT_CLUES:
            return NoFigure.FAILED
        position = row.end()
    return NoFigure.NOT_A_RESULT
