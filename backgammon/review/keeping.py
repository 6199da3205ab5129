"""Keeps the moves of games that were played here."""

from backgammon import models
from backgammon.engine.actions import Play, Roll
from backgammon.engine.game import Game
from backgammon.review.models import GameRecord
from backgammon.review.turns import UNPLAYED
from backgammon.transcripts import Entry, entries_of


def keep_played(result: models.Game, game: Game, *, series: str, number: int) -> None:
    """Keep a game as it ends, and queue its review. `number` is its place in its `series`."""
    outcome = game.state.outcome
    if outcome is None:
        raise ValueError("the game is not over")
    record = GameRecord(
        group_id=result.group_id,
        game=result,
        series=series,
        number=number,
        winner_side=outcome.winner,
        with_cube=game.state.with_cube,
        ending=outcome.ending,
        seed=game.seed,
    )
    record.score = game.state.score
    record.entries = [*entries_of(game), *_unplayed_roll(game)]
    record.save()


def _unplayed_roll(game: Game) -> list[Entry]:
    """The roll that a game ended on. Without it, giving up would hide bad dice from the count."""
    rolls_and_plays = [action for action in game.actions if isinstance(action, Roll | Play)]
    if not rolls_and_plays or isinstance(rolls_and_plays[-1], Play):
        return []
    state = game.steps[-1].before
    return [(state.turn or 0, f"{max(state.dice)}{min(state.dice)}: {UNPLAYED}")]
