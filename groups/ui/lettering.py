"""Fits anybody's text into a picture, using only the characters the fonts can draw."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from PIL import ImageDraw

from groups.ui.shaping import BOLD, HEADING, TEXT, Line, clusters, covers, face_for, shape

__all__ = ["BOLD", "HEADING", "TEXT", "Pen", "covers", "drawable"]

LONGEST = 200  # characters: more than fits anywhere on a card
MOST_MARKS = 3  # on one letter: more would pile up over the line
_EMOJI_MARKS = re.compile("[\ufe00-\ufe0f\u20e3]")


def drawable(text: str, instead: str = "") -> str:
    """Drop emoji and mark a run of missing letters with "…"; `instead` if nothing else is left."""
    text = unicodedata.normalize("NFC", _EMOJI_MARKS.sub("", " ".join(text.split())[:LONGEST]))
    text = " ".join(re.sub("…+", "…", "".join(map(_stand_in, clusters(text)))).split())
    return text if text.strip("… ") else instead


def _stand_in(cluster: str) -> str:
    base = cluster[0]
    kind = unicodedata.category(base)[0]
    if kind in "CM":
        return ""
    marked = cluster[: 1 + MOST_MARKS] if kind == "L" else base
    for form in (marked, base, unicodedata.normalize("NFKC", base)):
        if face_for(form):
            return form
    return "…" if kind in "LN" else ""


@dataclass(frozen=True, slots=True)
class Pen:
    """Measures, wraps and draws text in one font and size."""

    face: str
    size: int
    # An English sentence runs left to right, even if it starts with a name that does not.
    is_sentence: bool = False

    def _line(self, text: str) -> Line:
        return shape(text, self.face, self.size, left_to_right=self.is_sentence)

    def width(self, text: str) -> float:
        return self._line(text).width

    def _fitting(self, text: str, room: float, ending: str = "") -> int:
        """How many of the first characters fit, followed by `ending`. A letter keeps its marks."""
        lengths = [0, *accumulate(map(len, clusters(text)))]
        over = bisect_right(lengths, room, lo=1, key=lambda n: self.width(text[:n] + ending))
        return lengths[over - 1]

    def shorten(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        return text[: self._fitting(text, room, "…")].rstrip(" ,.…") + "…"

    def wrap(self, text: str, room: float, most: int) -> list[str]:
        """At most `most` lines, broken at spaces where there are any."""
        lines: list[str] = []
        while len(lines) < most - 1 and self.width(text) > room:
            fits = self._fitting(text, room)
            space = text.rfind(" ", 0, fits + 1)
            cut = space if space > 0 else fits
            lines.append(text[:cut])
            text = text[cut:].lstrip()
        return [*lines, self.shorten(text, room)] if text else lines

    def write(
        self, draw: ImageDraw.ImageDraw, x: float, y: float, text: str, ink: str, align: str = "l"
    ) -> None:
        """`y` is the baseline; `align` is l, m or r."""
        if text:
            line = self._line(text)
            mask, left, top = line.mask()
            start = x - line.width * {"l": 0, "m": 0.5, "r": 1}[align]
            draw.bitmap((round(start) + left, round(y) + top), mask, ink)
