"""Draws a game's cover from its name. The same name always gives the same picture.

The title is not in the picture. The page lays it on top as text, so any script is shaped properly.
"""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from django.utils.safestring import SafeString

from groups.names import name_key

T = TypeVar("T")


class Palette(NamedTuple):
    """`ground` is dark enough for the cream title. The inks run from dark to light."""

    ground: str
    inks: tuple[str, str, str, str]


PALETTES = (
    Palette("#17463a", ("#2f7a60", "#d9622b", "#e6ab33", "#f6e7c1")),
    Palette("#1b2f52", ("#2f5f9e", "#d9553b", "#79b4d1", "#f4e6c8")),
    Palette("#6b1f1c", ("#a93a26", "#dd7a34", "#efb54f", "#f9e8c6")),
    Palette("#3c2350", ("#6d3f86", "#c9578a", "#f0985f", "#fbe3c2")),
    Palette("#0f4650", ("#1c7c85", "#e5704f", "#7cc4b4", "#f7ead0")),
    Palette("#3f2b1c", ("#82502c", "#4f8a78", "#d9a04c", "#f3e3c3")),
    Palette("#33401b", ("#61772d", "#c4622d", "#b9c05a", "#f5edc8")),
    Palette("#25262e", ("#4b5266", "#d2452f", "#e9b23c", "#f1ead9")),
    Palette("#5c1d3a", ("#97345a", "#3f8f8a", "#ee9a8c", "#fae6d4")),
    Palette("#22285e", ("#4a4fa3", "#3aa0a0", "#f0c04a", "#f3ecd8")),
)


class Dice:
    """Choices that follow from a name. `random` does not promise the same ones in every Python."""

    def __init__(self, name: str) -> None:
        self._rolls = iter(hashlib.shake_256(f"design {name_key(name)}".encode()).digest(256))

    def between(self, low: int, high: int) -> int:
        return low + next(self._rolls) % (high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]


# Each motif fills a square of side 120, whose foot the title may cover.
Motif = Callable[[Dice, Palette], Iterator[str]]


def _path(outline: str, fill: str, more: str = "") -> str:
    return f'<path d="{outline}" fill="{fill}" {more}/>'


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{fill}"/>'


def _round(x: float, y: float, radius: float, degrees: float) -> str:
    """A point on a circle."""
    angle = math.radians(degrees)
    return f"{x + radius * math.cos(angle):.1f} {y + radius * math.sin(angle):.1f}"


def _tiles(dice: Dice, palette: Palette) -> Iterator[str]:
    shapes = ("M0 0h30A30 30 0 0 1 0 30z", "M0 0h30L0 30z", "M0 0q30 0 30 30Q0 30 0 0z")
    for row in range(4):
        for column in range(4):
            place = f"translate({column * 30} {row * 30}) rotate({dice.between(0, 3) * 90} 15 15)"
            yield _path(dice.pick(shapes), dice.pick(palette.inks), f'transform="{place}"')


def _hexes(dice: Dice, palette: Palette) -> Iterator[str]:
    for row in range(6):
        for column in range(5):
            x, y = column * 30 + row % 2 * 15, row * 26
            yield _path(f"M{x} {y - 16}l14 8v16l-14 8-14-8v-16z", dice.pick(palette.inks))
            if dice.between(0, 4) == 0:
                yield _disc(x, y, 5, palette.ground)


def _hills(dice: Dice, palette: Palette) -> Iterator[str]:
    dark, bright, light, pale = palette.inks
    yield _path("M0 0h120v120H0z", pale)
    yield _disc(dice.between(25, 95), dice.between(22, 34), 16, bright)
    for top, ink in ((44, light), (60, dark), (82, palette.ground)):
        a, b, c, d = (top + dice.between(-reach, reach) for reach in (8, 26, 26, 8))
        yield _path(f"M0 {a}C40 {b} 80 {c} 120 {d}V120H0z", ink)


def _peaks(dice: Dice, palette: Palette) -> Iterator[str]:
    dark, bright, light, pale = palette.inks
    for _ in range(12):
        yield _disc(dice.between(4, 116), dice.between(4, 50), 0.8, pale)
    yield _disc(dice.pick((22, 98)), 20, 9, pale)
    for x, y in ((60, 18), (16, 44), (100, 50)):
        top = f"M{x + dice.between(-12, 12)} {y + dice.between(0, 12)}"
        yield _path(f"{top}l80 110h-160z", light if x == 60 else bright)
        yield _path(f"{top}l80 110h-62z", dark)


def _rays(dice: Dice, palette: Palette) -> Iterator[str]:
    x, y, step = dice.between(30, 90), dice.between(32, 48), dice.pick((20, 24, 30))
    ink = dice.pick(palette.inks[:2])
    for angle in range(0, 360, step):
        edge = f"{_round(x, y, 170, angle)}L{_round(x, y, 170, angle + step / 2)}"
        yield _path(f"M{x} {y}L{edge}z", ink)
    for radius, fill in ((27, palette.ground), (23, palette.inks[2]), (14, palette.inks[3])):
        yield _disc(x, y, radius, fill)


def _scales(dice: Dice, palette: Palette) -> Iterator[str]:
    for row in range(8):
        for column in range(4):
            x, y = column * 40 + row % 2 * 20, row * 17
            yield _disc(x, y, 21, palette.ground)
            yield _disc(x, y, 19, dice.pick(palette.inks))


def _routes(dice: Dice, palette: Palette) -> Iterator[str]:
    stations = []
    for line, ink in enumerate(palette.inks):
        x, y, drop = dice.between(12, 66), 14 + line * 22, dice.between(22, 36) * (-1) ** line
        stroke = f'stroke="{ink}" stroke-width="6" stroke-linejoin="round"'
        yield _path(f"M0 {y}H{x}l{abs(drop)} {drop}H120", "none", stroke)
        stations += [(x, y), (x + abs(drop), y + drop)]
    for x, y in stations:
        yield _disc(x, y, 6, palette.inks[3]) + _disc(x, y, 3, palette.ground)


def _skyline(dice: Dice, palette: Palette) -> Iterator[str]:
    yield _disc(dice.between(20, 100), 24, 14, palette.inks[3])
    for house in range(5):
        x, y = house * 24, dice.between(28, 58)
        roof = dice.pick(("l12-14 12 14", "a12 12 0 0 1 24 0", "v-6h6v6h3v-6h6v6h3v-6h6"))
        yield _path(f"M{x} 120V{y}{roof}V120z", palette.inks[house % 3])
        for floor in range(y + 6, 110, 18):
            glass = dice.pick((palette.ground, palette.inks[3]))
            yield _path(f"M{x + 8} {floor + 10}v-6a4 4 0 0 1 8 0v6z", glass)


MOTIFS: tuple[Motif, ...] = (_tiles, _hexes, _hills, _peaks, _rays, _scales, _routes, _skyline)


class Cover(NamedTuple):
    picture: SafeString
    # The colour behind the title.
    ground: str


@lru_cache(maxsize=512)
def cover_of(name: str) -> Cover:
    dice = Dice(name)
    motif, darks, lights = dice.pick(MOTIFS), dice.pick(PALETTES), dice.pick(PALETTES)
    # Mixing two palettes makes it rare for two games on one shelf to look alike.
    palette = Palette(darks.ground, (darks.inks[0], *lights.inks[1:]))
    shapes = _path("M0 0h120v120H0z", palette.ground) + "".join(motif(dice, palette))
    # Safe, since the name only seeds the dice and none of it is in the markup.
    return Cover(SafeString(shapes), palette.ground)
