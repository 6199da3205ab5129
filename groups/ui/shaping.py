"""Turns one line of text, in any mix of scripts, into glyphs and then into pixels.

Pillow cannot fall back from one font to another, and shapes text only where the system has FriBiDi.
So HarfBuzz does the work, with the fonts in `fonts/`.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import uharfbuzz as hb
from bidi import algorithm as bidi
from PIL import Image

FONTS = Path(__file__).parent / "fonts"
HEADING, TEXT, BOLD = "Vollkorn-Bold.ttf", "Inter-Medium.otf", "Inter-Bold.otf"
FALLBACKS = sorted(f"noto/{path.name}" for path in FONTS.glob("noto/*.?tf"))
JOINERS = "\u200c\u200d"
UNITS = 64  # to a pixel
# The fallbacks come in one weight. They are thickened by this much of an em to match each face.
THICKENING = {HEADING: 0.02, BOLD: 0.02, TEXT: 0.006}


@dataclass(frozen=True, slots=True)
class Glyph:
    font: hb.Font
    number: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Line:
    glyphs: tuple[Glyph, ...]  # from left to right
    width: float

    def mask(self) -> tuple[Image.Image, int, int]:
        """Its ink, and how far right of and below the start of its baseline that begins."""
        raster = hb.RasterDraw()
        raster.scale_factor = (UNITS, UNITS)
        for glyph in self.glyphs:
            raster.transform = (1, 0, 0, 1, glyph.x, glyph.y)
            raster.draw_glyph(glyph.font, glyph.number)
        ink = raster.render()
        left, bottom, width, height, stride = ink.extents
        bottom_up = -1
        mask = Image.frombytes("L", (width, height), ink.buffer, "raw", "L", stride, bottom_up)
        return mask, left, -bottom - height


def clusters(text: str) -> list[str]:
    """Each character, with the marks and joiners that follow it."""
    found: list[str] = []
    for character in text:
        if found and (character in JOINERS or unicodedata.category(character)[0] == "M"):
            found[-1] += character
        else:
            found.append(character)
    return found


def covers(face: str, text: str) -> bool:
    """Whether that one font has every character."""
    font = _font(face)
    return all(each in JOINERS or font.get_nominal_glyph(ord(each)) for each in text)


@lru_cache(maxsize=4096)
def face_for(cluster: str, preferred: str = TEXT) -> str | None:
    return next((face for face in (preferred, *FALLBACKS) if covers(face, cluster)), None)


def shape(text: str, face: str, size: int, *, left_to_right: bool = False) -> Line:
    """The line runs the way that its first letter does, unless `left_to_right`."""
    glyphs, x = [], 0
    for run, run_face, is_backwards in _runs(text, face, left_to_right):
        font = _font(run_face, size, 0 if run_face == face else THICKENING[face])
        buffer = hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if is_backwards else "ltr"
        buffer.guess_segment_properties()
        hb.shape(font, buffer, {"lnum": True})  # Vollkorn's own figures are old-style
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(font, info.codepoint, x + position.x_offset, position.y_offset))
            x += position.x_advance
    return Line(tuple(glyphs), x / UNITS)


def _runs(text: str, face: str, left_to_right: bool) -> Iterator[tuple[str, str, bool]]:
    """From left to right, each stretch with one font and one direction. Its text is as typed."""

    def manner(placed: tuple[str, int]) -> tuple[str, int]:
        return face_for(placed[0], face) or face, placed[1]

    for (run_face, level), run in groupby(_in_visual_order(clusters(text), left_to_right), manner):
        parts, is_backwards = [cluster for cluster, _ in run], level % 2 == 1
        yield "".join(reversed(parts) if is_backwards else parts), run_face, is_backwards


def _in_visual_order(parts: list[str], left_to_right: bool) -> list[tuple[str, int]]:
    """Each cluster with its level in Unicode's bidirectional algorithm. Odd is right to left."""
    bases = "".join(cluster[0] for cluster in parts)
    if not any(unicodedata.bidirectional(base) in ("R", "AL", "AN") for base in bases):
        return [(cluster, 0) for cluster in parts]
    if left_to_right:
        # These are the sentence's own, so they keep a name from drawing in what comes after it.
        bases = re.sub("[,:()]", "\N{LEFT-TO-RIGHT MARK}", bases)
    # The steps of `bidi.get_display`, which does not give the levels that shaping needs.
    storage = bidi.get_empty_storage()
    storage["base_level"] = 0 if left_to_right else bidi.get_base_level(bases)
    bidi.get_embedding_levels(bases, storage)
    for entry, cluster in zip(storage["chars"], parts, strict=True):
        entry["ch"] = cluster
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(storage, debug=False)
    return [(entry["ch"], entry["level"]) for entry in storage["chars"]]


@cache
def _font(face: str, size: int = 1, thickening: float = 0) -> hb.Font:
    font = hb.Font(_file(face))
    font.scale = (size * UNITS, size * UNITS)
    font.synthetic_bold = (thickening, thickening, True)
    return font


@cache
def _file(face: str) -> hb.Face:
    return hb.Face(hb.Blob.from_file_path(str(FONTS / face)))
