"""Puts a deduction into words."""

from dailies.puzzles.grids import Cell, place
from dailies.puzzles.pipes.deducing import Rule, Step
from dailies.puzzles.pipes.rules import Side, arms, beside, is_dead_end, positions

_WHERE = {
    Side.UP: "above",
    Side.RIGHT: "to its right",
    Side.DOWN: "below",
    Side.LEFT: "to its left",
}


def name(cell: Cell, tile: int) -> str:
    """Such as “corner in row 1, column 3”."""
    if is_dead_end(tile):
        shape = "dead end"
    elif len(positions(tile)) == 2:
        shape = "straight"
    else:
        shape = "corner" if len(arms(tile)) == 2 else "T"
    return f"{shape} in {place(cell)}"


def explain(step: Step) -> str:
    sides: dict[tuple[Rule, bool], list[Side]] = {}
    for fact in step.reasons():
        sides.setdefault((fact.rule, fact.has_arm), []).append(fact.side)
    clauses = [_clause(*kind, sides[kind]) for kind in sorted(sides)]
    reasons = _listed(clauses, ", and ")
    return f"The {name(step.cell, step.tile)} fits only this way: {reasons}."


def cells_concerned(step: Step) -> list[Cell]:
    """The tile, and then the neighbours that settle it."""
    sides = [fact.side for fact in step.reasons() if fact.rule != Rule.EDGE]
    return [step.cell, *(beside(step.cell, side) for side in sides)]


def _clause(rule: Rule, has_arm: bool, sides: list[Side]) -> str:
    where = _listed([_WHERE[side] for side in sorted(sides)], " and ")
    plural = "s" if len(sides) > 1 else ""
    match rule:
        case Rule.EDGE:
            return "it cannot point off the board"
        case Rule.NEIGHBOUR:
            return f"the tile{plural} {where} {'must' if has_arm else 'cannot'} join it"
        case Rule.DEAD_ENDS:
            return f"it would be cut off with the dead end{plural} {where}"
        case Rule.LOOP:
            return f"joining the tile{plural} {where} would make a loop"


def _listed(parts: list[str], before_last: str) -> str:
    *others, last = parts
    return f"{', '.join(others)}{before_last}{last}" if others else last
