import re
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from django.utils.safestring import SafeString
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.ui.charts import Band, Bar, Series, bar_chart, line_chart
from groups.ui.charts.markup import plain_number
from groups.ui.charts.scales import date_ticks, round_ticks, spread, thin
from tests.processes import ROOT

DAY = date(2026, 3, 2)
seeded = settings(derandomize=True, max_examples=100, deadline=None)


def daily(*values, name="Ann"):
    return Series(name, [(DAY + timedelta(n), value) for n, value in enumerate(values)])


def lines(*series, **options):
    options = {"caption": "Race", "value_label": "Points"} | options
    return ElementTree.fromstring(line_chart(series, **options))


def bars(*values):
    made = [Bar(f"Day {n}", value) for n, value in enumerate(values)]
    return ElementTree.fromstring(bar_chart(made, caption="C", bar_label="Day", value_label="Net"))


def points(chart):
    pairs = chart.find(".//polyline").get("points").split()
    return [tuple(map(float, pair.split(","))) for pair in pairs]


def texts(chart, kind):
    return [text.text for text in chart.findall(f".//text[@class='{kind}']")]


def cells(chart):
    return [[cell.text for cell in row] for row in chart.iter("tr")]


def test_points_are_placed_by_date_and_value_whatever_their_order():
    chart = lines(Series("Ann", [(DAY + timedelta(4), 10), (DAY, -10), (DAY + timedelta(1), 0)]))
    assert points(chart) == [(0, 220), (25, 110), (100, 0)]
    assert texts(chart, "chart-before") == ["−10", "−5", "0", "5", "10"]
    assert cells(chart)[1:] == [["2 Mar 2026", "−10"], ["3 Mar 2026", "0"], ["6 Mar 2026", "10"]]


def test_one_point_and_a_flat_line_sit_in_the_middle():
    assert points(lines(daily(1000))) == [(50, 110)]
    assert points(lines(daily(7, 7))) == [(0, 110), (100, 110)]


def test_one_nights_plays_keep_their_order_across_the_chart():
    chart = lines(Series("Ann", [(DAY, 4), (DAY, 0), (DAY, 2)]))
    assert points(chart) == [(0, 0), (50, 220), (100, 110)]


def test_several_lines_are_named_dashed_and_summarised():
    chart = lines(daily(1, 9, 5), daily(Fraction(1, 2), Decimal(5), name="Bo"), daily(name="Cy"))
    assert texts(chart, "chart-name") == ["Ann", "Bo"]
    assert [g.get("class").split()[1] for g in chart.iter("g")] == ["chart-dash-0", "chart-dash-1"]
    assert cells(chart)[1:] == [["Ann", "1", "1", "9", "5"], ["Bo", "0.5", "0.5", "5", "5"]]


def test_long_names_that_differ_at_the_end_still_differ():
    chart = lines(daily(1, name="Christopher John A"), daily(1, name="Christopher John B"))
    assert texts(chart, "chart-name") == ["Christoph…A", "Christoph…B"]


def test_a_long_series_is_thinned_and_its_table_says_so():
    chart = lines(daily(*[50] * 700, 100, 0, *[50] * 700))
    assert len(points(chart)) <= 120
    assert {y for _, y in points(chart)} == {0, 110, 220}
    assert "of 1402 shown" in cells(chart)[0][0]


def test_bands_are_cut_to_the_plot():
    bands = [Band("Low", high=5), Band("Middle", 5, 40), Band("High", 40)]
    chart = lines(daily(0, 10), bands=bands)
    assert texts(chart, "chart-band-name") == ["Low", "Middle"]
    assert [(r.get("y"), r.get("height")) for r in chart.iter("rect")] == [
        ("110.0", "110.0"),
        ("0.0", "110.0"),
    ]


def test_a_band_is_named_at_the_end_the_line_leaves_clear():
    chart = lines(daily(4, 5, 6, 8, 8, 9, 10), bands=[Band("Low", high=5), Band("High", 5)])
    assert texts(chart, "chart-band-name chart-before") == ["Low"]
    assert texts(chart, "chart-band-name") == ["High"]


def test_bars_grow_either_way_from_zero():
    assert [(r.get("x"), r.get("width")) for r in bars(-1, 3, 0).iter("rect")] == [
        ("0.00%", "25.00%"),
        ("25.00%", "75.00%"),
        ("25.00%", "0.00%"),
    ]
    assert texts(bars(0, 0), "chart-name") == ["0", "0"]


def test_many_bars_stand_as_columns_with_every_figure_in_the_table():
    chart = bars(-10, 10, *[0] * 28)
    assert [(r.get("y"), r.get("height")) for r in chart.iter("rect")][:2] == [
        ("90.0", "90.0"),
        ("0.0", "90.0"),
    ]
    assert texts(chart, "chart-under") == ["Day 1", "Day 8", "Day 15", "Day 22", "Day 29"]
    assert len(cells(chart)) == 31


def test_an_empty_chart_says_so():
    assert lines(daily()).findtext("p") == bars().findtext("p") == "Nothing to chart yet."


def test_every_text_stays_text_and_every_class_is_styled():
    tom = '<b>"Tom"</b>'
    words = {"caption": tom, "value_label": tom, "show": lambda _: tom}
    css = (ROOT / "static/css/charts.css").read_text()
    for html in (
        line_chart([daily(n, name=tom) for n in range(9)], bands=[Band(tom)] * 2, **words),
        line_chart([daily(1, name=tom)], **words),
        bar_chart([Bar(tom, 1, highlight=True)], bar_label=tom, **words),
        bar_chart([Bar(tom, 1)] * 20, bar_label=tom, **words),
    ):
        chart = ElementTree.fromstring(html)
        assert isinstance(html, SafeString)
        assert chart.find(".//b") is None
        assert chart.findtext("figcaption") == tom
        assert chart.find(".//svg[@role='img']").get("aria-label") == f"Chart: {tom}"
        assert "style" not in html
        classes = set(re.findall(r"chart-[\w-]+", html)) - {"chart-dash-0"}
        assert classes <= set(re.findall(r"chart-[\w-]+", css))


@pytest.mark.parametrize(
    ("value", "shown"), [(100, "100"), (0, "0"), (-0.001, "0"), (9.125, "9.13"), (-2.5, "−2.5")]
)
def test_numbers_are_shown_plainly(value, shown):
    assert plain_number(value) == shown


@seeded
@given(st.integers(-(10**7), 10**7), st.integers(0, 10**6), st.sampled_from([1, 100]))
def test_ticks_are_few_even_and_cover_the_range(start, length, divisor):
    low, high = start / divisor, (start + length) / divisor
    ticks = round_ticks(low, high)
    (step,) = {round(b - a, 2) for a, b in pairwise(ticks)}
    assert ticks[0] <= low <= high <= ticks[-1]
    assert len(ticks) <= 7
    assert f"{step:f}".strip("0.") in {"1", "2", "5"}


@seeded
@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(0, 900) | st.integers(0, 90_000))
def test_date_ticks_are_few_and_within_the_dates(first, days):
    last = first + timedelta(days)
    ticks = [day for day, _ in date_ticks(first, last)]
    assert min(days + 1, 2) <= len(ticks) <= 4
    assert first <= ticks[0] <= ticks[-1] <= last


def test_month_ticks_name_the_year_at_january():
    ticks = date_ticks(date(2025, 10, 20), date(2026, 2, 3))
    assert [label for _, label in ticks] == ["Nov", "Dec", "2026", "Feb"]


@seeded
@given(st.lists(st.integers(), min_size=1, max_size=80), st.integers(4, 12))
def test_thinning_keeps_the_ends_and_the_extremes(values, most):
    kept = thin(values, most)
    assert len(kept) <= most
    assert (kept[0], kept[-1]) == (0, len(values) - 1)
    assert {min(values), max(values)} <= {values[index] for index in kept}


@seeded
@given(st.lists(st.integers(0, 220), min_size=1, max_size=14))
def test_labels_keep_their_order_and_never_collide(wanted):
    placed = [y for _, y in sorted(zip(wanted, spread(wanted, 16, 220), strict=True))]
    assert 0 <= placed[0] <= placed[-1] <= 220
    assert all(b - a > 15.99 for a, b in pairwise(placed))


def test_only_crowded_labels_move():
    assert spread([100, 20, 100], 16, 220) == [92, 20, 108]
