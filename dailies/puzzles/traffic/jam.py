"""Vehicles on the road, how they slide, and the fewest moves that let car A out.

A search meets thousands of positions, so sets are kept as the bits of a number.
"""

from collections import deque
from collections.abc import Sequence
from functools import cache, reduce
from operator import or_
from string import ascii_uppercase

from dailies.puzzles.grids import Cell, cells

SIZE = 6
EXIT_ROW = 2
# No board can be slid into more positions than this.
MOST_POSITIONS = 2000

# A vehicle in one place: a bit for each cell that it covers, and a bit that no other has.
Vehicle = int
# The sum of the vehicles on the road.
Position = int
# All the bits of the vehicles that could lie along one row or column.
Lane = int

_ROWS = [tuple((row, column) for column in range(SIZE)) for row in range(SIZE)]
_LINES = [*_ROWS, *zip(*_ROWS, strict=True)]
_PLACES = [
    line[start : start + length]
    for line in _LINES
    for length in (2, 3)
    for start in range(SIZE - length + 1)
]
_BITS = {name: 1 << index for index, name in enumerate([*cells(SIZE), *_PLACES])}

VEHICLE_ON: dict[tuple[Cell, ...], Vehicle] = {
    place: _BITS[place] + sum(_BITS[cell] for cell in place) for place in _PLACES
}
CELLS_OF = {vehicle: place for place, vehicle in VEHICLE_ON.items()}
LANES: list[Lane] = [
    reduce(or_, (VEHICLE_ON[place] for place in _PLACES if {*place} <= {*line})) for line in _LINES
]
LANE_OF = {vehicle: lane for lane in LANES for vehicle in CELLS_OF if vehicle & lane == vehicle}
AT_THE_EXIT = VEHICLE_ON[_ROWS[EXIT_ROW][-2:]]


def vehicles_in(position: Position) -> list[Vehicle]:
    return [vehicle for vehicle in CELLS_OF if position & vehicle == vehicle]


def is_out(position: Position) -> bool:
    return position & AT_THE_EXIT == AT_THE_EXIT


def read_vehicles(grid: Sequence[str]) -> dict[str, Vehicle]:
    return {
        letter: VEHICLE_ON[tuple((y, x) for y, x in cells(SIZE) if grid[y][x] == letter)]
        for letter in sorted({*"".join(grid)} - {"."})
    }


def as_grid(position: Position) -> list[str]:
    """Car A, and the others lettered in reading order."""
    vehicles = sorted(
        vehicles_in(position), key=lambda each: (LANE_OF[each] != LANES[EXIT_ROW], CELLS_OF[each])
    )
    letters = {
        cell: letter
        for letter, vehicle in zip(ascii_uppercase, vehicles, strict=False)
        for cell in CELLS_OF[vehicle]
    }
    return ["".join(letters.get(cell, ".") for cell in row) for row in _ROWS]


def slides(vehicle: Vehicle, position: Position) -> dict[int, Vehicle]:
    """Where it can slide, by distance. Right and down are positive."""
    first, second, *_ = CELLS_OF[vehicle]
    down, across = second[0] - first[0], second[1] - first[1]
    reached = {}
    for way in (1, -1):
        for distance in range(way, way * SIZE, way):
            place = ((y + down * distance, x + across * distance) for y, x in CELLS_OF[vehicle])
            slid = VEHICLE_ON.get(tuple(place))
            if not slid or slid & (position - vehicle):
                break
            reached[distance] = slid
    return reached


@cache
def _changes(in_lane: Position) -> list[int]:
    """What each move along a lane adds to a position, given the part of it that is in the lane."""
    return [
        slid - vehicle
        for vehicle in vehicles_in(in_lane)
        for slid in slides(vehicle, in_lane).values()
    ]


def moves_left(start: Position, most: int = MOST_POSITIONS) -> dict[Position, int]:
    """The fewest moves to the exit from each position that `start` can be slid into.

    It is empty if car A cannot get out, or there are more than `most` positions.
    """
    lanes = {LANE_OF[vehicle] for vehicle in vehicles_in(start)}
    nearby: dict[Position, list[Position]] = {}
    found, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        nearby[position] = [
            position + change for lane in lanes for change in _changes(position & lane)
        ]
        for after in nearby[position]:
            if after not in found:
                found.add(after)
                waiting.append(after)
        if len(found) > most:
            return {}

    # Any move can be undone, so the way out from a position is the way in to it.
    left = dict.fromkeys(filter(is_out, nearby), 0)
    queue = deque(left)
    while queue:
        position = queue.popleft()
        for after in nearby[position]:
            if after not in left:
                left[after] = left[position] + 1
                queue.append(after)
    return left
