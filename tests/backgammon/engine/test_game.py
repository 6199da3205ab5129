from random import Random

import pytest

from backgammon.engine.actions import (
    Abandon,
    AcceptResignation,
    Double,
    Drop,
    Play,
    PlayOn,
    Resign,
    Roll,
    Take,
)
from backgammon.engine.dice import next_throw, opening_throw
from backgammon.engine.errors import Illegal
from backgammon.engine.game import Game
from backgammon.engine.match import Match
from backgammon.engine.plays import Move
from backgammon.engine.position import BAR
from backgammon.engine.state import Cube, Ending, Outcome, Phase
from scoring.backgammon import Result
from scoring.matches import Score
from tests.backgammon.engine.games import any_action, at_random, on_roll

SINGLE, GAMMON, BACKGAMMON = Result
DOUBLED = on_roll().after(Double(0))
RESIGNING = on_roll(dice=(3, 1)).after(Resign(0, GAMMON))
LOSERS = [
    ({6: 14}, SINGLE),
    ({BAR: 1, 6: 13}, SINGLE),
    ({18: 1, 6: 14}, GAMMON),
    ({19: 1, 6: 14}, BACKGAMMON),
    ({BAR: 1, 6: 14}, BACKGAMMON),
]


def test_the_higher_die_plays_the_opening_roll():
    states = {seed: Game.replay(seed, [Roll(1)]).state for seed in "abcdefgh"}
    assert {state.turn for state in states.values()} == {0, 1}
    for seed, state in states.items():
        assert (state.phase, state.throw) == (Phase.PLAY, opening_throw(seed))
        assert state.dice[state.turn] > state.dice[1 - state.turn]


@pytest.mark.parametrize("seed", "abcd")
def test_a_game_is_rebuilt_from_its_seed_and_actions(seed):
    game = at_random(seed, score=Score(7))
    assert game.state.outcome
    assert Game.replay(seed, game.actions, score=Score(7)) == game
    throws = [step.before.throw for step in game.steps if isinstance(step.action, Play)]
    assert throws[1:] == [next_throw(seed, throw.number) for throw in throws[:-1]]


def test_printing_a_game_does_not_show_its_seed():
    assert "secret" not in repr(at_random("secret", steps=4))


@pytest.mark.parametrize(("theirs", "result"), LOSERS)
def test_bearing_off_wins_what_stands(theirs, result):
    game = on_roll({1: 1}, theirs, (2, 1), turn=1, cube=Cube(2, 0)).after(Play(1, (Move(1, 2),)))
    assert game.state.outcome == Outcome(1, result, 2, Ending.BORNE_OFF)


@pytest.mark.parametrize(("theirs", "result"), LOSERS)
def test_abandoning_loses_what_stands_whoever_is_on_roll(theirs, result):
    for game in on_roll({1: 14}, theirs, turn=0), on_roll(theirs, {1: 14}, turn=1):
        assert game.after(Abandon(1)).state.outcome == Outcome(0, result, 1, Ending.ABANDONED)


@pytest.mark.parametrize("game", [Game.replay("seed"), on_roll(), DOUBLED, RESIGNING])
def test_abandoning_before_any_bearing_off_is_a_single(game):
    outcome = game.after(Abandon(1, timed_out=True)).state.outcome
    assert outcome == Outcome(0, SINGLE, 1, Ending.TIMED_OUT)


def test_a_take_gives_away_the_cube_and_the_doubler_rolls():
    state = DOUBLED.after(Take(1)).state
    assert (state.cube, state.phase, state.waiting_for) == (Cube(2, 1), Phase.ROLL, 0)


def test_a_drop_is_a_single_at_the_value_before():
    game = on_roll({1: 1}, {19: 15}, cube=Cube(4, 0)).after(Double(0)).after(Drop(1))
    assert game.state.outcome == Outcome(0, SINGLE, 4, Ending.DROPPED)


def test_the_trailer_may_double_after_the_crawford_game():
    assert on_roll(score=Score(5, (1, 4))).after(Double(0)).state.waiting_for == 1


def test_an_accepted_resignation_ends_the_game():
    outcome = RESIGNING.after(AcceptResignation(1)).state.outcome
    assert (outcome, outcome.points) == (Outcome(1, GAMMON, 1, Ending.RESIGNED), 2)


def test_a_refused_resignation_keeps_the_roll_and_can_be_raised_or_repeated_later():
    game = RESIGNING.after(PlayOn(1))
    assert (game.state.dice, game.state.waiting_for) == ((3, 1), 0)
    assert game.after(Resign(0, BACKGAMMON)).state.resignation is BACKGAMMON
    played = game.after(Play(0, (Move(8, 3), Move(6, 1))))
    assert played.after(Resign(1, SINGLE)).state.resignation is SINGLE


@pytest.mark.parametrize(
    ("game", "action", "reason"),
    [
        (Game.replay("seed"), Double(0), "starts with the opening roll"),
        (Game.replay("seed"), Roll(2), "Only the two players"),
        (on_roll(), Roll(1), "opponent's turn"),
        (on_roll(), Resign(1, SINGLE), "opponent's turn"),
        (on_roll(), Play(0, ()), "Roll the dice first"),
        (on_roll(), Take(1), "no double to answer"),
        (on_roll(), AcceptResignation(1), "Nobody has offered"),
        (on_roll(dice=(3, 1)), Roll(0), "already rolled"),
        (on_roll(dice=(3, 1)), Double(0), "already rolled"),
        (on_roll(dice=(3, 1)), Play(0, ()), "must play both"),
        (DOUBLED, Take(0), "opponent's turn"),
        (DOUBLED, Roll(1), "Take or drop first"),
        (DOUBLED.after(Take(1)), Double(0), "opponent owns the cube"),
        (DOUBLED.after(Drop(1)), Abandon(0), "game is over"),
        (RESIGNING, AcceptResignation(0), "opponent's turn"),
        (RESIGNING, Roll(1), "Accept, or play on"),
        (RESIGNING.after(PlayOn(1)), Resign(0, GAMMON), "only a bigger loss"),
        (on_roll(with_cube=False), Double(0), "without the doubling cube"),
        (on_roll(score=Score(5, (1, 4), crawford=True)), Double(0), "Crawford"),
        (on_roll(score=Score(5, (4, 1))), Double(0), "gains nothing"),
        (on_roll(score=Score(5, (3, 0)), cube=Cube(2, 0)), Double(0), "gains nothing"),
        (on_roll(score=Score(1)), Double(0), "gains nothing"),
        (on_roll(cube=Cube(4096, 0)), Double(0), "no higher than 4096"),
    ],
)
def test_an_illegal_action_says_why(game, action, reason):
    with pytest.raises(Illegal, match=reason):
        game.after(action)


def test_a_match_has_one_crawford_game_and_then_ends():
    match = Match(3)
    for loser in (1, 1, 0, 1):
        assert match.winner is None
        match = match.with_next_game("seed").after(Abandon(loser))
    assert [game.state.score.crawford for game in match.games] == [False, False, True, False]
    assert (match.winner, match.score.points) == (0, (3, 1))


def test_a_timeout_loses_the_match():
    match = Match(7).with_next_game("seed").after(Abandon(0, timed_out=True))
    assert (match.winner, match.score.points) == (1, (0, 1))
    with pytest.raises(Illegal, match="match is over"):
        match.with_next_game("seed")


def test_a_match_is_played_one_game_at_a_time():
    with pytest.raises(Illegal, match="has not started"):
        Match(3).after(Roll(0))
    with pytest.raises(Illegal, match="Finish this game"):
        Match(3).with_next_game("one").with_next_game("two")
    with pytest.raises(Illegal, match="1 point or more"):
        Match(0)


def test_a_match_without_the_cube_never_has_a_double():
    match, rng = Match(5, with_cube=False).with_next_game("seed"), Random(1)
    while game := match.game_in_play:
        assert game.state.why_not_double(0)
        match = match.after(any_action(game.state, rng))
    assert match.games[0].state.outcome.cube == 1
