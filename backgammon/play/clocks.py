"""Whose time is running in a contest, and when it runs out."""

import datetime as dt

from backgammon.play.models import Contest
from backgammon.play.terms import DAYS_A_TURN, DELAY, INTERVAL, Clock


def allowance(clock: Clock, reserve_seconds: float, *, is_interval: bool = False) -> dt.timedelta:
    """How long a turn may take."""
    if clock != Clock.LIVE:
        return dt.timedelta(days=DAYS_A_TURN[clock])
    return (INTERVAL if is_interval else DELAY) + dt.timedelta(seconds=reserve_seconds)


def is_drawing_on_reserve(contest: Contest, now: dt.datetime) -> bool:
    reserve = contest.reserve_seconds[contest.waiting_for] if contest.is_live else 0
    return (contest.deadline - now).total_seconds() < reserve


def has_run_out(contest: Contest, now: dt.datetime) -> bool:
    return now > contest.deadline and not (contest.is_over or contest.is_computers_turn)


def start_turn(contest: Contest, side: int, now: dt.datetime, *, is_interval: bool = False) -> None:
    """End the turn that is running, and start `side`'s."""
    reserves = contest.reserve_seconds
    if contest.is_live and is_drawing_on_reserve(contest, now):
        reserves[contest.waiting_for] = max(0, (contest.deadline - now).total_seconds())
    contest.waiting_for, contest.turn_started_at = side, now
    contest.deadline = now + allowance(contest.terms.clock, reserves[side], is_interval=is_interval)
