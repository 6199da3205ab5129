"""SVG path data for geometric figures: polygons, ellipses, stars and leaves."""

import math
from collections.abc import Iterable

Point = tuple[float, float]


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Angles run clockwise from twelve o'clock."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def pair(point: Point) -> str:
    return f"{round(point[0], 1):g} {round(point[1], 1):g}"


def polygon(points: Iterable[Point]) -> str:
    return "M" + " ".join(map(pair, points)) + "Z"


def regular(sides: int, radius: float) -> str:
    return polygon(polar(radius, 360 * corner / sides) for corner in range(sides))


def ellipse(x: float, y: float, rx: float, ry: float) -> str:
    arc = f"a{rx:g} {ry:g} 0 1 1"
    return f"M{pair((x - rx, y))}{arc} {2 * rx:g} 0{arc} {-2 * rx:g} 0Z"


def circle(x: float, y: float, radius: float) -> str:
    return ellipse(x, y, radius, radius)


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}Z"


def star(points: int, outer: float, inner: float) -> str:
    return polygon(polar(inner if n % 2 else outer, 180 * n / points) for n in range(2 * points))


def facets(points: int, outer: float, inner: float) -> str:
    """One side of each of a star's points."""
    return "".join(
        polygon([(0, 0), polar(outer, 360 * n / points), polar(inner, 360 * (n + 0.5) / points)])
        for n in range(points)
    )


def scallops(count: int, radius: float, bulge: float) -> str:
    ends = [pair(polar(radius, 360 * (n + 0.5) / count)) for n in range(count + 1)]
    return f"M{ends[0]}" + "".join(f"A{bulge:g} {bulge:g} 0 0 1 {end}" for end in ends[1:]) + "Z"


def leaf(stalk: Point, degrees: float, length: float) -> tuple[str, str]:
    """A laurel leaf, and the half of it that faces away from the light."""
    tip, middle = polar(length, degrees, stalk), polar(length * 0.45, degrees, stalk)
    lit, shaded = sorted(
        (polar(length * 0.42, degrees + turn, middle) for turn in (90, -90)), key=sum
    )
    half = f"M{pair(stalk)}Q{pair(shaded)} {pair(tip)}"
    return f"{half}Q{pair(lit)} {pair(stalk)}Z", f"{half}Z"
