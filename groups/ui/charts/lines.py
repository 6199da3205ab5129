"""Line charts of dated figures: a rating's climb, a season's points race."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import itemgetter
from typing import SupportsFloat

from django.utils.safestring import SafeString

from groups.ui import outlines
from groups.ui.charts import markup
from groups.ui.charts.markup import Formatter, plain_number, text
from groups.ui.charts.scales import Scale, date_ticks, round_ticks, spread, thin
from groups.ui.wording import short_day

HEIGHT = 220
LABEL_GAP = 16
PIECE_WIDTH = 14
MOST_POINTS = 120  # in one line
ALL_POINTS = 600  # shared among the lines of a crowded chart
MOST_TABLE_ROWS = 14
COLOURS, DASHES = 12, 7  # no common factor, so 84 lines differ in one or the other

Point = tuple[date, SupportsFloat]


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    points: Sequence[Point]  # those sharing a date stay in the order given
    highlight: bool = False
    colour: int | None = None  # as `Player.colour`
    piece: str = ""  # as `Player.piece`; it goes before the line's label


def starting_from(figure: SupportsFloat, points: Sequence[Point]) -> list[Point]:
    """The points, led by the figure that everybody has before their first."""
    return [(points[0][0], figure), *points] if points else []


@dataclass(frozen=True, slots=True)
class Band:
    """A stretch of the value axis, such as a rank. Only the part the lines reach is drawn."""

    label: str
    low: float = -math.inf
    high: float = math.inf


@dataclass(frozen=True, slots=True)
class _Line:
    series: Series
    days: list[date]
    values: list[float]

    @classmethod
    def of(cls, series: Series) -> "_Line":
        points = sorted(series.points, key=itemgetter(0))
        return cls(series, [day for day, _ in points], [float(value) for _, value in points])

    def moment(self, index: int) -> float:
        """A date's last point sits on the date, and the others lead up to it."""
        day = self.days[index]
        start, stop = bisect_left(self.days, day), bisect_right(self.days, day)
        return day.toordinal() - (stop - 1 - index) / (stop - start)


def line_chart(
    series: Sequence[Series],
    *,
    caption: str,
    value_label: str,
    bands: Sequence[Band] = (),
    show: Formatter = plain_number,
) -> SafeString:
    """A lone line ends in its latest figure; each of several ends in its name."""
    lines = [_Line.of(one) for one in series if one.points]
    if not lines:
        return markup.empty_figure(caption)
    low, high = min(min(line.values) for line in lines), max(max(line.values) for line in lines)
    scale = Scale(round_ticks(low, high), max(HEIGHT, LABEL_GAP * len(lines)))
    first, last = min(line.days[0] for line in lines), max(line.days[-1] for line in lines)
    span = (min(line.moment(0) for line in lines), last.toordinal())

    if len(lines) == 1:
        labels = [show(lines[0].values[-1])]
    else:
        labels = [markup.shorten(line.series.name) for line in lines]
    axis, left = markup.value_axis(scale, value_label, show)
    dates = _date_axis(first, last, span, scale.height)
    return markup.figure(
        caption,
        _bands(bands, lines, scale) + axis + dates + _lines(lines, labels, span, scale),
        _table(lines, value_label, show),
        height=scale.height + 42,
        left=left,
        right=max(map(markup.text_width, labels))
        + 20
        + PIECE_WIDTH * any(one.piece for one in series),
    )


def _percent(moment: float, span: tuple[float, float]) -> float:
    start, end = span
    return 100 * (moment - start) / (end - start) if end > start else 50


def _date_axis(first: date, last: date, span: tuple[float, float], top: int) -> str:
    marks = []
    for day, label in date_ticks(first, last):
        x = _percent(day.toordinal(), span)
        marks.append(
            f'<line class="chart-zero" x1="{x:.1f}%" x2="{x:.1f}%" y1="{top}" y2="{top + 5}"/>'
            + text(label, "chart-under", x, top + 15)
        )
    years = str(first.year) if first.year == last.year else f"{first.year} to {last.year}"
    return "".join(marks) + text(f"Date, {years}", "chart-axis chart-under", 50, top + 34)


def _bands(bands: Sequence[Band], lines: list[_Line], scale: Scale) -> str:
    thirds = [(line.values, len(line.values) // 3 + 2) for line in lines]
    starts = [_reach(values[:third], scale) for values, third in thirds]
    ends = [_reach(values[-third:], scale) for values, third in thirds]
    marks = ""
    for n, band in enumerate(bands):
        top = scale.y(min(band.high, scale.ticks[-1]))
        depth = scale.y(max(band.low, scale.ticks[0])) - top
        if depth > 0:
            marks += (
                f'<rect class="chart-band-{n % 2}" y="{top:.1f}" width="100%" '
                f'height="{depth:.1f}"/>'
            )
        if depth >= 12:
            # The name goes at whichever end fewer lines run through it.
            y = round(top + min(10, depth / 2))
            if sum(y in reach for reach in ends) < sum(y in reach for reach in starts):
                marks += text(band.label, "chart-band-name chart-before", 100, y, -6)
            else:
                marks += text(band.label, "chart-band-name", 0, y, 6)
    return marks


def _reach(values: list[float], scale: Scale) -> range:
    """The heights at which a label would touch a line through these values."""
    return range(round(scale.y(max(values))) - 7, round(scale.y(min(values))) + 8)


def _lines(lines: list[_Line], labels: list[str], span: tuple[float, float], scale: Scale) -> str:
    most = max(20, min(MOST_POINTS, ALL_POINTS // len(lines)))
    label_ys = spread([scale.y(line.values[-1]) for line in lines], LABEL_GAP, scale.height)
    drawn = []
    for n, (line, label, label_y) in enumerate(zip(lines, labels, label_ys, strict=True)):
        points = [
            (_percent(line.moment(index), span), scale.y(line.values[index]))
            for index in thin(line.values, most)
        ]
        x, y = points[-1]
        path = " ".join(f"{across:.1f},{down:.1f}" for across, down in points)
        colour = (n + 1) % COLOURS if line.series.colour is None else line.series.colour
        kind = f"colour-{colour} chart-dash-{n % DASHES}"
        kind += " chart-highlight" if line.series.highlight else ""
        # A polyline takes no percentages, so it is stretched by a viewBox of its own.
        mark = (
            f'<g class="{kind}"><svg viewBox="0 0 100 {scale.height}" height="{scale.height}" '
            f'preserveAspectRatio="none"><polyline points="{path}"/></svg>'
            f'<line class="chart-idle" x1="{x:.1f}%" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>'
            f'<svg x="100%"><path class="chart-leader" d="M0 {y:.1f}h4L16 {label_y:.1f}"/></svg>'
            f'<circle cx="{x:.1f}%" cy="{y:.1f}" r="3.5"/>{_label(line.series, label, label_y)}</g>'
        )
        drawn.append((line.series.highlight, mark))
    return "".join(mark for _, mark in sorted(drawn, key=itemgetter(0)))


def _label(series: Series, label: str, y: float) -> str:
    if not series.piece:
        return text(label, "chart-name", 100, y, 19)
    return (
        f'<svg x="100%" y="{y:.1f}"><path class="chart-piece" transform="translate(24) scale(.23)" '
        f'd="{outlines.path(series.piece)}"/></svg>'
    ) + text(label, "chart-name", 100, y, 19 + PIECE_WIDTH)


def _table(lines: list[_Line], value_label: str, show: Formatter) -> str:
    if len(lines) == 1:
        (line,) = lines
        kept = thin(line.values, MOST_TABLE_ROWS)
        some = f" ({len(kept)} of {len(line.values)} shown)" if len(kept) < len(line.values) else ""
        rows = ((short_day(line.days[index]), show(line.values[index])) for index in kept)
        return markup.table((f"Date{some}", value_label), rows)

    def summary(line: _Line) -> list[str]:
        values = line.values
        return [line.series.name, *map(show, (values[0], min(values), max(values), values[-1]))]

    return markup.table((value_label, "First", "Low", "High", "Latest"), map(summary, lines))
