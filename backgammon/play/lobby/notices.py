"""Tells people of a challenge, and its challenger that it has been accepted."""

import datetime as dt
from dataclasses import replace

from django.db.models import Q

from backgammon.play.lobby import queries
from backgammon.play.lobby.obstacles import why_closed
from backgammon.play.models import Challenge, Contest
from backgammon.play.notices import at_the_board, lists_of_games
from backgammon.play.queries import unfinished
from groups.access.actors import Actor
from groups.notices.kinds import Kind, Message, Occasion
from groups.notices.queueing import EVERYBODY, tell
from groups.ui.wording import isolated

# A live game's first deadline is not its end, but it will not wait for long.
LIVE_NEWS_FOR = dt.timedelta(minutes=30)


def tell_of_challenge(challenge: Challenge, by: Actor) -> None:
    kind, who = OPEN_CHALLENGE, EVERYBODY & Q(player__isnull=False)
    if challenge.recipient:
        kind, who = CHALLENGE, Q(player=challenge.recipient)
    tell(challenge.group, kind, challenge.public_id, who, until=challenge.lapses_at, by=by)


def tell_of_acceptance(challenge: Challenge, contest: Contest, by: Actor) -> None:
    until = contest.started_at + LIVE_NEWS_FOR if contest.is_live else contest.deadline
    who, detail = Q(player=challenge.sender), challenge.public_id
    tell(contest.group, ACCEPTED, contest.public_id, who, until=until, by=by, detail=detail)


def _terms(row: Challenge | Contest) -> str:
    return f"{row.terms.title}, {row.terms.clock.label.lower()}."


def _word_challenge(occasion: Occasion) -> Message | None:
    challenge = queries.challenges().filter(public_id=occasion.subject).first()
    if (
        not challenge
        or why_closed(challenge, occasion.now)
        or not challenge.is_for(occasion.player)
    ):
        return None
    group, name, path = occasion.group, isolated(challenge.sender), challenge.get_absolute_url()
    last = challenge.rematch_of
    if last and (side := last.side_of(occasion.player)) is not None:
        title = f"{name} wants a rematch"
        return replace(at_the_board(last, side, title, _terms(challenge), occasion.now), path=path)
    title = f"{name} challenges {'you' if challenge.recipient else 'anyone'} at backgammon"
    return Message(title, _terms(challenge), path, lists_of_games(group))


def _word_acceptance(occasion: Occasion) -> Message | None:
    contest = unfinished().filter(public_id=occasion.subject).first()
    # The challenger is side 1, and knows all about it once they have moved.
    if not contest or contest.side_of(occasion.player) != 1 or contest.last_moves[1]:
        return None
    title = f"{isolated(contest.names[0])} accepted your challenge"
    waiting_room = occasion.group.url("backgammon_challenge_page", occasion.detail)
    return at_the_board(contest, 1, title, _terms(contest), occasion.now, waiting_room)


CHALLENGE = Kind("challenge", "A challenge to you", _word_challenge)
OPEN_CHALLENGE = Kind("open-challenge", "A challenge to anyone", _word_challenge)
ACCEPTED = Kind("accepted", "Your challenge is accepted", _word_acceptance)
