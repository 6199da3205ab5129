"""Making a challenge, and answering one. Each is harmless twice."""

import datetime as dt
from dataclasses import asdict, replace

from django.core.exceptions import PermissionDenied

from backgammon.play.lobby import notices, queries
from backgammon.play.lobby.obstacles import why_closed, why_not_challenge
from backgammon.play.lobby.seats import check_room, holding, player_of
from backgammon.play.models import Answer, Challenge, Contest
from backgammon.play.models.challenges import LAPSES_AFTER, LIVE_LAPSES_AFTER
from backgammon.play.starting import LOBBY, start_contest
from backgammon.play.terms import Clock, Terms
from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.models import Group, Player
from groups.streams.nudges import nudge
from groups.streams.waiting import nudge_members, nudge_players

MOST_CHALLENGES = 10


class Closed(Conflict):
    """The challenge was answered first, or has lapsed or lost a player."""


def make_challenge(
    group: Group,
    opponent: Player | None,
    terms: Terms,
    *,
    now: dt.datetime,
    by: Actor,
    rematch_of: Contest | None = None,
) -> Challenge:
    """With no opponent it is open to the group. If just such a one is open, that is returned."""
    player = player_of(by)
    terms.check()
    if any(each and each.group_id != group.pk for each in (player, opponent)):
        raise PermissionDenied("That player belongs to another group.")
    if opponent == player:
        raise Refused("You cannot challenge yourself.", field="opponent")
    if opponent and (reason := why_not_challenge(opponent)):
        raise Refused(reason, field="opponent")
    with holding(player):
        sent = queries.sent_by(player, now)
        for each in sent:
            if (each.recipient, each.terms, each.rematch_of) == (opponent, terms, rematch_of):
                return each
        if len(sent) >= MOST_CHALLENGES:
            raise Refused(f"You have {len(sent)} challenges waiting. Withdraw one first.")
        check_room(player, is_asking=True)
        challenge = Challenge.objects.create(
            group=group,
            challenger=player,
            opponent=opponent,
            rematch_of=rematch_of,
            lapses_at=now + (LIVE_LAPSES_AFTER if terms.clock == Clock.LIVE else LAPSES_AFTER),
            **asdict(terms),
        )
        _tell(challenge)
        notices.tell_of_challenge(challenge, by)
    return challenge


def accept(
    challenge: Challenge, *, now: dt.datetime, by: Actor, without_hints: bool = False
) -> Contest:
    player = player_of(by)
    with holding(player, challenge.sender):
        challenge = queries.challenges().get(pk=challenge.pk)
        if challenge.contest and challenge.contest.players[0] == player:
            return challenge.contest
        _check_open(challenge, now)
        if not challenge.is_for(player):
            raise Refused("This challenge is for somebody else to accept.")
        check_room(player, is_asking=True)
        check_room(challenge.sender, is_asking=False)
        terms = replace(challenge.terms, with_hints=challenge.with_hints and not without_hints)
        contest = start_contest(challenge.group, player, challenge.sender, terms, now=now)
        _answer(challenge, Answer.ACCEPTED, contest)
        notices.tell_of_acceptance(challenge, contest, by)
        if contest.is_live:
            for other in (*queries.sent_by(player, now), *queries.sent_by(challenge.sender, now)):
                if other.is_live:
                    _answer(other, Answer.BUSY)
    return contest


def decline(challenge: Challenge, *, now: dt.datetime, by: Actor) -> None:
    if by.player is None or by.player != challenge.recipient:
        raise Refused("Only the player who was challenged can decline.")
    _close(challenge, Answer.DECLINED, now)


def withdraw(challenge: Challenge, *, now: dt.datetime, by: Actor) -> None:
    if by.player != challenge.sender:
        raise Refused("Only the challenger can withdraw a challenge.")
    _close(challenge, Answer.WITHDRAWN, now)


def _close(challenge: Challenge, answer: Answer, now: dt.datetime) -> None:
    with holding(challenge.sender):
        challenge = queries.challenges().get(pk=challenge.pk)
        if challenge.answer != answer:
            _check_open(challenge, now)
            _answer(challenge, answer)


def _check_open(challenge: Challenge, now: dt.datetime) -> None:
    if reason := why_closed(challenge, now):
        raise Closed(reason)


def _answer(challenge: Challenge, answer: Answer, contest: Contest | None = None) -> None:
    """Only while `holding` its sender."""
    challenge.answer, challenge.contest = answer, contest
    challenge.save(update_fields=["answer", "contest"])
    _tell(challenge)


def _tell(challenge: Challenge) -> None:
    nudge(challenge.group, LOBBY)
    if challenge.recipient:
        nudge_players(challenge.group, [challenge.recipient])
    else:
        nudge_members(challenge.group)
    if challenge.rematch_of:  # whose finish card shows the offer
        nudge(challenge.group, challenge.rematch_of.topic)
