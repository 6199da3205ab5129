"""Says why a trail's next step is the only one."""

from dataclasses import dataclass
from itertools import pairwise

from dailies.puzzles.grids import Cell, place
from dailies.puzzles.trail.deducing import Ban, Rule, Sketch
from dailies.puzzles.trail.rules import Field, Link, link_between, links_along

_DIRECTIONS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}


@dataclass(frozen=True)
class Reason:
    text: str
    cells: list[Cell]
    # Pieces of trail further on that are already forced, and that the reason rests on.
    links: list[Link]


def explain_step(field: Field, path: list[Cell], step: Cell) -> Reason:
    """Why `step` follows `path`, which must be right so far."""
    head = path[-1]
    go = f"Go {_direction(head, step)}"
    rivals = [way for way in field.ways_from(head) if way != step and way not in path]
    if not rivals:
        return Reason(f"{go}: it is the only way on from {place(head)}.", [step], [])
    sketch = _sketch_until_step(field, path, step)
    if sketch.links[link_between(head, step)] == step:
        return _needed_by_step(field, sketch, path, step, go)
    bans = {rival: sketch.bans[link_between(head, rival)] for rival in rivals}
    cells = [step, *(ban.cell for ban in bans.values() if ban.cell)]
    links = _pieces_through(sketch, path, [*rivals, *cells[1:]])
    return _reason(f"{go}: going {_objections(head, bans)}.", cells, links)


def _sketch_until_step(field: Field, path: list[Cell], step: Cell) -> Sketch:
    """Deduces no more than it must, looking near the head of the trail first."""
    head = path[-1]
    sketch = Sketch(field)
    for cell, other in pairwise(path):
        sketch.draw(cell, other)

    def distance(link: Link) -> int:
        return min(abs(row - head[0]) + abs(column - head[1]) for row, column in link)

    # The steps walked may force extra links, so a hint may have to look further than a board does.
    for reach in range(field.size**2):
        if any(link_between(head, step) in sketch.links for _ in sketch.deduce(reach, distance)):
            break
    return sketch


def _needed_by_step(field: Field, sketch: Sketch, path: list[Cell], step: Cell, go: str) -> Reason:
    others = [way for way in field.ways_from(step) if way not in path]
    if len(others) == 1:
        return Reason(f"{go}: otherwise {place(step)} would be left as a dead end.", [step], [])
    bans = {way: ban for way in others if (ban := sketch.bans.get(link_between(step, way)))}
    text = f"{go}: {place(step)} needs this way in, as from there going {_objections(step, bans)}."
    cells = [step, *(ban.cell for ban in bans.values() if ban.cell)]
    return _reason(text, cells, _pieces_through(sketch, path, [*bans, *cells]))


def _objections(cell: Cell, bans: dict[Cell, Ban]) -> str:
    """Such as “up or left would make a loop, and down would join 2 to 5”."""
    directions: dict[str, list[str]] = {}
    for way, ban in bans.items():
        directions.setdefault(_objection(ban), []).append(_direction(cell, way))
    return ", and ".join(f"{' or '.join(ways)} {why}" for why, ways in directions.items())


def _objection(ban: Ban) -> str:
    match ban:
        case Ban(Rule.ORDER, numbers=(here, there)):
            return f"would join {min(here, there)} to {max(here, there)}"
        case Ban(Rule.LOOKING_AHEAD, cell=(row, column)):
            return f"would soon strand {place((row, column))}"
        case Ban(Rule.FULL):
            return "would run into the dots"
        case _:
            return "would make a loop"


def _pieces_through(sketch: Sketch, path: list[Cell], cells: list[Cell]) -> list[Link]:
    unwalked = {link for link in sketch.links.keys() - links_along(path) if path[-1] not in link}
    reached, found = set(cells), set[Link]()
    while more := {link for link in unwalked - found if not reached.isdisjoint(link)}:
        found |= more
        reached.update(*more)
    return sorted(found)


def _reason(text: str, cells: list[Cell], links: list[Link]) -> Reason:
    return Reason(f"{text} Dots mark forced steps." if links else text, sorted(set(cells)), links)


def _direction(cell: Cell, other: Cell) -> str:
    return _DIRECTIONS[other[0] - cell[0], other[1] - cell[1]]
