"""Splits a crowd between tables: which games, how many at each, and who sits where."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

FEWEST_AT_A_TABLE = 2

# A table's players, as positions in the list of those coming.
Table = list[int]
# What is wrong with seating these people at the table with this number.
Cost = Callable[[int, Table], Fraction | int]


def choose_tables(
    people: int, boxes: Sequence[tuple[int, int]], *, keep_first: bool = False
) -> dict[int, int]:
    """How many play each box used, by its position. Empty if no split seats everybody.

    `boxes` are (least, most) players, best first. The split has the fewest tables, two or more,
    and then the best boxes. With `keep_first`, using the first box matters more than either.
    """
    seats = [range(max(least, FEWEST_AT_A_TABLE), min(most, people) + 1) for least, most in boxes]
    # Bit n of fills[count][start] is set if `count` of the boxes from `start` on can seat just n.
    fills = [[1] * (len(seats) + 1)]
    splits = []
    for count in range(1, min(len(seats), people // FEWEST_AT_A_TABLE) + 1):
        row = [0] * (len(seats) + 1)
        for box in reversed(range(len(seats))):
            row[box] = row[box + 1] | _plus(fills[-1][box + 1], seats[box])
        fills.append(row)
        if count > 1 and row[0] >> people & 1:
            splits.append(_best_boxes(people, seats, fills))
            if not keep_first or splits[-1][0] == 0:
                return _even_sizes(people, seats, splits[-1])
    return _even_sizes(people, seats, splits[0]) if splits else {}


def _plus(totals: int, sizes: range) -> int:
    """The totals, as bits, that one more table of any of these sizes leads to."""
    reached = 0
    for size in sizes:
        reached |= totals << size
    return reached


def _best_boxes(people: int, seats: Sequence[range], fills: Sequence[Sequence[int]]) -> list[int]:
    """Take each box in turn if the later ones can still seat the rest."""
    chosen: list[int] = []
    least = most = 0
    for box, sizes in enumerate(seats):
        left = len(fills) - 2 - len(chosen)
        if left < 0 or not sizes:
            continue
        seated = range(least + sizes[0], most + sizes[-1] + 1)
        if _plus(fills[left][box + 1], seated) >> people & 1:
            chosen.append(box)
            least, most = seated[0], seated[-1]
    return chosen


def _even_sizes(people: int, seats: Sequence[range], chosen: Sequence[int]) -> dict[int, int]:
    sizes = {box: seats[box][0] for box in chosen}
    for _ in range(people - sum(sizes.values())):
        with_room = (box for box in chosen if sizes[box] + 1 in seats[box])
        sizes[min(with_room, key=sizes.__getitem__)] += 1
    return sizes


def seat_by_rating(
    ratings: Sequence[int], sizes: Sequence[int], brought_by: Mapping[int, int] | None = None
) -> list[Table]:
    """Tables whose mean ratings are so close that no swap of two people brings them closer.

    `brought_by` gives each guest's player. Sitting with them comes first.
    """
    overall = Fraction(sum(ratings), len(ratings))
    strongest_first = sorted(range(len(ratings)), key=lambda person: -ratings[person])

    def cost(_: int, table: Table) -> Fraction:
        return (Fraction(sum(ratings[person] for person in table), len(table)) - overall) ** 2

    tables = _improve(_deal(strongest_first, sizes), cost)
    return _reunite(tables, brought_by, cost, worst=(max(ratings) - min(ratings)) ** 2)


def seat_by_votes(
    wanted: Sequence[Collection[int]],
    sizes: Sequence[int],
    brought_by: Mapping[int, int] | None = None,
) -> list[Table]:
    """Tables at which no swap gives more people their wish. `wanted` is the tables each likes."""

    def cost(number: int, table: Table) -> int:
        return sum(number not in wanted[person] for person in table)

    tables = _improve(_deal(range(len(wanted)), sizes), cost)
    return _reunite(tables, brought_by, cost, worst=len(wanted))


def _reunite(
    tables: list[Table], brought_by: Mapping[int, int] | None, cost: Cost, *, worst: int
) -> list[Table]:
    """Swap guests to their players' tables, whatever it costs. No table costs over `worst`."""
    if not brought_by:
        return tables

    def with_guests(number: int, table: Table) -> Fraction | int:
        parted = sum(brought_by[guest] not in table for guest in table if guest in brought_by)
        return parted * (2 * worst + 1) + cost(number, table)

    return _improve(tables, with_guests)


def _deal(people: Sequence[int], sizes: Sequence[int]) -> list[Table]:
    """Deal like cards, but there and back, so that no table always has first pick."""
    if sum(sizes) != len(people):
        raise ValueError(f"The tables seat {sum(sizes)}, but there are {len(people)} people.")
    tables: list[Table] = [[] for _ in sizes]
    waiting = iter(people)
    for turn in range(max(sizes)):
        for table, size in list(zip(tables, sizes, strict=True))[:: -1 if turn % 2 else 1]:
            if turn < size:
                table.append(next(waiting))
    return tables


def _improve(tables: list[Table], cost: Cost) -> list[Table]:
    """Swap two people for as long as that lowers their tables' cost."""
    improved = True
    while improved:
        improved = False
        for (m, one), (n, other) in combinations(enumerate(tables), 2):
            best = cost(m, one) + cost(n, other)
            for i in range(len(one)):
                for j in range(len(other)):
                    one[i], other[j] = other[j], one[i]
                    if (swapped := cost(m, one) + cost(n, other)) < best:
                        best, improved = swapped, True
                    else:
                        one[i], other[j] = other[j], one[i]
    return [sorted(table) for table in tables]
