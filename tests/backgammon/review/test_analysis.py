from dataclasses import replace

import pytest

from backgammon.engine.notation import written
from backgammon.engine.position import Position
from backgammon.engine.state import State
from backgammon.review import commentary, turns
from backgammon.review.analysis import judge
from backgammon.review.verdicts import Mark, mark_for
from scoring.matches import Score
from tests.backgammon.computer.marks import needs_bgsage

# Whoever is on roll is off in two rolls, and the other side needs four.
WINNING = State(turn=0, position=Position.of({1: 4}, {1: 8}))


def judged(*entries, start=None):
    """The turns and their verdicts, from the opening or from the middle of a game."""
    state, made = start or State(), []
    for number, (side, text) in enumerate(entries, 10 if start else 1):
        made.append(turns._turn(number, side, text, state))
        state = made[-1].after
    return list(zip(made, judge(made), strict=True))


@pytest.mark.parametrize(
    ("cost", "mark"),
    [(0.029, None), (0.03, Mark.DOUBTFUL), (0.06, Mark.ERROR), (0.12, Mark.BLUNDER)],
)
def test_the_thresholds(cost, mark):
    assert mark_for(cost) == mark


@needs_bgsage
def test_the_best_opening_costs_nothing_and_a_bad_one_is_shown_it():
    [(_, best)], [(turn, bad)] = judged((0, "31: 8/5 6/5")), judged((0, "31: 6/2"))
    assert (best.costs, best.best, best.mark) == ([0], [], None)
    assert (bad.mark, written(turn.before.position, bad.best_moves)) == (Mark.BLUNDER, "8/5 6/5")
    assert bad.wins < 0.5 < bad.best_wins == best.wins
    assert best.luck == bad.luck == pytest.approx(0.2, abs=0.05)
    assert commentary.remarks(turn, bad)[0].startswith("A blunder: 8/5 6/5 was better by 0.")


@needs_bgsage
def test_a_part_played_turn_is_not_judged_and_the_next_is():
    (_, part), (_, following) = judged((0, "31: 8/5"), (1, "61: 13/7 8/7"))
    assert (part.costs, "not a legal play" in part.unjudged) == ([], True)
    assert following.play_cost is not None


@needs_bgsage
def test_a_hopeless_take_is_a_blunder_and_a_drop_is_right():
    (_, double), (turn, take) = judged((0, "Doubles => 2"), (1, "Takes"), start=WINNING)
    _, (_, drop) = judged((0, "Doubles => 2"), (1, "Drops"), start=WINNING)
    assert (double.costs, drop.costs, take.mark) == ([0], [0], Mark.BLUNDER)
    assert take.wins < 0.1 < 0.9 < double.wins
    assert "dropping was better" in commentary.remarks(turn, take)[0]


@needs_bgsage
def test_a_missed_double_is_marked_unless_the_cube_is_out_of_play():
    last_roll = State(turn=0, position=Position.of({5: 1, 1: 1}, {1: 2}))
    crawford = replace(last_roll, score=Score(5, (0, 4), crawford=True))
    [(turn, missed)] = judged((0, "65: 5/0 1/0"), start=last_roll)
    # 23 rolls in 36 win, so doubling would have gained 10/36.
    assert missed.cube_cost == pytest.approx(10 / 36, abs=0.03)
    assert (missed.play_cost, missed.wins) == (None, 1)
    assert "A blunder: doubling was better" in commentary.remarks(turn, missed)[0]
    for state in (crawford, replace(last_roll, with_cube=False)):
        assert judged((0, "65: 5/0 1/0"), start=state)[0][1].costs == []


@needs_bgsage
def test_luck_is_the_roll_against_the_average_one():
    last_roll = State(with_cube=False, turn=0, position=Position.of({5: 1, 1: 1}, {1: 2}))
    [(_, won)] = judged((0, "65: 5/0 1/0"), start=last_roll)
    [(_, lost)] = judged((0, "21: 5/3 1/0"), start=last_roll)
    assert (won.luck, lost.luck) == pytest.approx((1 - 10 / 36, -1 - 10 / 36), abs=0.03)


@needs_bgsage
def test_a_roll_that_cannot_be_played_has_luck_and_no_decision():
    closed_out = Position.of({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))
    [(_, verdict)] = judged((0, "65:"), start=State(turn=0, position=closed_out))
    assert (verdict.costs, verdict.luck, verdict.unjudged) == ([], 0, "")
