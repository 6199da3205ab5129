"""Asking for a hint. The computer's process then gives it: see `computer.py`."""

import datetime as dt

from backgammon.engine.plays import legal_plays
from backgammon.engine.state import Phase
from backgammon.inputs import MOST_HINTS
from backgammon.play.models import Contest
from backgammon.play.saving import COMPUTER_TOPIC, Overtaken, unchanged
from groups.errors import Refused
from groups.streams.nudges import nudge


def why_no_hint(contest: Contest, side: int) -> str | None:
    state = contest.state
    if not contest.with_hints:
        return "This game is played without hints."
    if contest.is_over or state.waiting_for != side:
        return "It is not your turn."
    if state.phase is Phase.PLAY:
        has_choice = len(legal_plays(state.position, state.dice)) > 1
    else:
        has_choice = state.doubled or (state.phase is Phase.ROLL and not state.why_not_double(side))
    return None if has_choice else "There is nothing to decide, so no hint is needed."


def ask_for_hint(contest: Contest, side: int, now: dt.datetime) -> None:
    """It counts once for each decision, however often it is asked for."""
    if reason := why_no_hint(contest, side):
        raise Refused(reason)
    if contest.is_hinted:
        return
    contest.hints[side] = min(contest.hints[side] + 1, MOST_HINTS)
    contest.hint = {"decision": contest.decision}
    if not unchanged(contest).update(hints=contest.hints, hint=contest.hint, computer_due_at=now):
        raise Overtaken
    nudge(contest.group, COMPUTER_TOPIC)
