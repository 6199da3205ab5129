"""Server-rendered SVG charts, styled by static/css/charts.css.

The SVG has no viewBox. Positions across it are percentages and positions down it are pixels, so
a chart stretches to any width while its text stays the size the stylesheet gives it.
"""

from groups.ui.charts.bars import Bar, bar_chart
from groups.ui.charts.chances import Chance, chance_chart
from groups.ui.charts.lines import Band, Series, line_chart, starting_from

__all__ = [
    "Band",
    "Bar",
    "Chance",
    "Series",
    "bar_chart",
    "chance_chart",
    "line_chart",
    "starting_from",
]
