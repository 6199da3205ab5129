"""How a table finished: who came above whom. Points, ratings and badges all start from this."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, permutations


@dataclass(frozen=True, eq=False)
class Finish:
    """Each tuple has an entry for each seat. Get one from `finish`, which shares equal ones."""

    sides: tuple[int, ...]
    places: tuple[int, ...]
    winner_only: bool

    @cached_property
    def side_places(self) -> tuple[int, ...]:
        """One place for each side, best first."""
        return tuple(sorted(dict(zip(self.sides, self.places, strict=True)).values()))

    @cached_property
    def decisive(self) -> bool:
        """False for co-op, and when everybody tied."""
        return len(set(self.places)) > 1

    @cached_property
    def beaten(self) -> tuple[int, ...]:
        """The people on sides placed below."""
        return tuple(sum(other > place for other in self.places) for place in self.places)

    @cached_property
    def won(self) -> tuple[bool, ...]:
        """A win is a first place with somebody below it."""
        return tuple(self.decisive and place == 1 for place in self.places)

    @cached_property
    def lost(self) -> tuple[bool, ...]:
        return tuple(place > 1 for place in self.places)

    @cached_property
    def spoon(self) -> int | None:
        """The seat that came last alone, with four or more sides."""
        last = max(self.places)
        alone = self.places.count(last) == 1 and len(self.side_places) >= 4
        return self.places.index(last) if alone else None

    @cached_property
    def above(self) -> tuple[tuple[int, int], ...]:
        """Each pair of seats in which the first finished above the second."""
        pairs = permutations(range(len(self.places)), 2)
        return tuple((a, b) for a, b in pairs if self.places[a] < self.places[b])

    @cached_property
    def level(self) -> tuple[tuple[int, int], ...]:
        """Each pair of opponents who tied."""
        pairs = combinations(range(len(self.places)), 2)
        places, sides = self.places, self.sides
        return tuple((a, b) for a, b in pairs if places[a] == places[b] and sides[a] != sides[b])


@lru_cache(maxsize=4096)
def finish(
    places: tuple[int, ...], sides: tuple[int, ...] | None = None, winner_only: bool = False
) -> Finish:
    """A `Finish`, cached as a history has few distinct ones. No `sides` means no teams."""
    return Finish(sides or tuple(range(len(places))), places, winner_only)
