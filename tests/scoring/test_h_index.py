import pytest

from scoring.h_index import h_index, plays_to_next


@pytest.mark.parametrize(
    ("counts", "index", "needed"),
    [
        ([], 0, 1),
        ([1], 1, 3),
        ([40], 1, 2),
        ([1, 1, 1], 1, 2),
        ([2, 2], 2, 5),
        ([2, 9, 3, 1], 2, 1),
        ([3, 3, 3, 3], 3, 4),
    ],
)
def test_the_index_and_the_plays_that_would_raise_it(counts, index, needed):
    assert (h_index(counts), plays_to_next(counts)) == (index, needed)
