from itertools import product
from random import Random

import pytest

from dailies.puzzles.colour_code import ColourCode, compare
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

PUZZLE = ColourCode()
BOARD = Board({"pegs": 4, "colours": 5, "repeats": True}, [0, 1, 1, 0])


def after(*guesses):
    progress = PUZZLE.begin(BOARD)
    for guess in guesses:
        progress = PUZZLE.play(BOARD, progress, guess)
    return progress


def test_feedback_is_two_counts_and_nothing_else():
    assert after([0, 0, 1, 2]) == {
        "guesses": [{"guess": [0, 0, 1, 2], "exact": 2, "misplaced": 1}],
        "revealed": [None] * 4,
    }


def test_the_counts_agree_with_pairing_pegs_off_one_at_a_time():
    codes = list(product(range(3), repeat=4))
    for guess, code in product(codes, codes):
        wrong = [place for place in range(4) if guess[place] != code[place]]
        spare = [code[place] for place in wrong]
        for place in wrong:
            if guess[place] in spare:
                spare.remove(guess[place])
        counts = {"exact": 4 - len(wrong), "misplaced": len(wrong) - len(spare)}
        assert compare(guess, code) == counts


@pytest.mark.parametrize(
    ("difficulty", "colours", "repeats"),
    [(Difficulty.EASY, 5, False), (Difficulty.MEDIUM, 6, False), (Difficulty.HARD, 6, True)],
)
def test_codes_fit_their_clues(difficulty, colours, repeats):
    boards = [PUZZLE.make(Random(seed), difficulty) for seed in range(100)]

    assert all(each.clues == {"pegs": 4, "colours": colours, "repeats": repeats} for each in boards)
    assert {peg for each in boards for peg in each.solution} == set(range(colours))
    assert any(len(set(each.solution)) < 4 for each in boards) == repeats


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *((move, "needs 4 pegs") for move in (None, "0123", {}, [0] * 3, [0] * 5, [0, None, 1, 2])),
        *(([0, 1, 2, peg], "one of the 5 colours") for peg in (5, -1, True, 1.0, "1", [1])),
        ([2, 2, 2, 2], "already tried"),
    ],
)
def test_a_bad_guess_is_turned_down(move, reason):
    with pytest.raises(TurnedDown, match=reason):
        after([2, 2, 2, 2], move)


def test_the_code_wins_and_the_share_text_shows_only_counts():
    progress = after([0, 0, 1, 2], [0, 1, 1, 0])

    assert not PUZZLE.is_solved(BOARD, after([0, 0, 1, 2]))
    assert PUZZLE.is_solved(BOARD, progress)
    assert PUZZLE.spent(progress) == 2
    assert PUZZLE.share(BOARD, progress) == ["🟢🟢🟡⚪", "🟢🟢🟢🟢"]
    assert PUZZLE.answer(BOARD) == "The code was red, yellow, yellow, red."


def test_hints_reveal_all_pegs_but_one():
    progress = after()
    for text in ("first peg is red", "second peg is yellow", "third peg is yellow"):
        hint = PUZZLE.hint(BOARD, progress)
        assert hint.text == f"The {text}."
        progress = hint.progress

    assert progress == {"guesses": [], "revealed": [0, 1, 1, None]}
    with pytest.raises(TurnedDown, match="no more hints"):
        PUZZLE.hint(BOARD, progress)
