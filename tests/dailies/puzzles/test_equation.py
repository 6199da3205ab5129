import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from dailies.puzzles.equation import Equation, answers
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

PUZZLE = Equation()


def board_of(answer):
    return Board({"length": len(answer)}, answer)


def marks(guess, answer):
    board = board_of(answer)
    return PUZZLE.play(board, PUZZLE.begin(board), guess)["guesses"][0]["marks"]


def is_an_answer(equation):
    """By a running total, which is not how the puzzle works it out."""
    if not re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)", equation):
        return False
    left, right = equation.split("=")
    total = last = Fraction(0)
    for operator, digits in re.findall(r"(\D)(\d+)", f"+{left}"):
        number = Fraction(digits)
        if operator in "+-":
            total += last
        last = {"+": number, "-": -number, "*": last * number, "/": last / number}[operator]
    return total + last == int(right)


@pytest.mark.parametrize("guess", ["5/2*4=10", "1-9+10=2", "01+02=03", "0*1234=0", "8/4/2=01"])
def test_true_equations_are_taken(guess):
    assert len(marks(guess, "12+35=47")) == 8


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *((move, "fill all 8 tiles") for move in (None, 12345678, [*"12+35=47"], "1+2=3")),
        *((move, "only digits") for move in ("(1+2)=03", "1.5*2=03", "１2+35=47", "2^3+0=08")),
        *((move, "exactly one equals") for move in ("12+35+47", "1+1=2=02")),
        *((move, "whole number") for move in ("1+2=2+01", "1-20=-19", "12+3456=")),
        *((move, "left side needs") for move in ("123=0123", "=1234567")),
        *((move, "both sides") for move in ("-1+13=12", "2**3=008", "9+-2=007", "12+3+=15")),
        ("10/0+1=1", "divide by zero"),
        ("1+2*3=09", "1\\+2×3 makes 7, not 9"),
        ("10/4=002", "10÷4 makes 5/2, not 2"),
    ],
)
def test_a_bad_guess_is_turned_down(move, reason):
    with pytest.raises(TurnedDown, match=reason):
        marks(move, "12+35=47")


@pytest.mark.parametrize(
    ("guess", "answer", "expected"),
    [
        ("5+9-2=12", "9-2+5=12", "gggggggg"),
        ("6*8/4=12", "8/4*6=12", "gggggggg"),
        ("4*3+2=14", "2+3*4=14", "gggggggg"),
        ("15+32=47", "12+35=47", "gyggyggg"),
        ("2*2+4=08", "2+2+4=08", "g-gggggg"),
        ("9-5+2=06", "9-2+5=12", "ggygyg--"),
        ("1*6/1=06", "6/1/1=06", "y-yggggg"),
    ],
)
def test_only_a_reordering_is_all_green(guess, answer, expected):
    assert marks(guess, answer) == expected


def test_a_reordering_wins():
    board = board_of("7*8=56")
    progress = PUZZLE.play(board, PUZZLE.begin(board), "8*7=56")

    assert PUZZLE.is_solved(board, progress)
    assert PUZZLE.answer(board) == "The equation was 7×8=56."


@pytest.mark.parametrize(("length", "count"), [(6, 206), (8, 17_723)])
def test_the_lists_are_complete(length, count):
    listed = answers.listed(length)

    assert len(listed) == len({*listed}) == count
    assert all(len(each) == length and is_an_answer(each) for each in listed)


def test_the_short_list_is_what_rebuilding_writes():
    assert [*answers.every(6)] == answers.listed(6)


@pytest.mark.parametrize(("difficulty", "length"), [*zip(Difficulty, (6, 8, 10), strict=True)])
def test_boards_are_true_and_varied(difficulty, length):
    boards = [PUZZLE.make(Random(seed), difficulty) for seed in range(40)]

    assert all(each.clues == {"length": length} for each in boards)
    assert all(len(each.solution) == length and is_an_answer(each.solution) for each in boards)
    assert {*"".join(each.solution for each in boards)} == {*"0123456789+-*/="}


def test_no_answer_is_dealt_again_until_the_rest_have_been():
    rng, seen = Random(1), Counter()
    for _ in range(2 * 206):
        seen[PUZZLE.deal(rng, Difficulty.EASY, seen).card] += 1

    assert seen == Counter(answers.listed(6) * 2)


def test_a_long_answer_is_not_dealt_again():
    first = PUZZLE.make(Random(1), Difficulty.HARD)

    assert PUZZLE.deal(Random(1), Difficulty.HARD, Counter([first.card])) != first


def test_a_hint_names_one_tile():
    board = board_of("7*8=56")
    first = PUZZLE.hint(board, PUZZLE.begin(board))
    second = PUZZLE.hint(board, first.progress)

    assert (first.text, second.text) == ("The first tile is 7.", "The second tile is a times sign.")
    assert second.progress["revealed"] == ["7", "*", None, None, None, None]
