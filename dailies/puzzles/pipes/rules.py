"""Tiles, and the network that they make."""

from collections.abc import Iterable
from enum import IntEnum

from dailies.puzzles.grids import Cell, as_grid, read_marks

# Each cell's tile, which is the sum of the sides that it has an arm on.
Tiles = dict[Cell, int]


class Side(IntEnum):
    UP = 1
    RIGHT = 2
    DOWN = 4
    LEFT = 8


_STEPS = {Side.UP: (-1, 0), Side.RIGHT: (0, 1), Side.DOWN: (1, 0), Side.LEFT: (0, -1)}
OPPOSITE = {Side.UP: Side.DOWN, Side.RIGHT: Side.LEFT, Side.DOWN: Side.UP, Side.LEFT: Side.RIGHT}


def beside(cell: Cell, side: Side) -> Cell:
    down, across = _STEPS[side]
    return cell[0] + down, cell[1] + across


def arms(tile: int) -> list[Side]:
    return [side for side in Side if tile & side]


def positions(tile: int) -> list[int]:
    """Every way that a tile can lie. A straight has two."""
    return sorted({(tile << turns | tile >> (4 - turns)) & 0b1111 for turns in range(4)})


def is_dead_end(tile: int) -> bool:
    return tile.bit_count() == 1


def tiles_of(grid: list[str]) -> Tiles:
    return {cell: int(digit, 16) for cell, digit in read_marks(grid).items()}


def grid_of(tiles: Tiles, size: int) -> list[str]:
    return as_grid({cell: f"{tile:x}" for cell, tile in tiles.items()}, size)


def joins(tiles: Tiles) -> list[tuple[Cell, Cell]]:
    """The pairs of tiles that point at each other."""
    return [
        (cell, beside(cell, side))
        for cell, tile in tiles.items()
        for side in (Side.RIGHT, Side.DOWN)
        if tile & side and tiles.get(beside(cell, side), 0) & OPPOSITE[side]
    ]


class Networks:
    """Which cells are connected to which."""

    def __init__(self, all_cells: Iterable[Cell]) -> None:
        self.around = {cell: {cell} for cell in all_cells}

    def are_joined(self, one: Cell, other: Cell) -> bool:
        return other in self.around[one]

    def join(self, one: Cell, other: Cell) -> None:
        network = self.around[one] | self.around[other]
        self.around.update(dict.fromkeys(network, network))


def has_loop(tiles: Tiles) -> bool:
    networks = Networks(tiles)
    for one, other in joins(tiles):
        if networks.are_joined(one, other):
            return True
        networks.join(one, other)
    return False


def is_one_network(tiles: Tiles) -> bool:
    """With no loops and no open ends."""
    joined = len(joins(tiles))
    open_ends = sum(tile.bit_count() for tile in tiles.values()) - 2 * joined
    return not open_ends and joined == len(tiles) - 1 and not has_loop(tiles)
