from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.errors import Refused
from groups.imports import values


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *[("42", "42"), (" -3 ", "-3"), ("−3", "-3"), ("21,7", "21.7"), (".5", "0.5")],
        *[("20+16", "36"), ("66-11-12", "43"), ("86+84+", "170"), ("= 5 + -2", "3")],
        *[("1,234", "1234"), ("1.234", "1.234"), ("1.234,5", "1234.5"), ("1 234 567", "1234567")],
        *[
            ("0,125", "0.125"),
            ("1.234E+00", "1.234"),
            ("999999999999.9999", "999999999999.9999"),
            ("４２", "42"),
        ],
    ],
)
def test_a_score_is_read_as_typed(text, score):
    assert values.parse_score(text) == Decimal(score)


@pytest.mark.parametrize(
    "text",
    [
        "x",
        "+",
        "-",
        "1e5",
        "NaN",
        "2024-03-19",
        "2**3",
        "20 16",
        "1.2.3",
        "5--",
        "0.00001",
        "1" + "0" * 12,
    ],
)
def test_anything_else_is_not_a_score(text):
    with pytest.raises(Refused):
        values.parse_score(text)


def test_a_file_s_other_numbers_say_what_a_lone_mark_means():
    assert values.parse_score("1.234", values.decimal_mark(["97,5", "1.234"])) == 1234
    with pytest.raises(Refused, match="two ways"):
        values.parse_score("1.234", values.decimal_mark(["97", "1.234"]))


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (values.parse_score, " ", None),
        (values.parse_whole, "3.0", 3),
        (values.parse_place, "2nd", 2),
        (values.parse_place, "=2", 2),
        (values.parse_place, "1,5", Decimal("1.5")),
        (values.parse_yes_no, "TRUE", True),
        (values.parse_yes_no, "No", False),
        (values.parse_duration, "83", 83),
        (values.parse_duration, "1:23.5", Decimal("83.5")),
        (values.parse_duration, "1:01:23", 3683),
        (values.parse_duration, "1m 23s", 83),
    ],
)
def test_other_values_are_read(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (values.parse_whole, "2.5"),
        (values.parse_whole, "-1"),
        (values.parse_place, "0"),
        (values.parse_place, "-1"),
        (values.parse_yes_no, "maybe"),
        (values.parse_duration, "1:75"),
        (values.parse_duration, "-5"),
    ],
)
def test_a_wrong_value_is_quoted_back(parse, text):
    with pytest.raises(Refused, match=text):
        parse(text)


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789+-.,: '=ehms²−", max_size=40))
def test_any_text_gives_a_finite_number_or_a_refusal(text):
    for parse in (values.parse_score, values.parse_place, values.parse_duration):
        try:
            number = parse(text)
        except Refused:
            continue
        assert number.is_finite() if text.strip() else number is None
