"""The meeple's outline, 56 units square about the origin, for SVG and for Pillow."""

from groups.ui import outlines
from groups.ui.outlines import Point

# Cubic curves down the right-hand side, from the crown of the head to between the legs.
_RIGHT: tuple[tuple[Point, Point, Point, Point], ...] = (
    ((0, -28), (8.5, -28), (13.5, -19.5), (9.5, -10.5)),
    ((9.5, -10.5), (17, -7.5), (28, -4), (28, 2.5)),
    ((28, 2.5), (28, 8), (21, 9), (16, 9)),
    ((16, 9), (19, 15), (25, 20), (25, 25)),
    ((25, 25), (25, 27), (24, 28), (22, 28)),
    ((22, 28), (18, 28), (12, 28), (8, 28)),
    ((8, 28), (5, 28), (3, 17), (0, 17)),
)
_CURVES = (*_RIGHT, *(tuple((-x, y) for x, y in reversed(curve)) for curve in reversed(_RIGHT)))

PATH = (
    "M0-28"
    + "".join("C" + " ".join(f"{x:g} {y:g}" for x, y in curve[1:]) for curve in _CURVES)
    + "Z"
)


def polygon(steps: int = 24) -> list[Point]:
    """The outline as straight edges, `steps` to each curve."""
    return outlines.polygons("meeple", steps)[0]
