from fractions import Fraction
from math import floor


def half_up(value: float | Fraction) -> int:
    """The nearest whole number, with a half going up. Python's `round` sends it to the even one."""
    return (floor(2 * value) + 1) // 2
