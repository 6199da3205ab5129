"""Reads dates and times as people write them.

Day and month are told apart once for a whole file. dateutil would guess afresh for each cell.
"""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable

from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.options import DateOrder, Options, Question
from groups.models.results import FIRST_YEAR
from groups.names import name_key

_LONGEST = 80
_FIRST_SHORT_YEAR = 1969  # as for strptime's %y
_SPREADSHEET_EPOCH = dt.datetime.combine(dt.date(1899, 12, 30), dt.time())
# Not `calendar.month_name`, which follows the server's locale.
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAY = re.compile(r"\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\.?\)?,?")
_TIME = re.compile(
    r"(?:^|t|,? (?:at )?)(?P<hour>\d\d?)(?=:| ?[ap]\.?m)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|utc|gmt)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?$",
    re.ASCII,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ] ?(\d\d?)[-/. ] ?(\d\d?)\.?|(\d{4})(\d\d)(\d\d)", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\.?", re.ASCII)
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?", re.ASCII)
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b")


class Dates:
    """Reads the dates of one file. Give it all of them first: any one may settle the order."""

    def __init__(self, cells: Iterable[str], options: Options) -> None:
        self._default = options.date
        self._order = options.date_order or order_shown_by(cells)
        self._is_year_first = self._order == "ymd"
        if self._is_year_first:  # which says nothing about dates that end in a full year
            self._order = order_shown_by(cell for cell in cells if re.search(r"\d{4}", cell))
        self._known: dict[str, dt.datetime] = {}

    def date(self, text: str) -> dt.date:
        """The date as written, whatever time or offset follows it."""
        return self.moment(text).date()

    def moment(self, text: str, *, on: dt.date | None = None) -> dt.datetime:
        """The date and time, or midnight. Naive without an offset. A bare time falls `on`."""
        if text not in self._known:
            day, time = _split(text)
            if not day and not (on and time):
                raise Refused(f"{quote(text)} has no date." if text else "The date is missing.")
            try:
                if on and not day:
                    return dt.datetime.combine(on, _time(time))
                self._known[text] = self._read(day, time, text)
            except ValueError:
                raise Refused(
                    f"{quote(text)} is not a date{self._hint(day)}. Write it like 2024-03-19."
                ) from None
        return self._known[text]

    def default(self) -> dt.date:
        """The date for a file that gives none."""
        if self._default is None:
            raise Question("The file gives no date. Say when these were played.", field="date")
        return self._default

    def _read(self, day: str, time: re.Match[str] | None, text: str) -> dt.datetime:
        if _SERIAL.fullmatch(day) and not time:
            seconds = round(float(day.replace(",", ".")) * 86400)
            return _SPREADSHEET_EPOCH + dt.timedelta(seconds=seconds)
        if match := _YEAR_FIRST.fullmatch(day):
            date = dt.date(*(int(part) for part in match.groups() if part))
        elif match := _YEAR_LAST.fullmatch(day):
            date = self._year_last(match, text)
        else:
            date = _with_month_name(day)
        if date.year < FIRST_YEAR:
            raise ValueError(date)
        return dt.datetime.combine(date, _time(time))

    def _year_last(self, match: re.Match[str], text: str) -> dt.date:
        first, second = int(match[1]), int(match[3])
        if self._is_year_first and len(match[1]) == len(match[4]) == 2:
            return dt.date(_year(match[1]), second, int(match[4]))
        order = "dmy" if match[2] == "." else self._order or order_shown_by([text])
        day, month = (second, first) if order == "mdy" else (first, second)
        date = dt.date(_year(match[4]), month, day)
        if order is None and first != second:
            raise Question(
                f"{quote(text)} could be {first} {MONTHS[second - 1].title()} or "
                f"{second} {MONTHS[first - 1].title()}. Say whether the day or month comes first.",
                field="date_order",
            )
        return date

    def _hint(self, day: str) -> str:
        match = _YEAR_LAST.fullmatch(day)
        if not match or not (self._order or match[2] == "."):
            return ""
        return f" with the {'day' if match[2] == '.' or self._order == 'dmy' else 'month'} first"


def looks_like_a_date(text: str) -> bool:
    """Whether it is a date in one order or the other."""
    try:
        Dates([text], Options()).date(text)
    except Refused as refusal:
        return isinstance(refusal, Question)
    return True


def full_year(year: int, *, since: int) -> int:
    """Give a two-digit year its century: the first such year from `since` on."""
    return since + (year - since) % 100 if year < 100 else year


def ascii_digits(text: str) -> str:
    """The text with the digits of any script, such as ٢ or २, changed to 0 to 9."""
    if text.isascii():
        return text
    return "".join(str(unicodedata.decimal(each, each)) for each in text)


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    plain = _EAST_ASIAN.sub(r"\1-\2-\3", ascii_digits(name_key(text[:_LONGEST])))
    written = _WEEKDAY.sub("", plain).strip(" ,'")
    time = _TIME.search(written)
    return (written[: time.start()].strip(" ,") if time else written), time


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """The order that most dates need. A date that disagrees is refused in its own row."""
    matches = (_YEAR_LAST.fullmatch(_split(cell)[0]) for cell in dict.fromkeys(cells))
    undotted = [match for match in matches if match and match[2] != "."]
    _check_year_last(undotted)
    votes: list[DateOrder] = []
    for match in undotted:
        first, second = int(match[1]), int(match[3])
        if 1 <= min(first, second) <= 12 < max(first, second) <= 31:
            votes.append("dmy" if first > second else "mdy")
    return max(dict.fromkeys(votes), key=votes.count, default=None)


def _check_year_last(dates: list[re.Match[str]]) -> None:
    """Ask if the year seems to come first: 24-03-12 and 24-03-19 are probably a week apart."""
    firsts, lasts = ({int(date[part]) for date in dates} for part in (1, 4))
    if len(firsts) < len(lasts) and min(firsts) > 12 and min(lasts) + 6 < max(lasts) <= 31:
        raise Question(
            f"{quote(dates[0][0])} seems to begin with its year. "
            "Say whether the day, month or year comes first.",
            field="date_order",
        )


def _year(digits: str) -> int:
    return full_year(int(digits), since=_FIRST_SHORT_YEAR) if len(digits) == 2 else int(digits)


def _with_month_name(text: str) -> dt.date:
    parts = re.findall(r"[0-9]+|[^-0-9 .,/']+", _FILLER.sub("", text))
    (word,) = (part for part in parts if not part.isdecimal())
    (month,) = (n for n, name in enumerate(MONTHS, 1) if len(word) > 2 and name.startswith(word))
    day, year = (part for part in parts if part != word)
    if len(day) == 4:
        day, year = year, day
    if len(day) > 2 or len(year) not in (2, 4):
        raise ValueError(text)
    return dt.date(_year(year), month, int(day))


def _time(match: re.Match[str] | None) -> dt.time:
    if match is None:
        return dt.time()
    part = match.groupdict("")
    hour = int(part["hour"])
    if part["half"] and hour <= 12:
        hour = hour % 12 + (12 if part["half"] == "p" else 0)
    clock = f"{hour:02}:{part['minute'] or '00'}:{part['second'] or '00'}.{part['fraction'] or 0}"
    return dt.time.fromisoformat(clock + (part["offset"] or ("Z" if part["zone"] else "")))
