"""The parts that emblems are built from, and their SVG, shaded as if lit from the upper left."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from badges.medals.metals import Tones


class PartKind(Enum):
    RAISED = auto()  # a solid standing proud of what is behind it
    WIRE = auto()  # a raised line
    GROOVE = auto()  # an incised line
    HOLLOW = auto()  # a recess
    SHADE = auto()  # a face turned from the light
    GLEAM = auto()  # a face turned towards it


@dataclass(frozen=True, slots=True)
class Part:
    kind: PartKind
    path: str
    width: float = 0  # of a wire or a groove
    transform: str = ""


Emblem = tuple[Part, ...]


def raised(path: str) -> Part:
    return Part(PartKind.RAISED, path)


def wire(path: str, width: float) -> Part:
    return Part(PartKind.WIRE, path, width)


def groove(path: str, width: float = 1.1) -> Part:
    return Part(PartKind.GROOVE, path, width)


def hollow(path: str) -> Part:
    return Part(PartKind.HOLLOW, path)


def shade(path: str) -> Part:
    return Part(PartKind.SHADE, path)


def gleam(path: str) -> Part:
    return Part(PartKind.GLEAM, path)


def place(emblem: Emblem, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Emblem:
    """The emblem moved, scaled and rotated."""
    moves = f"translate({x:g} {y:g})" if x or y else ""
    moves += f"scale({scale:g})" if scale != 1 else ""
    moves += f"rotate({turn:g})" if turn else ""
    return tuple(replace(part, transform=moves + part.transform) for part in emblem)


def draw_emblem(emblem: Emblem, tones: Tones) -> str:
    return "".join(_draw_part(part, f"p{n}", tones) for n, part in enumerate(emblem))


def _draw_part(part: Part, name: str, tones: Tones) -> str:
    transform = f' transform="{part.transform}"' if part.transform else ""
    path = f'<path d="{part.path}"{transform}'
    if part.kind is PartKind.SHADE:
        return f'{path} fill="{tones.deep}" opacity=".4"/>'
    if part.kind is PartKind.GLEAM:
        return f'{path} fill="{tones.glint}" opacity=".7"/>'

    def copy(x: float, y: float, paint: str, spread: float = 0, opacity: float = 1) -> str:
        """Copies shift outside the part's own transform, so the light never turns with it."""
        use = f'<use href="#{name}"'
        if x or y:
            use += f' x="{x:g}" y="{y:g}"'
        if not part.width:
            use += f' fill="{paint}"'
        if part.width or spread:
            use += f' stroke="{paint}" stroke-width="{part.width + spread:g}"'
        return use + (f' opacity="{opacity:g}"/>' if opacity < 1 else "/>")

    if part.kind in (PartKind.GROOVE, PartKind.HOLLOW):
        copies = [copy(0.4, 0.6, tones.glint), copy(0, 0, tones.deep)]
    else:
        copies = [
            copy(1.5, 2.3, tones.ink, spread=3.6, opacity=0.35),
            copy(0.3, 0.4, tones.ink, spread=3.2, opacity=0.8),
            copy(0.7, 0.9, tones.shade, spread=0.8),
            copy(-0.3, -0.4, tones.glint, spread=0.7),
            copy(0.1, 0.2, "url(#face)"),
        ]
    return f'<defs>{path} id="{name}"/></defs>{"".join(copies)}'
