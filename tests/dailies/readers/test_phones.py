import re
from itertools import count

import pytest

from dailies.readers.phones import mask, mask_all


@pytest.mark.parametrize("sender", ["+44 7700 900321", "+1 (202) 555\u20110321", "07700900321"])
def test_only_the_last_three_digits_are_left(sender):
    assert re.fullmatch("Phone …321 [A-Z]{2}", mask(sender))


def test_a_number_inside_a_name_is_masked_too():
    assert mask("Plumber 07700 900321") == f"Plumber {mask('07700900321')}"


@pytest.mark.parametrize("sender", ["~Ann", "Agent 007", "Bo 1984"])
def test_names_are_left_alone(sender):
    assert mask(sender) == sender


def test_numbers_that_end_alike_differ_and_spacing_does_not_matter():
    names = mask_all(["+44 7700 900321", "+447700900321", "+1 202 555 0321"])
    first, respaced, other = names.values()
    assert first == respaced != other


def test_two_numbers_with_one_mask_stay_two_players():
    first = "+44 7700 900321"
    duplicate = next(
        duplicate for n in count() if mask(duplicate := f"+1 {n:07}321") == mask(first)
    )
    assert mask_all([first, duplicate, first]) == {
        first: mask(first),
        duplicate: f"{mask(first)} 2",
    }
