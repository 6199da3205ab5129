"""Whether a fixture's match has already been offered or begun on the site."""

import datetime as dt

from backgammon.competitions.models import Fixture
from backgammon.play.lobby.queries import Agenda
from backgammon.play.models import Challenge, Contest
from groups.models import Player


def arranged(fixture: Fixture, agenda: Agenda) -> Contest | Challenge | None:
    """The match in play, or else the open challenge. `agenda` is either player's."""
    pair = set(fixture.players)
    for game in agenda.games:
        if game.contest.length == fixture.length and set(game.contest.players) == pair:
            return game.contest
    for challenge in (*agenda.received, *agenda.sent):
        if challenge.length == fixture.length and {challenge.sender, challenge.recipient} == pair:
            return challenge
    return None


def way_in(fixture: Fixture, player: Player, now: dt.datetime) -> tuple[str, str] | None:
    """The label and address of the button that takes the place of a second challenge."""
    found = arranged(fixture, Agenda.of(player, now))
    if found is None:
        return None
    if isinstance(found, Contest):
        label = "Go to the board"
    else:
        label = "See your challenge" if found.sender == player else "Answer the challenge"
    return label, found.get_absolute_url()
