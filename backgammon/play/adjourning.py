"""Agreeing to finish a live contest by post. The clock runs until both have."""

import datetime as dt

from backgammon.play import clocks
from backgammon.play.models import Contest
from backgammon.play.saving import Overtaken, unchanged
from backgammon.play.terms import AFTER_ADJOURNING
from groups.errors import Refused
from groups.streams.nudges import nudge
from groups.streams.waiting import nudge_players


def adjourn(contest: Contest, side: int, now: dt.datetime) -> None:
    """Offer to, or agree if the opponent has offered."""
    if contest.is_over or (contest.is_live and clocks.has_run_out(contest, now)):
        raise Refused("It is too late to adjourn.")
    if not contest.is_live or contest.adjourning == side:
        return None
    if contest.adjourning is None:
        return _change(contest, adjourning=side)
    deadline = now + clocks.allowance(AFTER_ADJOURNING, 0)
    return _change(
        contest, adjourning=None, clock=AFTER_ADJOURNING, turn_started_at=now, deadline=deadline
    )


def stay_live(contest: Contest) -> None:
    """Withdraw an offer, or decline one."""
    if contest.adjourning is not None:
        _change(contest, adjourning=None)


def _change(contest: Contest, **fields: object) -> None:
    if not unchanged(contest).filter(adjourning=contest.adjourning).update(**fields):
        raise Overtaken
    contest.refresh_from_db(fields=[*fields])
    nudge(contest.group, contest.topic)
    if not contest.is_live:
        nudge_players(contest.group, contest.players)
