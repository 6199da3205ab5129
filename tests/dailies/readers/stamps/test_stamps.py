import datetime as dt
import re

import pytest
from babel import Locale, localedata
from babel.dates import format_datetime

from dailies.readers import whatsapp
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options, Question

# Wordle 1,500 was 28 July 2025, and 1,507 was 4 August.
JULY, AUGUST = dt.date(2025, 7, 28), dt.date(2025, 8, 4)
# Anii has digits in its words, Ewe and Toki Pona their own ways with figures, and Ngomba dots with
# the month first. WhatsApp has none of the four.
UNREADABLE = {"blo", "ee", "tok", "jgo"}
HOURS = [dt.datetime.combine(AUGUST, dt.time(hour, 5)) for hour in range(24)]


def read(*stamps, number=1500, **options):
    text = "".join(f"{stamp}Ann: Wordle {number} 3/6\n\n🟩🟩🟩🟩🟩\n" for stamp in stamps)
    return whatsapp.read(File("chat.txt", text.encode()), Options(**options))


def times(*stamps, **options):
    return [post.posted_at for post in read(*stamps, **options).posts]


@pytest.fixture
def every_format():
    """Each distinct way in which a locale writes a date and time, with one locale that does."""
    formats = {}
    for name in localedata.locale_identifiers():
        locale = Locale.parse(name)
        if locale.language in UNREADABLE:
            continue
        periods = str(sorted(locale.day_periods["format"]["abbreviated"].items()))
        clocks = [locale.time_formats[width] for width in ("short", "medium")]
        clocks += [locale.datetime_skeletons[key] for key in ("hm", "Hm", "Bhm")]
        pairs = [(clock, locale.date_formats["short"]) for clock in clocks]
        for clock, date in [*pairs, (clocks[0], locale.datetime_skeletons["yMd"])]:
            fields = re.sub("'.*?'", "", clock.pattern)
            if re.search("[HaB]", fields):  # a few give no way to tell 8:05 from 20:05
                pattern = locale.datetime_formats["short"].format(clock.pattern, date.pattern)
                formats.setdefault((pattern, "H" in fields or periods), locale)
    yield [(pattern, locale) for (pattern, _), locale in formats.items()]
    localedata._cache.clear()  # Babel would hold every locale in memory for the rest of the run


def test_every_locales_stamps_are_read_at_every_hour(every_format):
    wrong = []
    for pattern, locale in every_format:
        try:
            stamps = [format_datetime(moment, pattern, locale=locale) for moment in HOURS]
        except ValueError:  # the locale has no name for some part of the day
            continue
        try:
            found = times(*(f"{stamp} - " for stamp in stamps), number=1507)
        except (Refused, AttributeError) as error:
            found = error
        if found != HOURS:
            wrong.append((str(locale), stamps[20], str(found)[:60]))
    assert len(every_format) > 500
    assert wrong == []


@pytest.mark.parametrize(
    "stamp",
    [
        "28.7.2025 klo 20.01",
        "28.7.2025 klo 8.01 ip.",
        "28.07.25 um 20:01",
        "28.07.25, 8:01 nachm.",
        "28.07.25, 8:01 abends",
        "28/07/2025 à 20:01",
        "28.07.2025 kl. 20.01",
        "28/7/25, 8:01 p.\xa0m.",
        "28/7/25 a las 8:01 de la noche",
        "2025-07-28, 20 h 01",
        "20:01, 28/07/2025",
        "8:01 pm, 7/28/2025",
        "20.01 28.7.2025",
        "2025/7/28 下午8:01",
        "2025/7/28 晚上8:01",
        "2025年7月28日 午後8:01",
        "2025. 7. 28. 오후 8:01",
        "25. 7. 28. 오후 8:01",
        "2025년 7월 28일 오후 8:01",
        "25/07/28 20:01",
        "\u200f٢٨\u200f/٧\u200f/٢٠٢٥، ٨:٠١ م",
        "२८/७/२५, रात ८:०१",
        "২৮/৭/২৫, ৮:০১ PM",
        "28/7/2568 20:01",
        "๒๘/๗/๖๘ ๒๐:๐๑ น.",
        "7/28/2568 BE, 8:01 PM",
        "۱۴۰۴/۵/۶،\u200f ۲۰:۰۱",
        "۱۴۰۴/۵/۶, ۸:۰۱ بعدازظهر",
        "5/6/1404 AP, 8:01 PM",
        "٣\u200f/٢\u200f/١٤٤٧ هـ، ٨:٠١ م",
        "R7/07/28 20:01",
        "令和7年7月28日 20:01",
        "民國114/7/28 下午8:01",
        "114/7/28 20:01",
    ],
)
@pytest.mark.parametrize("frame", ["{} - ", "[{}] "])
def test_words_digits_and_calendars(stamp, frame):
    assert times(frame.format(stamp)) == [dt.datetime.combine(JULY, dt.time(20, 1))]
    (copied,) = whatsapp.copied_messages(f"{frame.format(stamp)}Ann: Hello")
    assert (copied.sender, copied.text) == ("Ann", "Hello")


@pytest.mark.parametrize(
    ("clock", "hour"),
    [
        ("12:30 vorm.", 0),
        ("11:30 nachm.", 23),
        ("午後0:30", 12),
        ("中午12:30", 12),
        ("凌晨12:30", 0),
    ],
)
def test_the_hours_around_noon_and_midnight(clock, hour):
    assert times(f"2025/7/28 {clock} - ")[0].hour == hour


@pytest.mark.parametrize(
    "date", ["28/07/2568 EB", "28.07.2568 e.b.,", "06/05/1404 A. P.", "06.05.1404 перс. год,"]
)
def test_an_era_is_not_taken_for_a_part_of_the_day(date):
    assert [each.hour for each in times(f"[{date} 08:01] ", f"[{date} 12:01] ")] == [8, 12]


def test_another_calendar_is_named_in_the_report():
    assert read("28/7/68 20:01 - ").notes == (
        "The messages' dates were read in the Buddhist calendar.",
    )


def test_a_late_post_in_another_calendar_is_still_dated_in_it():
    assert times("28/7/68 20:01 - ", number=900)[0].date() == JULY


def test_a_short_year_that_could_be_at_either_end_is_asked_about():
    with pytest.raises(Question, match="the day or the year first"):
        read("25/07/24 20:01 - ", number=900)
    assert times("25/07/24 20:01 - ", number=900, date_order="ymd")[0].year == 2025
    assert times("25/07/24 20:01 - ", number=900, date_order="dmy")[0].year == 2024


def test_an_unknown_calendar_is_refused():
    with pytest.raises(Refused, match=r"Line 1: “3/11/5785” .* calendar"):
        read("3/11/5785, 20:01 - ")


def test_an_unknown_word_is_refused_unless_the_clock_is_shown_to_have_24_hours():
    with pytest.raises(Refused, match="“blorp” in the time stamp could mean before noon or after"):
        read("28/07/2025, 8:01 blorp - ")
    both = times("28/07/2025, 8:01 blorp - ", "28/07/2025, 20:01 blorp - ")
    assert [moment.hour for moment in both] == [8, 20]


@pytest.mark.parametrize(
    "row", ["2025-07-28,19:00,Ticket to Ride - Europe: 1912", "Ann,28/07/2025 19:00 - late: yes"]
)
def test_a_row_of_a_spreadsheet_is_not_a_stamp(row):
    assert whatsapp.read(File("plays.csv", row.encode()), Options()) is None
