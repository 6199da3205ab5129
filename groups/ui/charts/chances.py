"""Charts of a chance from one turn of a game to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from groups.ui.charts import markup
from groups.ui.charts.markup import text
from groups.ui.charts.scales import Scale, round_ticks

_SCALE = Scale((0, 25, 50, 75, 100), 160)


@dataclass(frozen=True, slots=True)
class Chance:
    turn: int
    percent: float
    label: str  # what happened, for the table
    symbol: str = ""  # drawn beside its point


def chance_chart(chances: Sequence[Chance], *, caption: str, value_label: str) -> SafeString:
    """The turns run from 0 at the left edge to the last at the right."""
    if not chances:
        return markup.empty_figure(caption)
    last, height = chances[-1].turn, _SCALE.height
    points = [(100 * each.turn / last, _SCALE.y(each.percent)) for each in chances]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    even = _SCALE.y(50)
    axis, left = markup.value_axis(_SCALE, value_label, _percent)
    marks = [
        axis,
        *(
            text(f"{turn:.0f}", "chart-under", 100 * turn / last, height + 15)
            for turn in round_ticks(0, last)
            if turn <= last
        ),
        text("Turn", "chart-axis chart-under", 50, height + 34),
        # A polyline takes no percentages, so it is stretched by a viewBox of its own.
        f'<svg class="colour-1" viewBox="0 0 100 {height}" height="{height}" '
        'preserveAspectRatio="none">'
        f'<polygon points="{points[0][0]:.1f},{even:g} {path} 100,{even:g}"/>'
        f'<polyline points="{path}"/></svg>',
        # For a script to move to the turn that is being shown.
        f'<line class="chart-cursor" y2="{height}" data-last="{last}" visibility="hidden"/>',
        *(
            f'<g class="colour-0"><circle cx="{x:.1f}%" cy="{y:.1f}" r="4"/>'
            f"{text(each.symbol, 'chart-name chart-under', x, y + (13 if y < even else -13))}</g>"
            for each, (x, y) in zip(chances, points, strict=True)
            if each.symbol
        ),
    ]
    rows = ((f"{each.turn}. {each.label}", _percent(each.percent)) for each in chances)
    table = markup.table(("Turn", value_label), rows)
    return markup.figure(caption, "".join(marks), table, height=height + 42, left=left, right=10)


def _percent(value: float) -> str:
    return f"{value:.0f}%"
