import datetime as dt

import pytest
from hypothesis import given, settings

from groups.errors import Refused
from groups.imports.dates import Dates
from groups.imports.options import Options, Question
from tests.groups.imports.damage import damaged


def first(*cells, **options):
    return Dates(cells, Options(**options)).date(cells[0])


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-19", "2024/3/19", "20240319", "19/03/2024", "3/19/24", "19.3.24", "45370"),
        *("19-Mar.-2024", "Tuesday, 19th March 2024", "Mar 19, 2024", "19-MAR-24", "2024-Mar-19"),
        *("2024-03-19T23:30:00-05:00", "3/19/2024 8:05 PM", "19 March 2024 at 8pm"),
        *("١٩/٣/٢٠٢٤", "2024年3月19日", "2024. 3. 19."),
    ],
)
def test_the_usual_spellings_give_one_date(text):
    assert first(text) == dt.date(2024, 3, 19)


def test_one_date_settles_the_order_for_the_whole_file():
    assert first("01/08/2023", "01/13/2023") == dt.date(2023, 1, 8)
    assert first("01/08/2023", "13/01/2023") == dt.date(2023, 8, 1)


def test_the_order_is_asked_for_only_when_it_matters():
    with pytest.raises(Question, match="1 August or 8 January") as asked:
        first("01/08/2023")
    assert asked.value.field == "date_order"
    assert first("01/08/2023", date_order="mdy") == dt.date(2023, 1, 8)
    assert first("08/08/2023") == dt.date(2023, 8, 8)
    assert first("01.08.2023", date_order="mdy") == dt.date(2023, 8, 1)


def test_dates_that_seem_to_begin_with_a_short_year_are_asked_about():
    with pytest.raises(Question, match="seems to begin with its year"):
        first("24-03-12", "24-03-19")
    assert first("24-03-12", "24-03-19", date_order="dmy") == dt.date(2012, 3, 24)
    assert first("24-03-12", "24-03-19", date_order="ymd") == dt.date(2024, 3, 12)
    assert first("19/03/2024", "24-03-12", date_order="ymd") == dt.date(2024, 3, 19)
    assert first("24-03-23", "24-03-24") == dt.date(2023, 3, 24)


def test_a_date_against_the_file_s_order_is_refused():
    with pytest.raises(Refused, match="with the day first"):
        first("01/13/2023", "14/01/2023", "15/01/2023")


@pytest.mark.parametrize("text", ["2023-02-30", "31/31/2023", "19 March", "soon", "0000-00-00"])
def test_an_impossible_date_is_refused(text):
    with pytest.raises(Refused, match="is not a date"):
        first(text)


def test_a_moment_keeps_its_time_and_any_offset():
    dates = Dates([], Options())
    assert dates.moment("2024-03-19T08:05:01.5Z").isoformat() == "2024-03-19T08:05:01.500000+00:00"
    assert dates.moment("12:05 am", on=dt.date(2024, 3, 19)) == dt.datetime(2024, 3, 19, 0, 5)


@settings(derandomize=True, max_examples=200)
@given(damaged(b"19/03/2024 8:05:01 pm +01:00") | damaged(b"Tue 19th March 2024"))
def test_a_damaged_date_is_a_date_or_a_refusal(data):
    try:
        date = first(data.decode("latin-1"))
    except Refused:
        return
    assert date.year >= 1900
