"""Finds the bridges that must be built, by the easiest rule that gets anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from dailies.puzzles.bridges.rules import MOST_IN_A_LANE, Chart, Lane
from dailies.puzzles.grids import Cell


class Rule(IntEnum):
    """From the easiest. Each includes those before it."""

    COUNTING = 1  # with crossings
    PAIR_CUT_OFF = 2
    GROUP_CUT_OFF = 3


@dataclass(frozen=True)
class Step:
    """An island needs more bridges than its other lanes have room for, so `lane` takes some."""

    island: Cell
    lane: Lane
    count: int
    room_elsewhere: int
    # The other lanes that cannot be filled, and the islands that filling each would cut off.
    cut_offs: dict[Lane, set[Cell]]
    rule: Rule


def room_in(chart: Chart, lane: Lane) -> int:
    """How many more bridges a lane can take, going by counting and crossings."""
    room = min(MOST_IN_A_LANE - chart.bridges[lane], chart.needs[lane[0]], chart.needs[lane[1]])
    return 0 if not room or chart.is_crossed(lane) else room


def _cut_off_by(chart: Chart, lane: Lane, count: int, rule: Rule) -> set[Cell]:
    """The islands that would have no bridge to spare for the rest, if `lane` took `count` more."""
    if rule == Rule.COUNTING or any(chart.needs[island] != count for island in lane):
        return set()
    group = chart.group_of(lane[0]) | chart.group_of(lane[1])
    is_closed = not any(chart.needs[island] for island in group - set(lane))
    is_seen = rule == Rule.GROUP_CUT_OFF or len(group) == 2
    return group if is_closed and is_seen and len(group) < len(chart.islands) else set()


def _step_at(chart: Chart, island: Cell, rule: Rule) -> Step | None:
    room = {lane: room_in(chart, lane) for lane in chart.lanes[island]}
    cut_offs = {
        lane: group for lane in room if (group := _cut_off_by(chart, lane, room[lane], rule))
    }
    for lane in cut_offs:
        room[lane] -= 1
    lane = max(room, key=room.__getitem__)
    elsewhere = sum(room.values()) - room[lane]
    if chart.needs[island] <= elsewhere:
        return None
    cut_offs.pop(lane, None)
    return Step(island, lane, chart.needs[island] - elsewhere, elsewhere, cut_offs, rule)


def steps(chart: Chart) -> Iterator[Step]:
    """Builds on the chart, whose bridges must be right, for as long as the rules allow."""
    islands = [island for island in chart.islands if chart.needs[island]]
    while step := _easiest_step(chart, islands):
        yield step
        chart.build(step.lane, step.count)
        # Those that have just been tried in vain go to the back of the queue.
        at = islands.index(step.island)
        islands = [island for island in islands[at:] + islands[:at] if chart.needs[island]]


def _easiest_step(chart: Chart, islands: list[Cell]) -> Step | None:
    found = (_step_at(chart, island, rule) for rule in Rule for island in islands)
    return next(filter(None, found), None)


def hardest_rule(islands: dict[Cell, int]) -> Rule | None:
    """The hardest rule that the board needs, or None if the rules do not solve it."""
    chart = Chart(islands)
    rules = [step.rule for step in steps(chart)]
    return max(rules) if chart.is_solved() else None
