"""Picks the results out of a text that may hold several, with talk around them."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from dailies.catalogue import LONGEST_GRID, Outcome, Puzzle
from dailies.shares.formats import FORMATS, Format
from dailies.shares.scores import NoFigure
from groups.errors import Refused
from groups.ui.wording import day
from scoring.days import has_begun_anywhere

# Years outside these are typing errors, and near the calendar's ends they break date arithmetic.
MINI_YEARS = range(2014, 3000)
LOOK_BACK = 40

_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACE = re.compile(r"\s{2,}|[^\S \n]")
_LINE_BREAK = re.compile("\r\n|[\r\n\u2028\u2029]")
_ARCHIVE = re.compile(r"Archive:? [a-z]{3,9}\.? [0-9]{1,2},? [0-9]{4}\s{1,2}\Z", re.IGNORECASE)
_MID_WORD = re.compile(r"[a-z0-9]\Z", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"(\w+)[ -]#?\Z")
_LINK_BEFORE = re.compile(r"(?:\.com|\.net|[/=][\w-]+) ?\Z")


@dataclass(frozen=True)
class Share:
    """The result in one share text."""

    puzzle: Puzzle
    number: int | None  # the Mini has none
    date: dt.date
    figure: int | None  # in the puzzle's measure, or None for a fail
    archive: bool = False  # an old puzzle, played late
    grid: str = field(default="", compare=False)  # its rows of emoji, a line each

    @property
    def outcome(self) -> Outcome:
        return Outcome.FAILED if self.figure is None else Outcome.SOLVED


@dataclass(frozen=True)
class Impossible:
    """Something in the form of a result that nobody could have had."""

    puzzle: Puzzle
    reason: str


@dataclass(frozen=True)
class Reading:
    shares: tuple[Share, ...]
    impossible: tuple[Impossible, ...]


def read(text: str) -> Reading:
    """Every result in the text, in order. One given twice, in words and as a link, is one."""
    found = dict.fromkeys(result for _, result in _all_results(plain(text)))
    return Reading(
        tuple(each for each in found if isinstance(each, Share)),
        tuple(each for each in found if isinstance(each, Impossible)),
    )


def plain(text: str) -> str:
    """The text as the formats expect it, with no invisible marks and tidy white space."""
    return _SPACE.sub(_plain_space, _INVISIBLE.sub("", text))


def headers_read(text: str) -> list[tuple[Puzzle, re.Match[str]]]:
    """Where in a plain text `read` finds a result, possible or not."""
    return [(result.puzzle, header) for header, result in _all_results(text)]


def unpublished(share: Share, now: dt.datetime) -> str | None:
    """Why nobody could have played this puzzle by `now`, or None if somebody could.

    Puzzles with a fixed turnover get the same benefit of the doubt as the rest, because some
    players are served them at their own midnight.
    """
    if has_begun_anywhere(share.date, now):
        return None
    name = share.puzzle.name if share.number is None else f"{share.puzzle.name} {share.number:,}"
    return f"{name} is for {day(share.date)}, and was not yet published anywhere."


@lru_cache(maxsize=1)
def _all_results(text: str) -> tuple[tuple[re.Match[str], Share | Impossible], ...]:
    """Cached because each text is read, and then searched for what was not read."""
    return tuple(_results(text))


def _results(text: str) -> Iterator[tuple[re.Match[str], Share | Impossible]]:
    headers = sorted(
        ((header, form) for form in FORMATS for header in form.header.finditer(text)),
        key=lambda found: found[0].start(),
    )
    starts = [header.start() for header, _ in headers] + [len(text)]
    for (header, form), end in zip(headers, starts[1:], strict=True):
        before = text[max(0, header.start() - LOOK_BACK) : header.start()]
        try:
            if share := _share(form, before, header, text[header.end() : end]):
                yield header, share
        except Refused as refusal:
            yield header, Impossible(form.puzzle, str(refusal))


def _plain_space(run: re.Match[str]) -> str:
    return "\n" * min(2, len(_LINE_BREAK.findall(run[0]))) or " "


def _is_another_game(form: Format, before: str) -> bool:
    # Shares often end in a link, and the next may be pasted straight after it.
    if _LINK_BEFORE.search(before):
        return False
    if word := _WORD_BEFORE.search(before):
        return word[1] in form.unless_after or word[1].lower() in form.unless_after
    return bool(_MID_WORD.search(before))


def _share(form: Format, before: str, header: re.Match[str], body: str) -> Share | None:
    if _is_another_game(form, before):
        return None
    score = form.score(header, body)
    if score is NoFigure.NOT_A_RESULT:
        return None
    figure = None if isinstance(score, NoFigure) else score
    if figure is not None and (fault := form.puzzle.fault(figure)):
        raise Refused(fault)
    number, date = _number_and_date(form.puzzle, header)
    is_archive, grid = bool(_ARCHIVE.search(before)), "\n".join(form.grid(header, body))
    return Share(
        form.puzzle, number, date, figure, is_archive, grid if len(grid) <= LONGEST_GRID else ""
    )


def _number_and_date(puzzle: Puzzle, header: re.Match[str]) -> tuple[int | None, dt.date]:
    if puzzle.anchor:
        number = int(re.sub("[^0-9]", "", header["number"]))
        if number < puzzle.anchor.number:
            raise Refused(f"There was no {puzzle.name} {number}.")
        return number, puzzle.anchor.date_of(number)
    year, month, day = (int(header[part]) for part in ("year", "month", "day"))
    if year not in MINI_YEARS:
        raise Refused(f"There was no {puzzle.name} in {year}.")
    try:
        return None, dt.date(year, month, day)
    except ValueError:
        raise Refused(f"{puzzle.name}: there is no day {day} of month {month}.") from None
