"""Writes Traffic's stock of boards. It is seeded, and takes about eight minutes.

python -m dailies.puzzles.traffic.rebuild
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from dailies.puzzles.puzzle import Difficulty
from dailies.puzzles.traffic.jam import (
    AT_THE_EXIT,
    CELLS_OF,
    EXIT_ROW,
    LANE_OF,
    LANES,
    SIZE,
    Lane,
    Position,
    as_grid,
    moves_left,
    vehicles_in,
)
from dailies.puzzles.traffic.stock import FEWEST_MOVES, STOCK

SEED = 1
WANTED = {Difficulty.EASY: 400, Difficulty.MEDIUM: 1950, Difficulty.HARD: 200}
# Most of the time would otherwise go on a few roomy layouts.
MOST_POSITIONS = 700
# The changes tried without getting deeper, before a search is given up.
PATIENCE = 60
# A search that has come this deep goes on, in the hope of a hard board.
PROMISING = 17
# Any vehicle but car A. Cars are the likelier.
WEIGHTS = {
    vehicle: 5 if len(CELLS_OF[vehicle]) == 2 else 3
    for vehicle, lane in LANE_OF.items()
    if lane != LANES[EXIT_ROW]
}

# The lane and length of every vehicle, which no sliding changes.
Layout = tuple[tuple[Lane, int], ...]


def layout_of(position: Position) -> Layout:
    return tuple(sorted((LANE_OF[each], len(CELLS_OF[each])) for each in vehicles_in(position)))


def has_a_wall(position: Position) -> bool:
    """Whether vehicles fill a lane from end to end, so that none of them can ever move."""
    filled: Counter[Lane] = Counter()
    for lane, length in layout_of(position):
        filled[lane] += length
    return SIZE in filled.values()


def refilled(rng: Random, position: Position, vehicles: int) -> Position | None:
    """With a vehicle or two taken off, and others added until there are that many."""
    others = [each for each in vehicles_in(position) if each in WEIGHTS]
    rng.shuffle(others)
    taken_off = rng.choice((1, 1, 2))
    position -= sum(others[:taken_off])
    for _ in range(vehicles - 1 - len(others[taken_off:])):
        room = [each for each in WEIGHTS if not each & position]
        if not room:
            return None
        position += rng.choices(room, [WEIGHTS[each] for each in room])[0]
    return position


def search(rng: Random) -> Iterator[dict[Position, int]]:
    """Ever deeper layouts, each as its positions' fewest moves to the exit."""
    vehicles = rng.randint(11, 13)
    deepest, depth, tries = AT_THE_EXIT, 0, 0
    while tries < PATIENCE:
        tries += 1
        changed = refilled(rng, deepest, vehicles)
        if not changed or changed == deepest or has_a_wall(changed):
            continue
        left = moves_left(changed, MOST_POSITIONS)
        if left and max(left.values()) >= depth:
            deepest = max(left, key=lambda position: (left[position], position))
            if left[deepest] > depth:
                depth, tries = left[deepest], 0
                yield left


def boards(rng: Random) -> Iterator[tuple[Difficulty, Position]]:
    """No two have the same layout, and no search gives two of one difficulty."""
    wanted = Counter(WANTED)
    used: set[Layout] = set()
    while wanted.total():
        # Always stopping at the first that would do would leave out the top of the range.
        enough = rng.choice(FEWEST_MOVES[Difficulty.MEDIUM])
        best: dict[Difficulty, dict[Position, int]] = {}
        for left in search(rng):
            depth = max(left.values())
            best |= {grade: left for grade in +wanted if depth in FEWEST_MOVES[grade]}
            if depth >= enough and not (wanted[Difficulty.HARD] and depth >= PROMISING):
                break
        for difficulty, left in best.items():
            start = max(left, key=lambda position: (left[position], position))
            if layout_of(start) not in used:
                used.add(layout_of(start))
                wanted[difficulty] -= 1
                yield difficulty, start


def main() -> None:
    with STOCK.open("w", buffering=1) as stock:
        for difficulty, position in boards(Random(SEED)):  # noqa: S311
            stock.write(f"{difficulty} {'/'.join(as_grid(position))}\n")


if __name__ == "__main__":
    main()
