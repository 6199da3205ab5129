"""Lattice: swap tiles until six crossing words are spelt."""

from random import Random

from dailies.puzzles.grids import place, read_cell
from dailies.puzzles.lattice import making
from dailies.puzzles.lattice.routes import shortest_route
from dailies.puzzles.lattice.rules import (
    ACROSS,
    DOWN,
    SIZE,
    colours,
    from_rows,
    swapped,
    to_rows,
    word,
)
from dailies.puzzles.marks import squares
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

GREENS = {Difficulty.EASY: (8, 9), Difficulty.MEDIUM: (6, 7), Difficulty.HARD: (5,)}

_EXAMPLE = ["crdue", "a.n.a", "recur", "a.t.t", "teelh"]
_EXAMPLE_SOLVED = ["crude", "a.n.a", "recur", "a.l.t", "teeth"]


def _progress(grid: list[str], solution: list[str], swaps: list[Json]) -> Json:
    marks = colours(from_rows(grid), from_rows(solution))
    return {"grid": grid, "marks": to_rows(marks), "swaps": swaps}


class Lattice(Puzzle):
    """A move is the two cells to swap."""

    slug = "lattice"
    name = "Lattice"
    label = "Latt"
    measure = Measure.SWAPS
    most = 15
    blurb = "Swap tiles to spell six words"
    how_to_play = (
        "Make three words across and three down. Drag one tile onto another, or tap both.",
        "Green with a tick is in the right place. Yellow with a ring belongs elsewhere in its "
        "word, or at a crossing in either word. A plain tile belongs in another word.",
        "You have 15 swaps, and 10 are enough.",
    )
    keys = "Arrows move, and Space or Enter picks a tile."
    example = Example(
        clues={"grid": _EXAMPLE},
        progress=_progress(_EXAMPLE, _EXAMPLE_SOLVED, []),
        caption="Swap D and U to spell CRUDE. Then swap the plain T and L for UNCLE and TEETH.",
    )
    picture = (
        '<rect width="48" height="48" fill="#17453a"/>'
        '<g fill="none" stroke-width="6.8" stroke-dasharray="6.8 1.2">'
        '<path d="M4.6 8h39M4.6 24h39M4.6 40h39M8 4.6v39M24 4.6v39M40 4.6v39" stroke="#58bd88"/>'
        '<path d="M12.6 8h7M28.6 24h7M4.6 32h7M20.6 40h7" stroke="#eab543"/>'
        '<path d="M20.6 16h7M36.6 16h7M12.6 24h7M28.6 40h7" stroke="#f3e7cb"/></g>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        tiles, solution = making.make(rng, rng.choice(GREENS[difficulty]))
        return Board({"grid": to_rows(tiles)}, to_rows(solution))

    def begin(self, board: Board) -> Json:
        return _progress(board.clues["grid"], board.solution, [])

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        if not isinstance(move, list) or len(move) != 2:
            raise TurnedDown("A swap needs two tiles.")
        first, second = (read_cell(cell, SIZE) for cell in move)
        tiles, solution = from_rows(progress["grid"]), from_rows(board.solution)
        if first == second or first not in tiles or second not in tiles:
            raise TurnedDown("A swap needs two tiles.")
        if tiles[first] == solution[first] or tiles[second] == solution[second]:
            raise TurnedDown("Green tiles stay where they are.")
        if tiles[first] == tiles[second]:
            raise TurnedDown("Those tiles have the same letter.")
        grid = to_rows(swapped(tiles, first, second))
        return _progress(grid, board.solution, [*progress["swaps"], move])

    def is_solved(self, board: Board, progress: Json) -> bool:
        return bool(progress["grid"] == board.solution)

    def hint(self, board: Board, progress: Json) -> Hint:
        tiles, solution = from_rows(progress["grid"]), from_rows(board.solution)
        route = shortest_route(tiles, solution)
        if not route:
            raise TurnedDown("Every tile is in its place.")
        to, source = route[0]
        leaving, coming = tiles[to].upper(), tiles[source].upper()
        gain = "Both turn" if tiles[to] == solution[source] else f"The {coming} turns"
        text = f"Swap the {leaving} in {place(to)} with the {coming} in {place(source)}."
        return Hint(f"{text} {gain} green.", progress, [[*to], [*source]])

    def spent(self, progress: Json) -> int:
        return len(progress["swaps"])

    def answer(self, board: Board) -> str:
        solution = from_rows(board.solution)
        across, down = (
            ", ".join(word(solution, line).upper() for line in lines) for lines in (ACROSS, DOWN)
        )
        return f"The words were {across} across, and {down} down."

    def share(self, board: Board, progress: Json) -> list[str]:
        return [squares(row) for row in progress["marks"]]
