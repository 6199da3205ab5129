"""Games set up part of the way through, and games played at random."""

from random import Random

from backgammon.engine.actions import Double, Drop, Play, Roll, Take
from backgammon.engine.dice import Throw
from backgammon.engine.game import Game
from backgammon.engine.plays import legal_plays
from backgammon.engine.position import OPENING, Position
from backgammon.engine.state import State


def on_roll(mine=None, theirs=None, dice=None, *, turn=0, **state):
    position = Position.of(mine, theirs) if mine else OPENING
    throw = Throw(1, dice) if dice else None
    return Game("seed", State(turn=turn, position=position, throw=throw, **state))


def any_action(state, rng):
    side = state.waiting_for
    if side is None:
        return Roll(0)
    if state.doubled:
        return rng.choice([Take, Take, Drop])(side)
    if state.throw:
        return Play(side, rng.choice([*legal_plays(state.position, state.dice).values()]))
    return Double(side) if not state.why_not_double(side) and rng.random() < 0.03 else Roll(side)


def at_random(seed, steps=10_000, **rules):
    game, rng = Game.replay(seed, **rules), Random(seed)
    while not game.state.outcome and len(game.steps) < steps:
        game = game.after(any_action(game.state, rng))
    return game
