"""Fits anybody's text into a picture, using only the characters the fonts can draw."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts"
HEADING, TEXT, BOLD = "Vollkorn-Bold.ttf", "Inter-Medium.otf", "Inter-Bold.otf"
LONGEST = 200  # characters: more than fits anywhere on a card
NO_SUCH_CHARACTER = "\uffff"


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / face, size)


@lru_cache(maxsize=4096)
def _impression(face: str, character: str) -> bytes:
    return bytes(_font(face, 24).getmask(character))


def covers(face: str, text: str) -> bool:
    """Pillow cannot list a font's characters, so compare each with the missing-glyph box."""
    missing = _impression(face, NO_SUCH_CHARACTER)
    return all(character == " " or _impression(face, character) != missing for character in text)


def drawable(text: str, instead: str = "") -> str:
    """Drop emoji and mark a run of missing letters with "…"; `instead` if nothing else is left."""
    text = unicodedata.normalize("NFC", " ".join(text.split())[:LONGEST])
    text = " ".join(re.sub("…+", "…", "".join(map(_stand_in, text))).split())
    return text if text.strip("… ") else instead


def _stand_in(character: str) -> str:
    kind = unicodedata.category(character)[0]
    # Marks that did not compose belong to an emoji or a missing script, or pile up over the line.
    if kind in "CM":
        return ""
    for form in (character, unicodedata.normalize("NFKC", character)):
        if covers(TEXT, form):
            return form
    return "…" if kind in "LN" else ""


@dataclass(frozen=True, slots=True)
class Pen:
    face: str
    size: int

    @property
    def _features(self) -> list[str] | None:
        """Vollkorn's own figures are old-style. Only the Raqm engine can ask for lining ones."""
        shaped = _font(self.face, self.size).layout_engine == ImageFont.Layout.RAQM
        return ["lnum"] if shaped else None

    def width(self, text: str) -> float:
        return _font(self.face, self.size).getlength(text, features=self._features)

    def _fitting(self, text: str, room: float, ending: str = "") -> int:
        """How many of the first characters fit, followed by `ending`."""
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, room, key=lambda length: self.width(text[:length] + ending))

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
        font = _font(self.face, self.size)
        draw.text((x, y), text, ink, font, anchor=f"{align}s", features=self._features)
