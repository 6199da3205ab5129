"""Square grids: their cells, their marks, and checks on those that a page sends."""

from collections.abc import Iterator, Mapping, Sequence

from dailies.puzzles.puzzle import Json, TurnedDown

# A row and a column, from 0 at the top left.
Cell = tuple[int, int]


def cells(size: int) -> list[Cell]:
    return [(row, column) for row in range(size) for column in range(size)]


def neighbours(cell: Cell, size: int) -> Iterator[Cell]:
    """The cells that share a side with this one."""
    row, column = cell
    for down, across in ((-1, 0), (0, 1), (1, 0), (0, -1)):
        if 0 <= row + down < size and 0 <= column + across < size:
            yield row + down, column + across


def read_marks(grid: Sequence[str]) -> dict[Cell, str]:
    return {(row, column): grid[row][column] for row, column in cells(len(grid))}


def as_grid(marks: Mapping[Cell, str], size: int) -> list[str]:
    """A string for each row, with a full stop where a cell has no mark."""
    lines = range(size)
    return ["".join(marks.get((row, column), ".") for column in lines) for row in lines]


def place(cell: Cell) -> str:
    """As a player counts: row 1, column 3."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def read_cell(sent: Json, size: int) -> Cell:
    match sent:
        case [row, column] if all(type(each) is int and 0 <= each < size for each in sent):
            return row, column
    raise TurnedDown(f"A cell is a row and a column, each from 0 to {size - 1}.")


def read_grid(sent: Json, size: int, marks: str) -> list[str]:
    """A list of rows, each a string of `marks`."""
    if not isinstance(sent, list) or len(sent) != size:
        raise TurnedDown(f"The grid must have {size} rows.")
    if not all(isinstance(row, str) and len(row) == size and {*row} <= {*marks} for row in sent):
        raise TurnedDown(f"Each row must have {size} marks, each one of “{marks}”.")
    return sent
