"""Works out which match fills which fixture, for all of a group's competitions at once.

A match that was chosen for a competition takes its fixture as soon as that has its two players,
whatever the dates. The rest are offered in order of play, each to the fixtures then open.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.competitions import Fixture, Moment, Outcome, Played, Terms, one_each
from scoring.pairings import bracket, round_robin

# The two players and the length, which a match and its fixture must share.
_Key = tuple[frozenset[int], int]


class Filled(NamedTuple):
    fixtures: dict[int, list[Fixture]]  # by competition, in order of round and number
    questions: dict[str, list[int]]  # each match that could fill two, with their competitions


def fill(competitions: Sequence[Terms], matches: Sequence[Played]) -> Filled:
    """`matches` are in order of play."""
    chosen = [(match, turn) for turn, match in enumerate(matches) if match.chosen_for is not None]
    sheets = [_Sheet(terms, chosen) for terms in competitions]
    questions = {}
    for turn, match in enumerate(matches):
        if match.chosen_for is not None or match.is_friendly:
            continue
        fitting = [(sheet, slot) for sheet in sheets if (slot := sheet.slot_for(match, turn))]
        # A competition that is back-dated takes no match from one that was there before it.
        known = [each for each in fitting if each[0].terms.drawn_at <= match.when.at]
        fitting = known or fitting
        if len(fitting) == 1:
            [(sheet, slot)] = fitting
            sheet.play(slot, match, turn)
        elif fitting:
            questions[match.id] = [sheet.terms.id for sheet, _ in fitting]
    return Filled({sheet.terms.id: list(sheet.finish()) for sheet in sheets}, questions)


@dataclass(eq=False)
class _Slot:
    """A fixture while it is being worked out. Its sides and its winner are seeds."""

    round: int
    number: int
    sides: list[int | None]
    # The turn of the latest match that put its players there, and then of its own.
    turn: int = -1
    outcome: Outcome = Outcome.OPEN
    winner: int | None = None
    match: Played | None = None

    @property
    def seeds(self) -> list[int]:
        return [side for side in self.sides if side is not None]


class _Sheet:
    """One competition's fixtures, as history is replayed."""

    def __init__(self, terms: Terms, chosen: Sequence[tuple[Played, int]]) -> None:
        self.terms = terms
        self.entries = dict(enumerate(terms.entries))
        if not terms.is_knockout:
            self.entries = one_each(terms.entries)
        self.players = {entry.player for entry in terms.entries}
        self.leaving = sorted((e.withdrew, seed) for seed, e in self.entries.items() if e.withdrew)
        self.gone: list[int] = []
        self.open: dict[_Key, list[_Slot]] = defaultdict(list)
        self.chosen: dict[_Key, list[tuple[Played, int]]] = defaultdict(list)
        for match, turn in chosen:
            if match.chosen_for == terms.id:
                self.chosen[match.pair, match.length].append((match, turn))
        slots = self._bracket() if terms.is_knockout else self._schedule()
        self.slots = {(slot.round, slot.number): slot for slot in slots}
        for slot in [slot for slot in self.slots.values() if slot.seeds]:
            if len(slot.seeds) == 2:
                self._begin(slot)
            else:
                self._decide(slot, slot.seeds[0], Outcome.BYE)

    def slot_for(self, match: Played, turn: int) -> _Slot | None:
        """The fixture that this match could fill by itself. Of a pair's two, it is the earlier."""
        if not self.open or match.when < self.terms.start or not match.pair <= self.players:
            return None
        self._withdraw(until=match.when)
        for slot in self.open.get((match.pair, match.length), ()):
            joined = (self.entries[seed].joined for seed in slot.seeds)
            if slot.turn < turn and all(when <= match.when for when in joined if when):
                return slot
        return None

    def play(self, slot: _Slot, match: Played, turn: int) -> None:
        slot.match, slot.turn = match, max(slot.turn, turn)
        [winner] = (seed for seed in slot.seeds if self.entries[seed].player == match.winner)
        self._decide(slot, winner, Outcome.WALKOVER if match.is_walkover else Outcome.PLAYED)

    def finish(self) -> Iterator[Fixture]:
        self._withdraw(until=None)
        results = self._legs_in_order() if self.terms.twice else {}
        for slot in self.slots.values():
            result = results.get(slot, slot)
            first, second, winner = (
                None if seed is None else self.entries[seed].player
                for seed in (*slot.sides, result.winner)
            )
            place = self.terms.id, slot.round, slot.number, self._length(slot)
            fixture = Fixture(*place, first, second, result.outcome, winner)
            if match := result.match:
                fixture = fixture._replace(
                    match=match.id, date=match.when.date, losers_points=match.losers_points
                )
            yield fixture

    def _bracket(self) -> Iterator[_Slot]:
        pairs = bracket(len(self.entries))
        for number, pair in enumerate(pairs, 1):
            yield _Slot(1, number, [*pair])
        for later in range(1, len(pairs).bit_length()):
            for number in range(len(pairs) >> later):
                yield _Slot(later + 1, number + 1, [None, None])

    def _schedule(self) -> Iterator[_Slot]:
        entries, numbers = self.terms.entries, Counter[int]()
        late = sum(entry.joined is not None for entry in entries)
        for round_, *pair in round_robin(len(entries) - late, twice=self.terms.twice, late=late):
            numbers[round_] += 1
            if all(seed in self.entries for seed in pair):
                yield _Slot(round_, numbers[round_], [*pair])

    def _length(self, slot: _Slot) -> int:
        return self.terms.lengths[min(slot.round, len(self.terms.lengths)) - 1]

    def _key(self, slot: _Slot) -> _Key:
        return frozenset(self.entries[seed].player for seed in slot.seeds), self._length(slot)

    def _begin(self, slot: _Slot) -> None:
        """Open a fixture whose players are known, unless it is settled already."""
        pair, _ = key = self._key(slot)
        self.open[key].append(slot)
        if self.chosen.get(key):
            self.play(slot, *self.chosen[key].pop(0))
        elif gone := [seed for seed in self.gone if seed in slot.seeds]:
            self._concede(slot, gone[0])
        elif len(pair) == 1:  # a merge has made one player of the two
            self._concede(slot, max(slot.seeds))

    def _withdraw(self, until: Moment | None) -> None:
        while self.leaving and (until is None or self.leaving[0][0] <= until):
            _, seed = self.leaving.pop(0)
            self.gone.append(seed)
            for slot in [s for slots in self.open.values() for s in slots if seed in s.seeds]:
                self._concede(slot, seed)

    def _concede(self, slot: _Slot, loser: int) -> None:
        [winner] = (seed for seed in slot.seeds if seed != loser)
        self._decide(slot, winner, Outcome.WITHDRAWAL)

    def _decide(self, slot: _Slot, winner: int, outcome: Outcome) -> None:
        slot.winner, slot.outcome = winner, outcome
        if outcome is not Outcome.BYE:
            key = self._key(slot)
            self.open[key].remove(slot)
            if not self.open[key]:
                del self.open[key]  # so that a finished competition is passed over at once
        following = self.slots.get((slot.round + 1, (slot.number + 1) // 2))
        if self.terms.is_knockout and following:
            following.sides[1 - slot.number % 2] = winner
            following.turn = max(following.turn, slot.turn)
            if len(following.seeds) == 2:
                self._begin(following)

    def _legs_in_order(self) -> dict[_Slot, _Slot]:
        """Whose result each fixture shows, since a chosen match may have jumped the queue."""
        legs = defaultdict(list)
        for slot in self.slots.values():
            if slot.match:
                legs[self._key(slot)].append(slot)
        return {
            slot: result
            for slots in legs.values()
            for slot, result in zip(slots, sorted(slots, key=lambda each: each.turn), strict=True)
        }
