"""A route is a list of moves, each a vehicle's letter and how far it slides."""

from collections.abc import Sequence
from typing import NamedTuple

from dailies.puzzles.puzzle import Json, TurnedDown
from dailies.puzzles.traffic.jam import (
    CELLS_OF,
    MOST_POSITIONS,
    Position,
    Vehicle,
    moves_left,
    read_vehicles,
    slides,
)

# A route that visits no position twice is shorter, so there is always room once loops are cut.
MOST_MOVES = MOST_POSITIONS


class Move(NamedTuple):
    letter: str
    distance: int


class Road:
    """A board's lettered vehicles, after a route. An illegal move is turned down."""

    def __init__(self, grid: Sequence[str], route: Sequence[Move] = ()) -> None:
        self.vehicles: dict[str, Vehicle] = read_vehicles(grid)
        for move in route:
            self.slide(*move)

    @property
    def position(self) -> Position:
        return sum(self.vehicles.values())

    def slide(self, letter: str, distance: int) -> None:
        if letter not in self.vehicles:
            raise TurnedDown(f"The vehicles are lettered A to {max(self.vehicles)}.")
        slid = slides(self.vehicles[letter], self.position).get(distance)
        if not slid:
            way = self.way(letter, distance)
            raise TurnedDown(f"There is no room to slide {self.name(letter)} that far {way}.")
        self.vehicles[letter] = slid

    def name(self, letter: str) -> str:
        return f"{'car' if len(CELLS_OF[self.vehicles[letter]]) == 2 else 'lorry'} {letter}"

    def way(self, letter: str, distance: int) -> str:
        first, second, *_ = CELLS_OF[self.vehicles[letter]]
        back, forward = ("left", "right") if first[0] == second[0] else ("up", "down")
        return forward if distance > 0 else back


def read_route(sent: Json) -> list[Move]:
    if not isinstance(sent, list) or len(sent) > MOST_MOVES:
        raise TurnedDown(f"A route is a list of at most {MOST_MOVES:,} moves.")
    route = []
    for move in sent:
        match move:
            case [str(letter), distance] if type(distance) is int and distance:
                route.append(Move(letter, distance))
            case _:
                raise TurnedDown("A move is a vehicle's letter and a whole number other than 0.")
    return route


def way_out(grid: Sequence[str], route: Sequence[Move] = ()) -> list[Move]:
    """The fewest moves that finish a route."""
    road = Road(grid, route)
    left = moves_left(road.position)
    rest = []
    for still in reversed(range(left[road.position])):
        move = next(
            Move(letter, distance)
            for letter, vehicle in road.vehicles.items()
            for distance, slid in slides(vehicle, road.position).items()
            if left[road.position - vehicle + slid] == still
        )
        road.slide(*move)
        rest.append(move)
    return rest


def without_loops(grid: Sequence[str], route: Sequence[Move]) -> list[Move]:
    """A route to the same position that visits none twice."""
    road = Road(grid)
    visited = [road.position]
    kept: list[Move] = []
    for move in route:
        road.slide(*move)
        if (position := road.position) in visited:
            loop = visited.index(position)
            del visited[loop + 1 :], kept[loop:]
        else:
            visited.append(position)
            kept.append(move)
    return kept
