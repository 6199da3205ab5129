"""Settles the order of a chat's dates and their calendar, once for the whole chat."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils import timezone

from dailies.readers.stamps.calendars import CALENDARS, GREGORIAN, to_gregorian
from dailies.readers.stamps.reader import WrittenDate
from groups.errors import Refused
from groups.imports.options import DateOrder, Question
from groups.ui.wording import listed

# Days from a puzzle's date to its posting that vouch for a format. Swapping the day and month
# moves a date by four weeks or more.
PROMPT_POSTING = range(-1, 8)
ORDERS = ("dmy", "mdy", "ymd", "ydm")

# A result's stamp, and the date of its puzzle. An archive play's is no guide, so it is None.
Posting = tuple[WrittenDate, dt.date | None]


@dataclass(frozen=True)
class DateFormat:
    order: str
    calendar: str

    def date(self, written: WrittenDate) -> dt.date | None:
        year, month, day = (int(written.figures[self.order.index(part)]) for part in "ymd")
        return to_gregorian(self.calendar, year, month, day)


class _Trial:
    """How well one format fits the chat."""

    def __init__(
        self, form: DateFormat, written: Collection[WrittenDate], postings: Sequence[Posting]
    ) -> None:
        self.form = form
        dates = {each: date for each in written if (date := form.date(each))}
        delays = [(dates[each] - due).days for each, due in postings if due and each in dates]
        self.outcome = tuple(dates.get(each) for each, _ in postings)
        prompt = sum(delay in PROMPT_POSTING for delay in delays)
        tomorrow = timezone.now().date() + dt.timedelta(days=1)
        is_past = all(date <= tomorrow for date in dates.values())

        sample = next(iter(written))
        usual = ("ymd",) if len(sample.figures[0]) == 4 else ("dmy", "mdy")
        # Most figures are a date in some format or other, so a rare one must suit the puzzles.
        self.is_credible = (
            (form.calendar == GREGORIAN and form.order in usual)
            or prompt > len(postings) / 2
            or (is_past and all(delay >= PROMPT_POSTING.start for delay in delays))
        )
        self.fit = (
            len(dates),
            not (sample.is_dotted and form.order == "mdy"),
            prompt,
            is_past,
            form.order != "ydm",
            form.calendar == GREGORIAN,
        )


def choose_date_format(
    written: Collection[WrittenDate], postings: Sequence[Posting], given: DateOrder | None
) -> DateFormat:
    """Settled by which dates exist, then by dots, then by puzzle numbers, and last by asking."""
    trials = [
        trial
        for calendar in CALENDARS
        for order in ORDERS
        if (trial := _Trial(DateFormat(order, calendar), written, postings)).is_credible
    ]
    best = max(trial.fit for trial in trials)
    trials = [trial for trial in trials if trial.fit == best]
    trials = [trial for trial in trials if trial.form.order == given] or trials
    if len({trial.outcome for trial in trials}) == 1:
        return trials[0].form
    dates = f"This chat's dates, such as {postings[0][0].text},"
    if len(firsts := {trial.form.order[0] for trial in trials}) > 1:
        parts = [f"the {part}" for part in ("day", "month", "year") if part[0] in firsts]
        raise Question(
            f"{dates} could have {' or '.join(parts)} first. Say which.", field="date_order"
        )
    raise Refused(
        f"{dates} suit the {listed([trial.form.calendar for trial in trials])} calendars alike. "
        "Set the phone to the Gregorian calendar, and export again."
    )
