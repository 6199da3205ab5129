"""Traffic: slide cars and lorries until car A can leave. The progress is the route so far."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from dailies.puzzles.puzzle import (
    Board,
    DealtPuzzle,
    Difficulty,
    Example,
    Hint,
    Json,
    Measure,
    TurnedDown,
    least_seen,
)
from dailies.puzzles.traffic.jam import CELLS_OF, is_out
from dailies.puzzles.traffic.routes import (
    MOST_MOVES,
    Move,
    Road,
    read_route,
    way_out,
    without_loops,
)
from dailies.puzzles.traffic.stock import cards


class Traffic(DealtPuzzle):
    slug = "traffic"
    name = "Traffic"
    label = "Traf"
    measure = Measure.SECONDS
    blurb = "Clear a way out for car A."
    how_to_play = (
        "Drive car A, the red one, to the exit on the right.",
        "Drag a car or a lorry forwards or backwards. None can turn or jump.",
        "Any route will do: only your time counts.",
    )
    keys = (
        "Type a vehicle's letter, then slide it with the arrows. Or press Space to pick up and "
        "put down the one under the cursor."
    )
    example = Example(
        clues={"grid": ["BB...C", "D..E.C", "DAAE.C", "D..E..", "F...GG", "F.HHH."]},
        progress=[["G", -3]],
        caption="Lorries C and E block car A. Car G has slid left, to make room below them.",
    )
    picture = (
        '<rect width="48" height="48" fill="#454c59"/>'
        '<path d="M0 16h48M0 32h48" stroke="#8d96a6" stroke-dasharray="4 3"/>'
        '<rect x="3" y="18" width="26" height="12" rx="4.5" fill="#ee4b3a"/>'
        '<rect x="8" y="19.7" width="15" height="8.6" rx="3" fill="#2b3340"/>'
        '<rect x="10.5" y="19.7" width="8.5" height="8.6" rx="1" fill="#ff7a68"/>'
        '<rect x="33" y="6" width="12" height="11" rx="3.5" fill="#f0b93f"/>'
        '<rect x="34.5" y="9" width="9" height="3" rx="1" fill="#2b3340"/>'
        '<rect x="32.5" y="16" width="13" height="27" rx="1.5" fill="#f9e2a6"/>'
        '<rect x="6" y="35" width="22" height="10" rx="4" fill="#58b0e0"/>'
        '<rect x="11" y="36.5" width="13" height="7" rx="2.5" fill="#2b3340"/>'
        '<rect x="14.5" y="36.5" width="7.5" height="7" rx="1" fill="#8fd0f2"/>'
    )

    def deal(self, rng: Random, difficulty: Difficulty, seen: Counter[str]) -> Board:
        card = least_seen(rng, cards(difficulty), seen)
        grid = card.split("/")
        return Board({"grid": grid}, _as_json(way_out(grid)), card)

    def begin(self, board: Board) -> Json:
        return []

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        route = read_route(move)
        Road(board.clues["grid"], route)  # turns down the first illegal move
        return _as_json(route)

    def is_solved(self, board: Board, progress: Json) -> bool:
        return is_out(Road(board.clues["grid"], progress).position)

    def hint(self, board: Board, progress: Json) -> Hint:
        grid, route = board.clues["grid"], read_route(progress)
        rest = way_out(grid, route)
        if not rest:
            raise TurnedDown("Car A is already out.")
        if len(route) == MOST_MOVES:
            route = without_loops(grid, route)
        road, (letter, distance) = Road(grid, route), rest[0]
        text = f"Slide {road.name(letter)} {road.way(letter, distance)} {abs(distance)}"
        if helped := _made_way_for(grid, route, rest):
            text += f", to make way for {road.name(helped)}"
        if len(rest) > 1:
            text += f". The shortest way out then takes {len(rest) - 1} more"
        road.slide(letter, distance)
        lights = [list(cell) for cell in CELLS_OF[road.vehicles[letter]]]
        return Hint(f"{text}.", _as_json([*route, rest[0]]), lights)

    def answer(self, board: Board) -> str:
        return f"The shortest route takes {len(board.solution)} moves."


def _as_json(route: Sequence[Move]) -> Json:
    return [list(move) for move in route]


def _made_way_for(grid: Sequence[str], route: Sequence[Move], rest: Sequence[Move]) -> str | None:
    """The first vehicle to drive over a cell that the next move frees."""
    road, (mover, distance) = Road(grid, route), rest[0]
    before = road.vehicles[mover]
    road.slide(mover, distance)
    freed = before & ~road.vehicles[mover]
    for letter, distance in rest[1:]:
        for _ in range(abs(distance)):
            road.slide(letter, 1 if distance > 0 else -1)
            if letter != mover and road.vehicles[letter] & freed:
                return letter
    return None
