from collections import Counter
from random import Random

import pytest

from dailies.puzzles import words
from dailies.puzzles.five_letters import FiveLetters, answers
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

PUZZLE = FiveLetters()
BOARD = Board({}, "those")


def after(*guesses):
    progress = PUZZLE.begin(BOARD)
    for guess in guesses:
        progress = PUZZLE.play(BOARD, progress, guess)
    return progress


def test_progress_holds_only_the_guesses_and_their_marks():
    assert after("GEESE") == {
        "guesses": [{"guess": "geese", "marks": "---gg"}],
        "revealed": [None] * 5,
    }


def test_the_word_wins():
    progress = after("shoot", "those")

    assert not PUZZLE.is_solved(BOARD, after("shoot"))
    assert PUZZLE.is_solved(BOARD, progress)
    assert PUZZLE.spent(progress) == 2
    assert PUZZLE.share(BOARD, progress) == ["🟨🟩🟩⬜🟨", "🟩🟩🟩🟩🟩"]
    assert PUZZLE.answer(BOARD) == "The word was THOSE."


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *((move, "needs five letters") for move in (None, 12345, [*"crane"], "cat", "crane\n")),
        *((move, "needs five letters") for move in ("cranes", "cr ne", "éclat", "\u212anife")),
        ("xxxxx", "XXXXX is not in the word list"),
        ("Crane", "already tried"),
    ],
)
def test_a_bad_guess_is_turned_down(move, reason):
    with pytest.raises(TurnedDown, match=reason):
        after("crane", move)


def test_easy_words_are_common_with_no_repeated_letter_and_hard_ones_repeat():
    assert {len({*word}) for word in answers(Difficulty.EASY)} == {5}
    assert {*answers(Difficulty.EASY)} < {*words.common_answers()}
    assert max(len({*word}) for word in answers(Difficulty.HARD)) == 4


@pytest.mark.parametrize("difficulty", Difficulty)
def test_no_word_is_dealt_again_until_the_rest_have_been(difficulty):
    rng, seen = Random(1), Counter(answers(difficulty)[20:])
    for _ in range(20):
        board = PUZZLE.deal(rng, difficulty, seen)
        assert board == Board({}, board.card, board.card)
        seen[board.card] += 1

    assert seen == Counter(answers(difficulty))
    assert PUZZLE.deal(rng, difficulty, seen).card in seen


def hints_from(progress):
    texts = []
    while True:
        try:
            hint = PUZZLE.hint(BOARD, progress)
        except TurnedDown as refusal:
            return texts, progress, str(refusal)
        texts.append(hint.text)
        progress = hint.progress


def test_hints_reveal_all_letters_but_one():
    _, progress, refusal = hints_from(after())

    assert progress == {"guesses": [], "revealed": ["t", "h", "o", "s", None]}
    assert "no more hints" in refusal


def test_hints_pass_over_greens_and_leave_the_guess_to_be_made():
    texts, progress, refusal = hints_from(after("shoot", "geese"))

    assert texts == ["The first letter is T."]
    assert "found every place" in refusal
    assert not PUZZLE.is_solved(BOARD, progress)
