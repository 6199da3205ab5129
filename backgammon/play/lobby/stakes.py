"""What playing would win or lose, at today's ratings."""

import datetime as dt
from dataclasses import dataclass

from backgammon import queries
from backgammon.inputs import GameInput, Side
from backgammon.play.terms import Terms
from backgammon.scorecards import MatchCard, Scorecard
from groups.models import Player
from scoring import elo, fibs
from scoring.backgammon import Result


@dataclass(frozen=True)
class Prospect:
    """One player winning."""

    winner: Player
    games: list[Scorecard]  # by a single, a gammon and a backgammon
    match: MatchCard | None


def prospects(one: Player, other: Player, terms: Terms, today: dt.date) -> list[Prospect]:
    """`one` winning, and then `other`, with the cube on 1 and no hint taken."""
    ratings = {player: _rating(player) for player in (one, other)}
    match_ratings = {player: _match_rating(player) for player in ratings if terms.length}
    hints = 0 if terms.with_hints else None

    def prospect(winner: Player, loser: Player) -> Prospect:
        sides = Side(winner.name, hints=hints), Side(loser.name, hints=hints)
        going_in = ratings[winner], ratings[loser]
        games = [Scorecard(GameInput(today, *sides, result), going_in) for result in Result]
        if not terms.length:
            return Prospect(winner, games, None)
        names = winner.name, loser.name
        match = MatchCard.of(names, match_ratings[winner], match_ratings[loser], terms.length)
        return Prospect(winner, games, match)

    return [prospect(one, other), prospect(other, one)]


def _rating(player: Player) -> elo.Rating:
    standing = queries.standing_of(player)
    return standing.elo if standing else elo.Rating()


def _match_rating(player: Player) -> fibs.MatchRating:
    own = queries.match_standing_of(player)
    return fibs.MatchRating(own.rating, own.experience) if own else fibs.MatchRating()
