"""Who is at the board, what they are saying, and the checkers that they have moved so far.

None of it matters after a minute, so it is kept in the cache.
"""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Any

from django.core.cache import cache

from backgammon.engine.errors import Illegal
from backgammon.engine.plays import Moves, after_part
from backgammon.engine.state import Phase
from backgammon.play.models import Contest
from groups.errors import Refused
from groups.streams.nudges import nudge

PHRASES = {
    "hello": "Hello",
    "good-luck": "Good luck",
    "nice-roll": "Nice roll",
    "well-played": "Well played",
    "oops": "Oops",
    "thanks": "Thanks for the game",
}
# A page in view says that it is here every 15 seconds.
HERE_FOR = dt.timedelta(seconds=35)
SAID_FOR = dt.timedelta(minutes=1)
_NEVER = dt.datetime.min.replace(tzinfo=dt.UTC)


@dataclass(frozen=True)
class Presence:
    seen_at: dt.datetime = _NEVER
    phrase: str = ""
    said_at: dt.datetime = _NEVER
    shown: Moves = ()
    shown_in: int = 0  # the contest's version

    def is_here(self, now: dt.datetime) -> bool:
        return now - self.seen_at < HERE_FOR

    def is_saying(self, now: dt.datetime) -> bool:
        return now - self.said_at < SAID_FOR


def presence_of(contest: Contest, side: int) -> Presence:
    found: Presence = cache.get(_key(contest, side), Presence())
    return found


def arrive(contest: Contest, side: int, now: dt.datetime) -> None:
    if not _note(contest, side, seen_at=now).is_here(now):
        nudge(contest.group, contest.topic)


def go_away(contest: Contest, side: int) -> None:
    _note(contest, side, seen_at=_NEVER)
    nudge(contest.group, contest.topic)


def say(contest: Contest, side: int, phrase: str, now: dt.datetime) -> None:
    if phrase not in PHRASES:
        raise Refused(f"Table talk is one of the set phrases: {', '.join(PHRASES)}.")
    _note(contest, side, seen_at=now, phrase=phrase, said_at=now)
    nudge(contest.group, contest.topic)


def show(contest: Contest, side: int, moves: Moves, now: dt.datetime) -> None:
    state = contest.state
    if state.phase is not Phase.PLAY or state.turn != side or contest.is_over:
        raise Refused("You have no roll to play.")
    try:
        after_part(state.position, state.dice, moves)
    except Illegal as reason:
        raise Refused(str(reason)) from None
    _note(contest, side, seen_at=now, shown=moves, shown_in=contest.version)
    nudge(contest.group, contest.topic)


def _note(contest: Contest, side: int, **changes: Any) -> Presence:
    """Returns what it replaced."""
    before = presence_of(contest, side)
    cache.set(_key(contest, side), replace(before, **changes), 2 * SAID_FOR.total_seconds())
    return before


def _key(contest: Contest, side: int) -> str:
    return f"backgammon-presence:{contest.group_id}:{contest.public_id}:{side}"
