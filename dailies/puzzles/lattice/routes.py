"""The fewest swaps that solve a lattice."""

from functools import cache

from dailies.puzzles.lattice.rules import CELLS, Swap, Tiles, swapped


def shortest_route(tiles: Tiles, solution: Tiles) -> list[Swap]:
    """Repeated letters give a choice of which tile goes where, so every choice is tried."""

    @cache
    def route_from(letters: tuple[str, ...]) -> list[Swap]:
        now = dict(zip(CELLS, letters, strict=True))
        routes = (
            [swap, *route_from(tuple(swapped(now, *swap).values()))]
            for swap in _worth_trying(now, solution)
        )
        return min(routes, key=len, default=[])

    return route_from(tuple(tiles[cell] for cell in CELLS))


def _worth_trying(tiles: Tiles, solution: Tiles) -> list[Swap]:
    """Swaps of which at least one starts a shortest route.

    A swap that puts both its tiles right is never bettered. Failing that, any one wrong cell can
    be put right first, and the only question is which copy of its letter to bring.
    """
    wrong = [cell for cell in CELLS if tiles[cell] != solution[cell]]
    fixes = [(to, source) for to in wrong for source in wrong if tiles[source] == solution[to]]
    for to, source in fixes:
        if tiles[to] == solution[source]:
            return [(to, source)]
    return [(to, source) for to, source in fixes if to == wrong[0]]
