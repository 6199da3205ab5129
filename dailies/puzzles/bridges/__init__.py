"""Bridges: give each island its number of bridges, and connect them all.

Progress is a list of `[island, island, count]`, like the solution.
"""

from collections.abc import Mapping
from random import Random

from dailies.puzzles.bridges.deducing import steps
from dailies.puzzles.bridges.explaining import explain, explain_mistake, islands_concerned
from dailies.puzzles.bridges.making import make_board
from dailies.puzzles.bridges.rules import (
    MOST_IN_A_LANE,
    Chart,
    Lane,
    islands_of,
    lane_between,
    lanes_among,
)
from dailies.puzzles.grids import place, read_cell
from dailies.puzzles.puzzle import (
    Board,
    Difficulty,
    Example,
    Hint,
    Json,
    Measure,
    Puzzle,
    TurnedDown,
)


class Bridges(Puzzle):
    slug = "bridges"
    name = "Bridges"
    label = "Brdg"
    measure = Measure.SECONDS
    blurb = "Join all the islands, each by its number of bridges."
    how_to_play = (
        "Drag from an island towards another to build a bridge. Do it again for two, and again"
        " for none. Tapping the sea between them does the same.",
        "Give each island as many bridges as its number. Bridges run across or down, and never"
        " cross.",
        "All the islands must connect. Loops are allowed.",
    )
    keys = "Arrows move between islands. Shift and an arrow, or Space and then an arrow, builds."
    example = Example(
        clues={"grid": ["3.4.2", ".....", "1.3..", ".....", "..2.1"]},
        progress=[[[0, 0], [0, 2], 2], [[0, 0], [2, 0], 1], [[0, 2], [0, 4], 1]],
        caption="The two islands on the left have all their bridges. The 4 needs one more.",
    )
    picture = (
        '<rect width="48" height="48" fill="#2489b3"/>'
        '<path d="M5 36q2-2.5 4 0t4 0t4 0M10 42q2-2.5 4 0t4 0" fill="none" stroke="#bfe8f5"'
        ' stroke-width="1.3" stroke-linecap="round"/>'
        '<path d="M12 10.5h24M12 15.5h24M36 13v23" stroke="#f3d9a4" stroke-width="3"/>'
        '<g fill="#5fae5a" stroke="#f8e9bd" stroke-width="2.5">'
        '<circle cx="11" cy="13" r="7"/><circle cx="36" cy="13" r="7"/>'
        '<circle cx="36" cy="36" r="7"/></g>'
        '<g fill="#10301c" font-size="10" font-weight="600" text-anchor="middle">'
        '<text x="11" y="16.6">2</text><text x="36" y="16.6">3</text>'
        '<text x="36" y="39.6">1</text></g>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        grid, bridges = make_board(rng, difficulty)
        return Board({"grid": grid}, _listed(bridges))

    def begin(self, board: Board) -> Json:
        return []

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        return _listed(_read_bridges(board, move))

    def is_solved(self, board: Board, progress: Json) -> bool:
        return _chart(board, progress).is_solved()

    def hint(self, board: Board, progress: Json) -> Hint:
        chart, solution = _chart(board, progress), _chart(board, board.solution).bridges
        for lane, count in chart.bridges.items():
            if count > solution[lane]:
                text = explain_mistake(chart, lane, solution[lane])
                chart.build(lane, solution[lane] - count)
                return Hint(text, _listed(chart.bridges), [list(island) for island in lane])
        step = next(steps(chart), None)
        if step is None:
            raise TurnedDown("Every bridge is already built.")
        text = explain(chart, step)
        chart.build(step.lane, step.count)
        return Hint(text, _listed(chart.bridges), [list(cell) for cell in islands_concerned(step)])


def _chart(board: Board, progress: Json) -> Chart:
    return Chart(islands_of(board.clues["grid"]), _read_bridges(board, progress))


def _listed(bridges: Mapping[Lane, int]) -> Json:
    return [[*map(list, lane), count] for lane, count in sorted(bridges.items()) if count]


def _read_bridges(board: Board, sent: Json) -> dict[Lane, int]:
    grid = board.clues["grid"]
    lanes = lanes_among(list(islands_of(grid)))
    if not isinstance(sent, list) or len(sent) > len(lanes):
        raise TurnedDown(f"The bridges are a list of at most {len(lanes)} pairs of islands.")
    bridges = {}
    for entry in sent:
        if not isinstance(entry, list) or len(entry) != 3:
            raise TurnedDown("Each entry is two islands, and then how many bridges join them.")
        *ends, count = entry
        lane = lane_between(*(read_cell(end, len(grid)) for end in ends))
        between = f"{place(lane[0])} and {place(lane[1])}"
        if lane not in lanes:
            raise TurnedDown(f"No bridge can join {between}: they are not neighbouring islands.")
        if lane in bridges:
            raise TurnedDown(f"The bridges between {between} are listed twice.")
        if type(count) is not int or not 1 <= count <= MOST_IN_A_LANE:
            raise TurnedDown("Two islands are joined by one bridge or by two.")
        bridges[lane] = count
    return bridges
