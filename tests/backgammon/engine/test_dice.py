import shutil
import subprocess
from collections import Counter

import pytest

from backgammon.engine import dice
from backgammon.engine.dice import Throw, next_throw, opening_throw, seed_hash


def shell(command):
    return subprocess.check_output(command, shell=True, text=True).split()[0]


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
def test_the_dice_can_be_checked_with_standard_tools():
    assert shell("printf %s c0ffee | sha256sum") == seed_hash("c0ffee")
    for number in range(1, 6):
        faces = shell(f"printf %s c0ffee:{number} | sha256sum | tr -cd 1-6 | cut -c1-2")
        assert next_throw("c0ffee", number - 1) == Throw(number, tuple(map(int, faces)))


def test_all_36_rolls_are_as_likely():
    counts = Counter(next_throw("fair", number).dice for number in range(18_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert len(counts) == 36
    assert chi_squared < 66.6  # which chance passes once in a thousand


def test_a_tied_opening_is_thrown_again():
    openings = {seed: opening_throw(seed) for seed in map(str, range(60))}
    assert {1, 2} <= {throw.number for throw in openings.values()}
    for seed, throw in openings.items():
        ties = [len(set(next_throw(seed, after).dice)) == 1 for after in range(throw.number)]
        assert ties == [True] * (throw.number - 1) + [False]


def test_a_hash_without_two_faces_is_skipped(monkeypatch):
    monkeypatch.setattr(dice, "_sha256", {"seed:1": "0f3a", "seed:2": "a49b2"}.get)
    assert next_throw("seed", 0) == Throw(2, (4, 2))
