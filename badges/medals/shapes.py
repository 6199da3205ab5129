"""The outline of each badge family's medals, drawn about the centre of the field."""

from dataclasses import dataclass

from badges.medals import paths


@dataclass(frozen=True, slots=True)
class Shape:
    outline: str
    reach: tuple[float, float]  # from the centre to the nearest edge, across and down
    drop: float = 0  # how far below the middle of the picture the centre sits
    field: str = ""  # the field's outline, where it does not follow the edge

    def inset(self, depth: float) -> str:
        """The transform that pulls the outline in by about `depth` all round."""
        across, down = (1 - depth / reach for reach in self.reach)
        return f"scale({across:.3f} {down:.3f})"


SHAPES = {
    "plays": Shape(paths.circle(0, 0, 58), (58, 58)),
    "wins": Shape(
        "M0-56Q24-45 51-47V0C51 30 28 50 0 62-28 50-51 30-51 0V-47Q-24-45 0-56Z", (51, 53), -3
    ),
    "streak": Shape("M0-73C12-56 47-35 47 0A47 47 0 0 1-47 0C-47-35-12-56 0-73Z", (47, 47), 13),
    "games": Shape(paths.regular(6, 61), (53, 53)),
    "nights": Shape("M-48-10A48 48 0 0 1 48-10V54Q48 58 44 58H-44Q-48 58-48 54Z", (48, 58)),
    "upsets": Shape(paths.regular(5, 64), (52, 52), 6),
    "champion": Shape(paths.regular(4, 61), (46, 46)),
    "seasons": Shape(paths.scallops(16, 54.5, 12.5), (58, 58), field=paths.circle(0, 0, 56)),
    "spoon": Shape(paths.ellipse(0, 0, 47, 60), (47, 60)),
    "patron": Shape(paths.star(8, 61, 42), (40, 40)),
}
