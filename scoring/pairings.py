"""Who plays whom in a round robin or a knockout. Entrants are numbered from 0, best seed first."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Pairing(NamedTuple):
    round: int  # from 1
    first: int
    second: int


def round_robin_rounds(size: int, *, twice: bool = False) -> int:
    """An odd number takes one round more, since somebody sits out each."""
    return (size - 1 + size % 2) * (1 + twice)


def round_robin(size: int, *, twice: bool = False, late: int = 0) -> list[Pairing]:
    """Everybody against everybody, in order of round. The top two seeds meet in the last.

    `late` more entrants are fitted into those rounds, and move nobody else's pairings.
    """
    rounds = _circle(size)
    for newcomer in range(size, size + late):
        _fit_in(newcomer, rounds)
    if twice:
        rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
    return [Pairing(number, *pair) for number, pairs in enumerate(rounds, 1) for pair in pairs]


def _circle(size: int) -> list[list[tuple[int, int]]]:
    """The circle method: the top seed stays put, and the rest move round one seat each time."""
    seats = [*range(size + size % 2)]
    rounds = []
    for _ in range(round_robin_rounds(size)):
        facing = zip(seats[: len(seats) // 2], reversed(seats), strict=False)
        # Whoever faces the spare seat sits out.
        rounds.append([(min(pair), max(pair)) for pair in facing if size not in pair])
        seats.insert(1, seats.pop())
    return rounds


def _fit_in(newcomer: int, rounds: list[list[tuple[int, int]]]) -> None:
    """Give them one opponent in each round in turn: whoever has least to do in it."""
    waiting = [*range(newcomer)]
    for turn in range(newcomer):
        pairs = rounds[turn % len(rounds)]
        busy = Counter(entrant for pair in pairs for entrant in pair)
        opponent = min(waiting, key=busy.__getitem__)
        waiting.remove(opponent)
        pairs.append((opponent, newcomer))


def knockout_rounds(size: int) -> int:
    return (size - 1).bit_length()


def bracket(size: int) -> list[tuple[int, int | None]]:
    """A knockout's first round, from the top of the page. None is a bye.

    The winners of neighbouring pairs meet. If the better seed always wins, each round has the best
    against the worst who is left, so byes go to the best and the top two meet only in the final.
    """
    lines = [0]
    while len(lines) < size:
        lines = [each for seed in lines for each in (seed, 2 * len(lines) - 1 - seed)]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [(better, worse if worse < size else None) for better, worse in pairs]


def drawn_order(key: str, ids: Iterable[str]) -> list[str]:
    """A random draw that anybody can repeat: the ids by the SHA-256 of "KEY:ID"."""
    return sorted(ids, key=lambda each: hashlib.sha256(f"{key}:{each}".encode()).digest())
