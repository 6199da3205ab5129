"""Dice that follow from a seed, so that anybody can check them once it is shown.

Throw N is the first two digits from 1 to 6 in the SHA-256 of "SEED:N", written in hexadecimal:

    printf %s SEED:N | sha256sum | tr -cd 1-6 | cut -c1-2

Every hexadecimal digit is as likely as any other, so skipping the rest favours no face.
"""

import hashlib
from dataclasses import dataclass

Dice = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Throw:
    number: int  # from 1 in each game
    dice: Dice


def seed_hash(seed: str) -> str:
    """What is shown before the first roll, to prove that the seed is not changed later."""
    return _sha256(seed)


def next_throw(seed: str, after: int) -> Throw:
    """The throw that follows number `after`."""
    number = after + 1
    faces = [int(digit) for digit in _sha256(f"{seed}:{number}") if digit in "123456"]
    if len(faces) < 2:  # about three times in a million million
        return next_throw(seed, number)
    return Throw(number, (faces[0], faces[1]))


def opening_throw(seed: str) -> Throw:
    """A die for each side, in order, thrown again on a tie."""
    throw = next_throw(seed, 0)
    while throw.dice[0] == throw.dice[1]:
        throw = next_throw(seed, throw.number)
    return throw


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
