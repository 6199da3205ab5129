from decimal import Decimal
from fractions import Fraction

import pytest

from groups.ui.wording import points_in_words


@pytest.mark.parametrize(
    ("points", "places", "words"),
    [
        (0, 4, "0 points"),
        (Decimal("1.0000"), 4, "1 point"),
        (Decimal("1.125"), 4, "1.125 points"),
        (Fraction(301, 300), 2, "1 point"),
    ],
)
def test_points_are_plural_unless_the_figure_shown_is_1(points, places, words):
    assert points_in_words(points, places) == words
