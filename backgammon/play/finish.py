"""What the card at the end of a game shows."""

from typing import Any

from backgammon.models import Game
from backgammon.play import wording
from backgammon.play.models import Contest
from backgammon.scorecards import match_card, scorecards


def finish_of(contest: Contest, me: int | None) -> dict[str, Any]:
    game = card = None
    if contest.state.outcome:
        saved = Game.objects.select_related("winner", "loser", "match")
        [(game, card)] = scorecards(saved.filter(public_id=contest.results[-1]))
    outcome = contest.state.outcome
    side = outcome.winner if outcome and contest.winner is None else contest.winner
    return {
        "is_won": side is not None,
        "winner": None if side is None else contest.players[side],
        "contest": contest,
        "is_playing": me is not None,
        "is_against_the_clock": me is not None and contest.is_live and not contest.is_over,
        "headline": wording.headline(contest, me),
        "how": wording.how_it_ended(contest, me),
        "game": game,
        "card": card,
        "match_card": match_card(contest.match) if contest.match and contest.is_over else None,
    }
