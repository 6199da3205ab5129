"""Notices what looks like a puzzle's result but was not read, so that it can be reported."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from dailies.catalogue import POPULAR
from dailies.shares.reader import headers_read, plain

# Popular puzzles that we have no format for. Others are noticed by the shape of their share.
OTHER_PUZZLES = (
    *("Bandle", "Betweenle", "Binerdle", "Bonus Strands", "Bracket City", "Cine2Nerdle"),
    *("Clues by Sam", "Connections: Sports Edition", "Contexto", "Costcodle", "Daily Crossword"),
    *("Deluxe Waffle", "Dordle", "Duotrigordle", "Flagle", "Framed", "GeoGuessr", "Globle"),
    *("Heardle", "Immaculate Grid", "Letter Boxed", "Midi Crossword", "Minute Cryptic", "Murdle"),
    *("Octordle", "Patches", "Pips", "Quordle", "Redactle", "Sedecordle", "Semantle"),
    *("Spelling Bee", "Squaredle", "TimeGuessr", "Tradle", "Travle", "Waffle Royale", "Wend"),
    *("Worldle",),
)
LOOK_AHEAD = 300

_SUPPORTED = {puzzle.name for puzzle in POPULAR}
_NAMES = {re.sub(r"\W", "", name).lower(): name for name in (*_SUPPORTED, *OTHER_PUZZLES)}
_NAME = "|".join(
    re.sub(r"\W+", "[: -]{0,2}", name) for name in sorted(_NAMES.values(), key=len, reverse=True)
)
# Searching lower-case text for this is several times faster than searching for `_KNOWN`.
_ANY_NAME = re.compile(_NAME.lower())
_VARIANT = r"(?-i:Not|NOT)|mini|micro|midi|maxi|speed|instant|quad|pro"
_KNOWN = re.compile(
    rf"(?<![a-z])(?:(?P<variant>{_VARIANT}) (?=wordle|nerdle))?(?P<name>{_NAME})(?:game)?(?![a-z])",
    re.IGNORECASE,
)
# A line that starts with a word or three and a puzzle's number or date, as most shares do.
_TITLE = re.compile(
    r"^[^\w\n]{0,6}(?P<name>[^\W\d]{2,20}(?: [^\W\da-z][^\W\d]{0,19}){0,2})[^\w\n#]{0,6}"
    r"(?:# ?\d|\d[\d,./-])[\d,./-]{0,9}(?![\d:])",
    re.MULTILINE,
)
_NUMBER = re.compile(
    r"[\s:#(|-]{0,4}(?:(?:puzzle|n[ro]?\.?)[ #]{1,2})?\d[\d,.]{0,6}(?![\d:/])", re.IGNORECASE
)
# One for each name, since a search that starts with fixed letters is many times as fast.
_NUMBERED = [
    re.compile(rf"{re.escape(name)}(?:game)?[\s#]{{1,3}}(?:Puzzle #)?[0-9]")
    for name in sorted(_SUPPORTED | set(map(str.lower, _SUPPORTED)))
]
_ASIDE = r"(?: ?\([^()\n]{1,20}\))?"
_FRACTION = r"(?:\d{1,2}|X)/\d{1,2}(?![\d/])"
_SCORE = re.compile(rf"{_ASIDE}\W{{1,8}}{_FRACTION}")
_FIGURE = re.compile(
    rf"(?: [A-Z][a-z]{{2,9}})?(?:\W{{1,8}}| in )(?:{_FRACTION}|\d{{1,3}}:\d\d|\d[\d,]*/\d"
    r"|\d{1,3} ?(?:m|mins?|s|secs?|seconds|guesses)\b)"
)
# A result typed by hand or put in a sentence: "4", "in 4", "0:52" or "got it in 34 guesses".
_TYPED = re.compile(
    r"(?:[ :-]{1,3}(?:[0-9X](?= today| ?(?:$|[^\w\s/:.,-]|[.,](?!\d)))|\d{1,3}:\d\d(?! ?[ap]m))"
    r"|(?: today)? in (?:\d|\d{1,3}:\d\d)(?![\w:/]| (?:min|hour|day|week))"
    r"|[^\n]{0,40} in \d{1,4} (?:guess|tries|goes))",
    re.MULTILINE,
)
_SQUARE = "[⬛⬜◻◼▪▫🟥-🟫🟠-🟤🔴🔵⚪⚫]"
_GRID = re.compile(rf"(?:(?:{_SQUARE}|\d\u20e3) ?){{3}}|(?:(?:{_SQUARE}|\d\u20e3){{2}}\n){{2}}")
_FIGURE_OR_SQUARE = re.compile(rf"\d|{_SQUARE}")
_CROSSWORD = re.compile(r"(?P<name>(?:Daily|Midi|Mini) Crossword) in\s\d")
_CROSSWORD_LINK = re.compile(
    r"nytimes\.com/\S{0,30}/(?P<name>daily|midi|mini)(?:-xwd)?\.html\S{0,300}?[?&;]t=\d"
)


@dataclass(frozen=True)
class Unread:
    """Something shaped like a result that no format could read."""

    name: str  # empty for a grid that nothing names

    @property
    def is_unsupported(self) -> bool:
        return bool(self.name) and self.name not in _SUPPORTED

    @property
    def reason(self) -> str:
        if self.is_unsupported:
            return f"This looks like a result for {self.name}, whose share text is not supported."
        if self.name:
            return f"This looks like a {self.name} result, but it is incomplete or in a new form."
        return "This looks like a puzzle's grid, but nothing says which puzzle."


def could_hold_a_result(text: str) -> bool:
    """Whether it has a figure or a grid. Most talk has neither, and is quick to pass over."""
    return bool(_FIGURE_OR_SQUARE.search(text))


def count_titles(text: str, limit: int) -> int:
    """Roughly how many results a long text holds, to just past a limit, without reading them."""
    ends: set[int] = set()  # which are the same where one name ends another
    for pattern in _NUMBERED:
        ends.update(title.end() for title in islice(pattern.finditer(text), limit + 1))
        if len(ends) > limit:
            break
    return len(ends)


def unread(text: str) -> list[Unread]:
    """What `read` passes over that is shaped like a result. Only a puzzle's name is kept."""
    text = plain(text)
    read = headers_read(text)
    done = {puzzle.name for puzzle, _ in read}
    # What has been read is covered over, and its end stops any search for a score.
    for _, header in read:
        text = text[: header.start()] + "\0" * len(header[0]) + text[header.end() :]
    known = list(_KNOWN.finditer(text)) if _ANY_NAME.search(text.lower()) else []
    names = [*_known(text, known), *_titled(text)]
    names += [name for name in _crosswords(text) if name not in done]
    if not names and _GRID.search(text):
        names = _named_anywhere(text, known, beside_a_result=bool(read))
    return [Unread(name) for name in dict.fromkeys(names)]


def _known(text: str, known: list[re.Match[str]]) -> Iterator[str]:
    """A known name with a score, or with a number and then a figure or a grid."""
    for found in known:
        after = _after(text, found)
        number = _NUMBER.match(after)
        rest = after[number.end() :] if number else ""
        has_score = _SCORE.match(after) or _TYPED.match(after)
        if has_score or _SCORE.match(rest) or _FIGURE.match(rest) or _has_grid(rest):
            yield _name(found)


def _titled(text: str) -> Iterator[str]:
    """Unknown puzzles' names. These need more proof, as talk can start with a word and number."""
    for found in _TITLE.finditer(text):
        after = _after(text, found)
        if _KNOWN.search(found["name"]) or found["name"] == "Puzzle":
            continue
        is_marked = "#" in found[0] or found["name"].endswith("le")
        score, grid = _SCORE.match(after), _has_grid(after)
        if (
            (is_marked and (score or grid or _FIGURE.match(after)))
            or (score and grid)
            or _GRID.match(after.lstrip("\n"))
        ):
            yield found["name"]


def _crosswords(text: str) -> Iterator[str]:
    yield from (found["name"] for found in _CROSSWORD.finditer(text))
    yield from (f"{found['name'].title()} Crossword" for found in _CROSSWORD_LINK.finditer(text))


def _named_anywhere(text: str, found: list[re.Match[str]], *, beside_a_result: bool) -> list[str]:
    """Whose grid this is. Beside a result it may be that one's, so a mention is not enough."""
    if not beside_a_result:
        return [_name(each) for each in found[:1]] or [""]
    return [
        _name(each)
        for each in found
        if _name(each) not in _SUPPORTED
        and (text.endswith(("#", "//"), 0, each.start()) or _has_grid(_after(text, each)))
    ]


def _name(found: re.Match[str]) -> str:
    name = _NAMES.get(re.sub(r"\W", "", found["name"]).lower(), found["name"])
    return f"{found['variant'].title()} {name}" if found["variant"] else name


def _after(text: str, found: re.Match[str]) -> str:
    return text[found.end() : found.end() + LOOK_AHEAD].partition("\0")[0]


def _has_grid(text: str) -> bool:
    """Within a few lines, which leaves room for a theme or a score above it."""
    grid = _GRID.search(text)
    return grid is not None and text.count("\n", 0, grid.start()) <= 3
