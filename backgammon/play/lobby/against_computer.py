"""Starts a game or a match against the computer."""

import datetime as dt

from backgammon.play import queries
from backgammon.play.lobby.seats import check_room, holding, player_of
from backgammon.play.models import Contest
from backgammon.play.starting import start_contest
from backgammon.play.terms import Terms
from groups.access.actors import Actor
from groups.models import Group
from scoring.backgammon import Level


def play_computer(
    group: Group, level: Level, terms: Terms, *, now: dt.datetime, by: Actor
) -> Contest:
    """One on the same terms in which nobody has yet rolled is used again.

    So a double tap starts one. A form's token would also lead a page that was reached by Back to
    the game that it started before.
    """
    player = player_of(by)
    with holding(player):
        for contest in queries.unfinished_of(player):
            if (contest.level, contest.terms) == (level, terms) and not contest.events:
                return contest
        check_room(player, is_asking=True, against_computer=True)
        return start_contest(group, player, level, terms, now=now)
