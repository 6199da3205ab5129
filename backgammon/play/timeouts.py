"""Calls time on a contest, whether or not anybody has it open."""

import datetime as dt

from django.db.models import Q

from backgammon.models import BACKGAMMON
from backgammon.play import advancing, downtime, queries
from backgammon.play.models import COMPUTER, Contest
from backgammon.play.saving import changing
from groups.access.actors import CLOCK


def call_time(now: dt.datetime) -> None:
    """A job. The computer is never out of time."""
    downtime.give_back(now)
    is_due = Q(ended_at=None, deadline__lt=now) & ~Q(second=None, waiting_for=COMPUTER)
    queries.for_each_contest(is_due, "call_time", lambda contest: run_out(contest, now))


def run_out(contest: Contest, now: dt.datetime) -> None:
    """Nobody loses for not making a move that the site would not have taken."""
    group = contest.group
    with changing(contest, now, CLOCK):
        if group.closed_at:
            advancing.call_off(contest, "The group was closed.", now)
        elif BACKGAMMON not in group.activities:
            advancing.call_off(contest, "Backgammon was switched off.", now)
        else:
            advancing.quit_contest(contest, contest.waiting_for, now, timed_out=True)
