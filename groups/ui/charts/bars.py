"""Bar charts: a spread of results, or a run of daily totals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsFloat

from django.utils.safestring import SafeString

from groups.ui.charts import markup
from groups.ui.charts.markup import Formatter, plain_number, text
from groups.ui.charts.scales import Scale, round_ticks

MOST_ROWS = 12
ROW_HEIGHT = 28
COLUMN_HEIGHT = 180
NARROWEST_PLOT = 250  # pixels, on a phone


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: SupportsFloat
    highlight: bool = False


def bar_chart(
    bars: Sequence[Bar],
    *,
    caption: str,
    bar_label: str,
    value_label: str,
    show: Formatter = plain_number,
) -> SafeString:
    """Up to a dozen bars lie flat, each with its label and figure. More stand as columns."""
    if not bars:
        return markup.empty_figure(caption)
    values = [float(bar.value) for bar in bars]
    figures = [show(value) for value in values]
    labels = [bar.label for bar in bars]
    table = markup.table((bar_label, value_label), zip(labels, figures, strict=True))
    if len(bars) <= MOST_ROWS:
        heading = markup.shorten(bar_label)
        return markup.figure(
            caption,
            text(heading, "chart-axis chart-before", 0, -12, -8)
            + text(value_label, "chart-axis", 0, -12, 6)
            + _rows(bars, values, figures),
            table,
            height=ROW_HEIGHT * len(bars),
            left=max(markup.text_width(markup.shorten(label)) for label in (heading, *labels)) + 8,
            right=max(map(markup.text_width, figures)) + 6,
        )
    scale = Scale(round_ticks(min(0, *values), max(0, *values)), COLUMN_HEIGHT)
    axis, left = markup.value_axis(scale, value_label, show)
    return markup.figure(
        caption,
        axis
        + _columns(bars, values, scale)
        + text(bar_label, "chart-axis chart-under", 50, COLUMN_HEIGHT + 34),
        table,
        height=COLUMN_HEIGHT + 42,
        left=left,
        right=markup.text_width(markup.shorten(labels[-1])) / 2,
    )


def _group(bar: Bar, marks: str) -> str:
    return f'<g class="chart-bar{" chart-highlight" if bar.highlight else ""}">{marks}</g>'


def _rows(bars: Sequence[Bar], values: list[float], figures: list[str]) -> str:
    low, high = min(0, *values), max(0, *values)
    unit = 100 / (high - low or 1)
    zero = -low * unit
    marks = []
    for n, (bar, value, figure) in enumerate(zip(bars, values, figures, strict=True)):
        y = (n + 0.5) * ROW_HEIGHT
        start, end = sorted((zero, zero + value * unit))
        marks.append(
            _group(
                bar,
                text(markup.shorten(bar.label), "chart-before", 0, y, -8)
                + f'<rect x="{start:.2f}%" y="{y - 10:g}" width="{end - start:.2f}%" '
                + 'height="20" rx="3"/>'
                + text(figure, "chart-name", end, y, 6),
            )
        )
    marks.append(f'<line class="chart-zero" x1="{zero:.2f}%" x2="{zero:.2f}%" y2="100%"/>')
    return "".join(marks)


def _columns(bars: Sequence[Bar], values: list[float], scale: Scale) -> str:
    slot = 100 / len(bars)
    widest = min(max(markup.text_width(bar.label) for bar in bars), markup.LABEL_ROOM)
    every = math.ceil(len(bars) * (widest + 8) / NARROWEST_PLOT)
    marks = []
    for n, (bar, value) in enumerate(zip(bars, values, strict=True)):
        top, bottom = sorted((scale.y(0), scale.y(value)))
        mark = (
            f'<rect x="{(n + 0.12) * slot:.2f}%" y="{top:.1f}" width="{slot * 0.76:.2f}%" '
            f'height="{bottom - top:.1f}" rx="2"/>'
        )
        # Counted back from the last, which is usually today, and never so early as to overhang.
        x = (n + 0.5) * slot
        if (len(bars) - 1 - n) % every == 0 and x / 100 * NARROWEST_PLOT + 16 >= widest / 2:
            mark += text(markup.shorten(bar.label), "chart-under", x, scale.height + 15)
        marks.append(_group(bar, mark))
    return "".join(marks)
