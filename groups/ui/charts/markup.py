"""The SVG and HTML that all charts share. Text is escaped here, as it becomes markup."""

import math
from collections.abc import Callable, Iterable, Sequence
from html import escape
from unicodedata import east_asian_width

from django.utils.safestring import SafeString

from groups.ui.charts.scales import Scale
from groups.ui.wording import number

Formatter = Callable[[float], str]

GUTTER_STEP, GUTTER_STEPS = 16, 7  # the stylesheet's chart-left-N and chart-right-N
LABEL_ROOM = 84


def plain_number(value: float) -> str:
    """Up to two decimal places, with a proper minus sign."""
    return number(value, 2)


def text_width(words: str) -> float:
    """A generous guess at the pixels a label takes: the server cannot measure it."""

    def width(letter: str) -> float:
        if letter in "MWmw@%…ЖМФШЩЫЮжмфшщыю" or east_asian_width(letter) in "WF":
            return 12.5
        return 4.5 if letter in " .,:'Iijlrtf" else 9 if letter.isupper() else 7.6

    return sum(map(width, words))


def shorten(words: str) -> str:
    """Cut from the middle, since two long names often differ only in a final initial."""
    if text_width(words) <= LABEL_ROOM:
        return words
    head, tail = words[:-2][:20], words[-2:].lstrip()
    while text_width(f"{head}…{tail}") > LABEL_ROOM:
        head = head[:-1]
    return f"{head.rstrip()}…{tail}"


def text(words: str, kind: str, percent: float, y: float, dx: int = 0) -> str:
    return f'<text class="{kind}" x="{percent:.1f}%" y="{y:.1f}" dx="{dx}">{escape(words)}</text>'


def value_axis(scale: Scale, title: str, show: Formatter) -> tuple[str, float]:
    """The grid with its labels, and the room they need on the left."""
    labels = [show(tick) for tick in scale.ticks]
    marks = [text(title, "chart-axis", 0, -16)]
    for tick, label in zip(scale.ticks, labels, strict=True):
        y = scale.y(tick)
        kind = "chart-grid" if tick else "chart-zero"
        marks.append(f'<line class="{kind}" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>')
        marks.append(text(label, "chart-before", 0, y, -6))
    return "".join(marks), max(map(text_width, labels)) + 6


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def figure(
    caption: str, marks: str, figures: str, *, height: float, left: float, right: float
) -> SafeString:
    """`left` and `right` are the pixels that labels need outside the plot."""
    left, right = (min(math.ceil(room / GUTTER_STEP), GUTTER_STEPS) for room in (left, right))
    return _captioned(
        caption,
        f'<div class="chart-plot chart-left-{left} chart-right-{right}">'
        f'<svg role="img" aria-label="Chart: {escape(caption)}" width="100%" height="{height:g}">'
        f"{marks}</svg></div>"
        f"<details><summary>Show the figures</summary>{figures}</details>",
    )


def empty_figure(caption: str) -> SafeString:
    return _captioned(caption, '<p class="chart-empty">Nothing to chart yet.</p>')


def _captioned(caption: str, body: str) -> SafeString:
    return SafeString(
        f'<figure class="chart"><figcaption>{escape(caption)}</figcaption>{body}</figure>'
    )
