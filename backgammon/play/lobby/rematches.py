"""Playing the same opponent again, on the same terms."""

import datetime as dt
from dataclasses import replace

from backgammon.play.lobby import challenges, queries
from backgammon.play.lobby.against_computer import play_computer
from backgammon.play.lobby.seats import holding, player_of
from backgammon.play.models import Challenge, Contest
from backgammon.play.terms import Terms
from groups.access.actors import Actor
from groups.errors import Refused
from scoring.backgammon import Level


def rematch(contest: Contest, *, now: dt.datetime, by: Actor) -> Contest | Challenge:
    """The new contest or, until the opponent agrees, the challenge."""
    player = player_of(by)
    side = contest.side_of(player)
    if side is None:
        raise Refused("Only its players can ask for a rematch.")
    if not contest.is_over:
        raise Refused("Finish this one before asking for a rematch.")
    if contest.level:
        return play_computer(contest.group, Level(contest.level), contest.terms, now=now, by=by)
    with holding(*contest.players):
        offer = queries.rematch_of(contest, now)
        if offer is None:
            opponent, terms = contest.players[1 - side], _first_agreed(contest)
            return challenges.make_challenge(
                contest.group, opponent, terms, now=now, by=by, rematch_of=contest
            )
        if offer.contest or offer.sender == player:
            return offer.contest or offer
        return challenges.accept(offer, now=now, by=by)


def _first_agreed(contest: Contest) -> Terms:
    """Adjourning changes a contest's clock, but not its challenge's."""
    challenge = Challenge.objects.filter(contest=contest).first()
    return replace(contest.terms, clock=challenge.terms.clock) if challenge else contest.terms
