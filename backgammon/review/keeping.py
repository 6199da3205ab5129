"""Keeps a played game's moves, and keeps any game's with the players who made them."""

from collections.abc import Sequence

from django.db.models import F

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


def keep_sides(corrected: Sequence[models.Game]) -> None:
    """Call before saving these. Where the winner and loser change places, the moves do not."""
    games = {game.pk: game for game in corrected}
    stored = GameRecord.objects.filter(game__in=games)
    swapped = [
        pk
        for pk, winner, loser in stored.values_list("game", "game__winner", "game__loser")
        if games[pk].winner_id == loser or games[pk].loser_id == winner
    ]
    GameRecord.objects.filter(game__in=swapped).update(winner_side=1 - F("winner_side"))


def _unplayed_roll(game: Game) -> list[Entry]:
    """The roll that a game ended on. Without it, giving up would hide bad dice from the count."""
    rolls_and_plays = [action for action in game.actions if isinstance(action, Roll | Play)]
    if not rolls_and_plays or isinstance(rolls_and_plays[-1], Play):
        return []
    state = game.steps[-1].before
    return [(state.turn or 0, f"{max(state.dice)}{min(state.dice)}: {UNPLAYED}")]
