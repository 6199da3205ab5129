from decimal import Decimal

import pytest

from scoring.plays import Entry, Scoring, place_seats, side_scores, tells_only_who_won
from scoring.rounding import half_up


def entries(**columns):
    rows = zip(*columns.values(), strict=True)
    return [Entry(**dict(zip(columns, row, strict=True))) for row in rows]


@pytest.mark.parametrize(
    ("scoring", "columns", "places"),
    [
        ("highest", {"score": [7, 9, 7, -1]}, [2, 1, 2, 4]),
        ("lowest", {"score": [7, 9, 7, -1]}, [2, 4, 2, 1]),
        ("places", {"place": [1, 1, 2]}, [1, 1, 3]),
        ("places", {"place": [Decimal("1.5"), Decimal("1.5"), 3]}, [1, 1, 3]),
        ("highest", {"score": [5, 5, 1], "place": [2, 1, 3]}, [2, 1, 3]),
        ("highest", {"score": [9, 5, 7], "winner": [False, True, False]}, [2, 1, 3]),
        ("places", {"place": [2, 1], "winner": [True, False]}, [2, 1]),
        ("lowest", {"score": [None, 5, None, 7]}, [3, 1, 3, 2]),
        ("places", {"place": [None, 1, None]}, [2, 1, 2]),
        ("winner-only", {"winner": [True, False, True, False]}, [1, 3, 1, 3]),
        ("winner-only", {"place": [1, 2, 3]}, [1, 2, 2]),
        ("winner-only", {"winner": [False, False]}, [None, None]),
        ("highest", {"score": [None, None]}, [None, None]),
        ("co-op-lost", {"score": [1, 2]}, [1, 1]),
        ("highest", {"score": [6, 6, 10], "team": ["a", "A", ""]}, [2, 2, 1]),
        ("highest", {"score": [6, 5, 10], "team": ["a", "a", ""]}, [1, 1, 2]),
        ("highest", {"score": [30, 30, 20, 15], "team": ["a", "a", "b", "b"]}, [1, 1, 2, 2]),
        ("highest", {"score": [30, 30, 35, None], "team": ["a", "a", "b", "b"]}, [2, 2, 1, 1]),
    ],
)
def test_places(scoring, columns, places):
    assert [each.place for each in place_seats(entries(**columns), Scoring(scoring))] == places


@pytest.mark.parametrize(
    ("columns", "only_the_winner"),
    [
        ({"place": [1, 2, 2, 2]}, True),
        ({"winner": [True, False, False]}, True),
        ({"place": [1, 2, 2, 2], "score": [9, 1, 1, 1]}, False),
        ({"place": [1, 2, 2, 4]}, False),
        ({"place": [1, 1, 3]}, False),
    ],
)
def test_telling_only_who_won(columns, only_the_winner):
    assert tells_only_who_won(entries(**columns)) is only_the_winner


def test_a_half_rounds_up():
    assert [half_up(each) for each in (0.5, 4.5, 2.49, 0.49999999999999994)] == [1, 5, 2, 0]


@pytest.mark.parametrize(
    ("sides", "summed", "scores"),
    [
        ([[30, 30], [20, 15]], False, [60, 35]),
        ([[30, 30], [20, 20]], False, [30, 20]),
        ([[30, 30], [50]], True, [60, 50]),
        ([[30, None], [None, None], [1, 2]], False, [30, None, 3]),
    ],
)
def test_if_any_teams_rows_differ_every_teams_are_summed(sides, summed, scores):
    assert side_scores(sides, summed=summed) == scores
