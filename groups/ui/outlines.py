"""The outlines of the players' pieces, read from the drawings that pages use."""

import re
from collections.abc import Sequence
from functools import cache

from django.conf import settings

Point = tuple[float, float]


@cache
def path(piece: str) -> str:
    """SVG path data, 56 units square about the origin, to be filled even-odd."""
    drawing = (settings.BASE_DIR / "static/icons/pieces" / f"{piece}.svg").read_text()
    return str(re.findall(r' d="([^"]+)"', drawing)[0])


def polygons(piece: str, steps: int = 24) -> list[list[Point]]:
    """Each shape as straight edges, `steps` to a curve. The drawings use only M, L, C and Z."""
    shapes: list[list[Point]] = []
    for command, text in re.findall(r"([MLC])([^A-Z]+)", path(piece)):
        numbers = [float(each) for each in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M":
            shapes.append([])
        shapes[-1] += _curve([shapes[-1][-1], *points], steps) if command == "C" else points
    return shapes


def _curve(controls: Sequence[Point], steps: int) -> list[Point]:
    def along(t: float, a: float, b: float, c: float, d: float) -> float:
        return (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d

    xs, ys = zip(*controls, strict=True)
    return [(along(n / steps, *xs), along(n / steps, *ys)) for n in range(1, steps + 1)]
