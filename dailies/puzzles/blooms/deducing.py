"""The deductions that make, grade and explain a Blooms board."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from dailies.puzzles.blooms.garden import Garden, Plot
from dailies.puzzles.grids import Cell, place

# Where each plot that still lacks its flower has room for it.
Room = dict[Plot, frozenset[Cell]]


class Step(NamedTuple):
    reason: str
    # The cells that show it.
    evidence: frozenset[Cell]
    crosses: frozenset[Cell] = frozenset()
    flowers: frozenset[Cell] = frozenset()
    # How many beds must be thought about at once.
    beds: int = 1


def next_step(garden: Garden, flowers: set[Cell], crosses: set[Cell]) -> Step | None:
    """The easiest deduction from marks that are right, if there is one."""
    closed = crosses | garden.ruled_out_by(flowers)
    room = {plot: plot.cells - closed for plot in garden.plots if not plot.cells & flowers}
    steps = chain(
        _last_cells(room),
        _confined(garden, room, 1),
        _crowding(garden, room),
        _confined(garden, room, 2),
        _confined(garden, room, 3),
    )
    return next(steps, None)


def solving(garden: Garden) -> list[Step] | None:
    """The steps that plant every flower, or None if it would take a guess."""
    flowers: set[Cell] = set()
    crosses: set[Cell] = set()
    steps = []
    while step := next_step(garden, flowers, crosses):
        flowers |= step.flowers
        crosses |= step.crosses
        steps.append(step)
    return steps if garden.is_solution(flowers) else None


def _last_cells(room: Room) -> Iterator[Step]:
    for plot, cells in room.items():
        if len(cells) == 1:
            reason = f"{_name([plot]).capitalize()} has room only at {place(min(cells))}."
            yield Step(reason, plot.cells, flowers=cells)


def _crowding(garden: Garden, room: Room) -> Iterator[Step]:
    """Cells whose flower would leave a plot no room."""
    free = frozenset[Cell]().union(*room.values())
    for plot in sorted(room, key=lambda plot: len(room[plot])):
        if crosses := free.intersection(*(garden.shadows[cell] for cell in room[plot])):
            where = place(min(crosses)) if len(crosses) == 1 else "any ringed cell"
            reason = f"A flower at {where} would leave {_name([plot])} no room for its own."
            yield Step(reason, room[plot], crosses)


def _confined(garden: Garden, room: Room, count: int) -> Iterator[Step]:
    """So many beds that fit only in as many lines take those lines' flowers, or the reverse."""
    beds, rows, columns = garden.beds, garden.rows, garden.columns
    for inner, outer in ((beds, rows), (beds, columns), (rows, beds), (columns, beds)):
        reach = {
            plot: {other for other in outer if other.cells & room[plot]}
            for plot in inner
            if plot in room
        }
        narrow = [plot for plot in reach if len(reach[plot]) <= count]
        for plots in combinations(narrow, count):
            reached = sorted({other for plot in plots for other in reach[plot]})
            if len(reached) != count:
                continue
            inside = frozenset(cell for plot in plots for cell in room[plot])
            if crosses := frozenset(cell for other in reached for cell in room[other]) - inside:
                yield Step(_confinement(plots, reached), inside, crosses, beds=count)


def _confinement(plots: Sequence[Plot], reached: Sequence[Plot]) -> str:
    kind, count = reached[0].kind, len(reached)
    fit, those = ("fits", f"that {kind}") if count == 1 else ("fit", f"those {kind}s")
    where = _name(reached)
    if kind == "bed":
        where = "one bed" if count == 1 else f"{count} beds"
    return (
        f"{_name(plots).capitalize()} {fit} only in {where}, so nothing else in {those} can flower."
    )


def _name(plots: Sequence[Plot]) -> str:
    """Beds have no names, so a hint lights them up."""
    kind = plots[0].kind
    if kind == "bed":
        return "this bed" if len(plots) == 1 else f"these {len(plots)} beds"
    *others, last = (str(plot.number) for plot in plots)
    return f"{kind}s {', '.join(others)} and {last}" if others else f"{kind} {last}"
