"""Puts a deduction into words."""

from dailies.puzzles.bridges.deducing import Step
from dailies.puzzles.bridges.rules import Chart, Lane, far_end
from dailies.puzzles.grids import Cell, place

_WHERE = {(-1, 0): "above", (0, 1): "to its right", (1, 0): "below", (0, -1): "to its left"}


def explain(chart: Chart, step: Step) -> str:
    """`chart` is as it was before the step."""
    needs = chart.needs[step.island]
    more = " more" if needs < chart.islands[step.island] else ""
    wanted = f"{needs}{more} bridge{'s' if needs > 1 else ''}"
    opening = f"The {_name(chart, step.island)} needs {wanted}"
    target = _neighbour(chart, step.island, step.lane)
    if step.cut_offs:
        return f"{opening}. {_cut_offs(chart, step)}, so {_share(step)} must go to {target}."
    if step.room_elsewhere:
        room = f"its other neighbours can take only {step.room_elsewhere}"
        return f"{opening}, and {room}, so {_share(step)} must go to {target}."
    if any(chart.is_crossed(lane) for lane in chart.lanes[step.island]):
        return f"{opening}. As bridges cannot cross, only {target} can take any."
    if len(chart.lanes[step.island]) == 1:
        return f"{opening}, and its only neighbour is {target}."
    return f"{opening}, and only {target} has room for any."


def explain_mistake(chart: Chart, lane: Lane, right_count: int) -> str:
    ends = f"the {_name(chart, lane[0])} and {_neighbour(chart, lane[0], lane)}"
    if right_count:
        return f"Two bridges are too many between {ends}, so one is gone."
    return f"No bridge belongs between {ends}, so that way is now clear."


def islands_concerned(step: Step) -> list[Cell]:
    return sorted(set(step.lane).union(*step.cut_offs.values()))


def _share(step: Step) -> str:
    return f"at least {step.count}" if step.room_elsewhere and step.count == 1 else str(step.count)


def _cut_offs(chart: Chart, step: Step) -> str:
    rivals = " or ".join(_neighbour(chart, step.island, lane) for lane in step.cut_offs)
    sizes = " or ".join(map(str, sorted({len(group) for group in step.cut_offs.values()})))
    them = "it" if chart.needs[step.island] == 1 else "both"
    return f"Sending {them} to {rivals} would cut {sizes} islands off"


def _name(chart: Chart, island: Cell) -> str:
    return f"{chart.islands[island]} in {place(island)}"


def _neighbour(chart: Chart, island: Cell, lane: Lane) -> str:
    other = far_end(lane, island)
    down, across = (max(-1, min(1, to - at)) for at, to in zip(island, other, strict=True))
    return f"the {chart.islands[other]} {_WHERE[down, across]}"
