"""A match: games played one after another until a side has enough points."""

from dataclasses import dataclass, replace

from backgammon.engine.actions import Action
from backgammon.engine.errors import Illegal
from backgammon.engine.game import Game
from backgammon.engine.state import Ending, Outcome
from scoring.matches import Score, running_score


@dataclass(frozen=True, slots=True)
class Match:
    length: int
    with_cube: bool = True
    games: tuple[Game, ...] = ()

    def __post_init__(self) -> None:
        if self.length < 1:
            raise Illegal("A match is played to 1 point or more.")

    @property
    def score(self) -> Score:
        """After the games that are over."""
        wins = [(outcome.winner, outcome.result, outcome.cube) for outcome in self._outcomes]
        return running_score(Score(self.length), wins)[-1]

    @property
    def winner(self) -> int | None:
        """Whoever reached the match's length, or whose opponent ran out of time."""
        for outcome in self._outcomes:
            if outcome.ending is Ending.TIMED_OUT:
                return outcome.winner
        return self.score.winner

    @property
    def game_in_play(self) -> Game | None:
        return self.games[-1] if self.games and not self.games[-1].state.outcome else None

    def with_next_game(self, seed: str) -> "Match":
        self._check_not_over()
        if self.game_in_play:
            raise Illegal("Finish this game before starting the next.")
        game = Game.replay(seed, score=self.score, with_cube=self.with_cube)
        return replace(self, games=(*self.games, game))

    def after(self, action: Action) -> "Match":
        """The match once `action` is taken in its game. Raises `Illegal` if it may not be."""
        self._check_not_over()
        if not (game := self.game_in_play):
            raise Illegal("The next game has not started.")
        return replace(self, games=(*self.games[:-1], game.after(action)))

    @property
    def _outcomes(self) -> list[Outcome]:
        return [game.state.outcome for game in self.games if game.state.outcome]

    def _check_not_over(self) -> None:
        if self.winner is not None:
            raise Illegal("This match is over.")
