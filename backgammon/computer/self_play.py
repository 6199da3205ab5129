"""Two levels of the computer playing each other. The same seed gives the same games."""

import hashlib
from random import Random

from backgammon.computer.decisions import decide
from backgammon.engine.actions import Action, Roll
from backgammon.engine.game import Game
from backgammon.engine.match import Match
from backgammon.engine.state import State
from scoring.backgammon import Level

Levels = tuple[Level, Level]


def play_games(levels: Levels, count: int, seed: str) -> list[Game]:
    rng = _misjudgements(seed)
    games = []
    for number in range(1, count + 1):
        game = Game.replay(_derived(seed, f"game {number}"))
        while not game.state.outcome:
            game = game.after(_next_action(game.state, levels, rng))
        games.append(game)
    return games


def play_match(levels: Levels, length: int, seed: str) -> Match:
    rng = _misjudgements(seed)
    match = Match(length)
    while match.winner is None:
        match = match.with_next_game(_derived(seed, f"game {len(match.games) + 1}"))
        while game := match.game_in_play:
            match = match.after(_next_action(game.state, levels, rng))
    return match


def _next_action(state: State, levels: Levels, rng: Random) -> Action:
    side = state.waiting_for
    return Roll(0) if side is None else decide(state, levels[side], rng)


def _misjudgements(seed: str) -> Random:
    return Random(_derived(seed, "misjudgements"))  # noqa: S311


def _derived(seed: str, use: str) -> str:
    """A seed for one use, which tells nothing of those for the others."""
    return hashlib.sha256(f"{use} of {seed}".encode(errors="surrogateescape")).hexdigest()
