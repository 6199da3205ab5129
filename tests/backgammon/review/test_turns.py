import pytest

from backgammon.engine.actions import Abandon, Play, Roll
from backgammon.engine.game import Game
from backgammon.engine.state import Cube
from backgammon.review import turns
from backgammon.review.turns import Kind, follow
from scoring.matches import Score
from tests.backgammon.engine.games import at_random
from tests.backgammon.readers.matchfiles.test_reader import DATED
from tests.backgammon.review.factories import imported, kept

WON = ("Wins 1 point", "")


@pytest.mark.parametrize("seed", "abcde")
def test_a_played_game_is_followed_through_the_positions_that_it_had(group, seed):
    game = at_random(seed, score=Score(25, (3, 4)))
    followed = follow(kept(group, game))

    def facts(state):
        return state.turn, state.position, sorted(state.dice), state.cube, state.score

    assert [facts(turn.before) for turn in followed.turns if turn.kind is Kind.PLAY] == [
        facts(step.before) for step in game.steps if isinstance(step.action, Play)
    ]
    assert followed.turns[-1].after.seen_by(0) == game.state.seen_by(0)
    assert not followed.stopped


def test_a_game_that_is_left_keeps_the_roll_that_it_was_left_on(group):
    before_any = kept(group, Game.replay("a", [Abandon(0, timed_out=True)]))
    rolled = Game.replay("a", [Roll(0)])
    [turn] = follow(kept(group, rolled.after(Abandon(0)))).turns
    assert (before_any.turns, before_any.ending, before_any.winner_side) == ("", "timed-out", 1)
    assert (turn.kind, turn.side) == (Kind.UNPLAYED, rolled.state.turn)
    assert sorted(turn.before.dice) == sorted(rolled.state.dice)


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ("31: 9/6 6/5", "no checker on point 9"),
        ("31: 24/13", "further than the dice"),
        ("31: sideways", "is not a move"),
        ("Illegal play (1;0;1)", "does not say where"),
    ],
)
def test_a_game_is_followed_up_to_a_turn_that_is_impossible(group, turn, reason):
    record = imported(group, ("31: 8/5 6/5", turn), ("21: 13/10", ""), WON)
    followed = follow(record)
    assert (len(followed.turns), len(record.entries)) == (1, 3)
    assert f"Turn 2, “{turn}”" in followed.stopped
    assert reason in followed.stopped


@pytest.mark.parametrize(
    ("last", "is_stopped"), [(("65:", ""), False), (("65: ???", "21: 13/10"), True)]
)
def test_a_roll_with_no_moves_noted_is_the_last_that_is_followed(group, last, is_stopped):
    followed = follow(imported(group, ("", "31: 8/5 6/5"), last, WON))
    assert [turn.kind for turn in followed.turns] == [Kind.PLAY, Kind.UNPLAYED]
    assert bool(followed.stopped) == is_stopped


def test_a_game_from_another_position_is_not_shown_from_the_usual_one(group):
    head = DATED + '; [Variation "Nackgammon"]\n'
    followed = follow(imported(group, ("31: 8/5 6/5", ""), WON, head=head))
    assert followed.turns == []
    assert "usual position" in followed.stopped


def test_an_endless_game_is_cut_short(group, monkeypatch):
    monkeypatch.setattr(turns, "MOST_TURNS", 3)
    followed = follow(imported(group, *[("31:", "31:")] * 2, WON))
    assert (len(followed.turns), "first 3 turns" in followed.stopped) == (3, True)


def test_a_beaver_keeps_the_cube(group):
    rows = [("", "31: 8/5 6/5"), ("Doubles => 2", "Beavers => 4"), ("21: 13/10", "Wins 4 points")]
    assert follow(imported(group, *rows)).turns[-1].before.cube == Cube(4, owner=1)


def test_control_characters_in_a_turn_are_not_kept(group):
    record = imported(group, ("31: 8/5\x00 6/5\x1b", "Wins 1 point"))
    assert record.entries == [(0, "31: 8/5 6/5")]
