"""The computer's turns and hints. They are due until they are stored, so they survive a kill."""

import datetime as dt
from random import SystemRandom

from django.db.models import Q
from django.utils import timezone

from backgammon.computer.availability import why_no_computer
from backgammon.computer.decisions import decide
from backgammon.computer.hints import advise
from backgammon.engine.notation import written
from backgammon.play import advancing, queries
from backgammon.play.models import Contest
from backgammon.play.saving import changing, unchanged
from backgammon.play.stored import moves_as_json
from groups.access.actors import Actor
from groups.models import Role
from groups.streams.nudges import nudge
from scoring.backgammon import Level

THE_COMPUTER = Actor(Role.OWNER, via="The computer")


def answer_all(now: dt.datetime) -> None:
    """A job, for the computer's own process."""
    queries.for_each_contest(Q(computer_due_at__lte=now), "computer", _answer)


def _answer(contest: Contest) -> None:
    if why_no_computer():  # the site has moved to another machine, and the page says so
        return
    if contest.is_computers_turn:
        _take_turn(contest)
    else:
        _give_hint(contest)


def _take_turn(contest: Contest) -> None:
    now = timezone.now()
    with changing(contest, now, THE_COMPUTER):
        while contest.is_computers_turn:
            action = decide(contest.state, Level(contest.level), SystemRandom())
            advancing.act(contest, action, now)


def _give_hint(contest: Contest) -> None:
    advice, position = advise(contest.state), contest.state.position
    plays = [
        {
            "moves": moves_as_json(position, play.moves),
            "text": written(position, play.moves),
            "wins": play.wins,
            "cost": advice.plays[0].equity - play.equity,
        }
        for play in advice.plays
    ]
    hint = {"decision": contest.decision, "advice": {"text": advice.text, "plays": plays}}
    if unchanged(contest).update(hint=hint, computer_due_at=None):
        nudge(contest.group, contest.topic)
