import random

import pytest

from groups.replay.derived import Rewrite
from ladders.models import Outcome

FIELDS = ["number", "play", "units", "change", "rating_before"]


def rewrite_to(group, rows):
    """`rows` are by player."""
    wanted = {(player, *row[:3]): row[3:] for player, own in rows.items() for row in own}
    key, figures = ["player", *FIELDS[:3]], FIELDS[3:]
    return Rewrite.updating(group, Outcome.objects.all(), key, figures, wanted)


def stored():
    return sorted(Outcome.objects.values_list("player", *FIELDS))


def test_a_row_that_is_still_there_is_changed_in_place(group):
    ann, bo = [(1, 7, 30, 16, 1000), (2, 8, 10, -9, 1016)], [(1, 7, 10, -16, 1000)]
    rewrite_to(group, {1: ann, 2: bo, 3: bo}).apply()
    ids = set(Outcome.objects.filter(player=1).values_list("pk", flat=True))

    rewrite = rewrite_to(
        group, {1: [ann[0], (2, 8, 10, -8, 1016)], 2: [(1, 9, 10**12, 0, 5)], 4: bo}
    )
    assert str(rewrite) == "outcomes: 3 wrong, 2 missing"
    assert [figures for _, figures in rewrite.change] == [(-8, 1016)]
    rewrite.apply()

    assert set(Outcome.objects.filter(player=1).values_list("pk", flat=True)) == ids


@pytest.mark.parametrize("seed", range(3))
def test_whatever_was_stored_becomes_what_is_wanted(group, seed):
    dice = random.Random(seed)
    for _ in range(25):
        # Few values, so that rows repeat and columns often stay as they were.
        rows = {
            player: [
                (number, *dice.choices([1, 2], [9, 1], k=2), *dice.choices([0, 1], k=2))
                for number in range(1, dice.randint(2, 5))
            ]
            for player in dice.sample(range(1, 5), dice.randint(0, 4))
        }
        rewrite_to(group, rows).apply()
        assert stored() == sorted((player, *row) for player, own in rows.items() for row in own)
        assert not rewrite_to(group, rows)
        damaged = dict.fromkeys(["number", "play_id", "units", "change", "rating_before"], 1)
        Outcome.objects.create(group=group, player_id=dice.randint(1, 4), **damaged)
        assert rewrite_to(group, rows)
