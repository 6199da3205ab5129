"""Reading and working out sums, such as `9-2*3`."""

import re
from fractions import Fraction

from dailies.puzzles.puzzle import TurnedDown

SYMBOLS = "0123456789+-*/="

# Its sign, and each of its numbers with the operator before it.
Term = tuple[str, list[tuple[str, str]]]


def terms(sum_: str) -> list[Term]:
    """The first term is added, and the first number of each multiplies."""
    return [
        (sign, re.findall(r"([*/])([0-9]+)", f"*{factors}"))
        for sign, factors in re.findall(r"([+-])([^+-]+)", f"+{sum_}")
    ]


def work_out(sum_: str) -> Fraction:
    """Raises `ZeroDivisionError`."""
    total = Fraction(0)
    for sign, factors in terms(sum_):
        top, bottom = (1 if sign == "+" else -1), 1
        for operator, number in factors:
            if operator == "*":
                top *= int(number)
            else:
                bottom *= int(number)
        total += Fraction(top, bottom)
    return total


def check(equation: str) -> None:
    """Raises `TurnedDown` unless this is a true equation, written as the rules ask."""
    if not {*equation} <= {*SYMBOLS}:
        raise TurnedDown("Use only digits, + − × ÷ and =.")
    if equation.count("=") != 1:
        raise TurnedDown("An equation needs exactly one equals sign.")
    left, right = equation.split("=")
    if not right.isdigit():
        raise TurnedDown("Only a whole number can follow the equals sign.")
    if not left or left.isdigit():
        raise TurnedDown("The left side needs a +, −, × or ÷.")
    if not re.fullmatch(r"[0-9]+([-+*/][0-9]+)+", left):
        raise TurnedDown("Each +, −, × and ÷ needs a number on both sides.")
    try:
        value = work_out(left)
    except ZeroDivisionError:
        raise TurnedDown("You cannot divide by zero.") from None
    if value != int(right):
        made = str(value).replace("-", "−")
        raise TurnedDown(f"{printed(left)} makes {made}, not {int(right)}.")


def is_reordering(guess: str, answer: str) -> bool:
    """Whether two equations differ at most in the order of their terms and factors."""

    def in_order(equation: str) -> tuple[list[Term], str]:
        left, right = equation.split("=")
        return sorted((sign, sorted(factors)) for sign, factors in terms(left)), right

    return in_order(guess) == in_order(answer)


def printed(text: str) -> str:
    """With the signs that the tiles show."""
    return text.translate(str.maketrans("-*/", "−×÷"))
