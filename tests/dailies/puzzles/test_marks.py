from itertools import product

import pytest

from dailies.puzzles.marks import mark


@pytest.mark.parametrize(
    ("guess", "answer", "marks"),
    [("geese", "those", "---gg"), ("speed", "abide", "--y-y"), ("llama", "hello", "yy---")],
)
def test_worked_examples(guess, answer, marks):
    assert mark(guess, answer) == marks


def test_each_letter_is_coloured_as_often_as_both_rows_hold_it_and_yellows_come_first():
    rows = ["".join(row) for row in product("abc", repeat=4)]
    for guess, answer in product(rows, rows):
        marks = mark(guess, answer)
        assert [each == "g" for each in marks] == [guess[i] == answer[i] for i in range(4)]
        for letter in "abc":
            own = "".join(marks[i] for i in range(4) if guess[i] == letter)
            assert len(own.replace("-", "")) == min(guess.count(letter), answer.count(letter))
            assert "-y" not in own.replace("g", "")
