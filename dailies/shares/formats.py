"""The share text of each popular puzzle.

Patterns meet text whose white space is one space, one line break or one blank line. Every
repeat in them is bounded, which keeps reading linear.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dailies.catalogue import PUZZLES, Puzzle
from dailies.shares import grids, scores

# A long line gets wrapped, and a chat may add blank lines, wherever a share has a space.
GAP = r"\s{1,2}"
NUMBER = r"(?P<number>[0-9]{1,2}[,.’' ][0-9]{3}|[0-9]{1,6})(?![0-9])"
SCORE = r"(?P<score>[0-9]{1,2}|X)"
TIME = r"(?P<time>[0-9]{1,3}(?::[0-9]{2}){1,2})(?![0-9]|:[0-9]|(?:a| ?p)m\b)"
OUT_OF_SIX = rf"{SCORE}/6(?![0-9]|/[0-9])"
# LinkedIn translates the number sign, and Chinese puts a counting word after the number.
LINKEDIN_NUMBER = rf"\s{{0,2}}(?:#|№|第|n[ro]?\.? ?[º°]?) ?{NUMBER}(?: ?[期号號关關题題])?"


@dataclass(frozen=True)
class Format:
    """How to find and score one form of share text."""

    puzzle: Puzzle
    # Names the puzzle with a `number` group, or with `year`, `month` and `day`.
    header: re.Pattern[str]
    # Given the header and the text from there to the next header.
    score: Callable[[re.Match[str], str], scores.Score]
    grid: grids.Rows = grids.none
    # Words that, just before the header, make it another game. Lower case matches any case.
    unless_after: tuple[str, ...] = ()


def _header(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _timed(slug: str) -> Format:
    puzzle = PUZZLES[slug]
    name = puzzle.name.replace(" ", GAP)
    header = _header(rf"{name}{LINKEDIN_NUMBER}\s{{0,2}}(?:[|｜]\s{{0,2}})?{TIME}")
    return Format(puzzle, header, scores.time)


FORMATS = (
    Format(
        PUZZLES["wordle"],
        _header(rf"Wordle\s{{0,2}}(?:# ?)?{NUMBER}(?: [^\w\s]{{1,8}}\s{{0,2}}|{GAP}){OUT_OF_SIX}"),
        scores.guesses,
        grids.wordle,
        unless_after=("Not", "NOT"),
    ),
    Format(
        PUZZLES["nerdle"],
        _header(rf"nerdle(?:game)?{GAP}#?{NUMBER}{GAP}{OUT_OF_SIX}"),
        scores.nerdle,
        grids.nerdle,
        unless_after=("mini", "micro", "midi", "maxi", "speed", "instant", "bi", "quad", "pro"),
    ),
    Format(
        PUZZLES["waffle"],
        _header(rf"#waffle ?{NUMBER}{GAP}{SCORE}/5(?![0-9])"),
        scores.waffle,
        grids.waffle,
    ),
    Format(
        PUZZLES["connections"],
        _header(rf"Connections{GAP}(?:Puzzle\s{{0,2}})?# ?{NUMBER}"),
        scores.connections,
        grids.connections,
    ),
    Format(
        PUZZLES["strands"],
        _header(rf"Strands\s{{0,2}}# ?{NUMBER}"),
        scores.strands,
        grids.strands,
        unless_after=("Bonus",),
    ),
    Format(
        PUZZLES["mini"],
        _header(
            rf"solved{GAP}the{GAP}(?:[a-z]{{3,6}}day,?{GAP})?"
            r"(?P<month>[0-9]{1,2})/(?P<day>[0-9]{1,2})/(?P<year>[0-9]{4})"
            rf"{GAP}New{GAP}York{GAP}Times{GAP}Mini{GAP}Crossword{GAP}in{GAP}{TIME}"
        ),
        scores.time,
    ),
    Format(
        PUZZLES["mini"],
        _header(
            r"nytimes\.com/(?:badges/games/mini|shared/v2/mini-xwd)\.html"
            r"(?=\S{0,300}?[?&;]d=(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2}))"
            r"(?=\S{0,300}?[?&;]t=(?P<time>[0-9]{1,6})(?!\w))"
        ),
        scores.time,
    ),
    _timed("queens"),
    _timed("tango"),
    _timed("zip"),
    _timed("mini-sudoku"),
    _timed("crossclimb"),
    Format(
        PUZZLES["pinpoint"], _header(rf"Pinpoint{LINKEDIN_NUMBER}"), scores.pinpoint, grids.pinpoint
    ),
)
