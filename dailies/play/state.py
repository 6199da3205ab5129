"""All that the browser is told of an attempt. Nothing else sends it a board."""

import datetime as dt
from typing import Any

from dailies.catalogue import Mode, Outcome
from dailies.models import Rules
from dailies.play.models import Attempt
from groups.models import Group
from scoring.days import window

MILLISECOND = dt.timedelta(milliseconds=1)


def position(attempt: Attempt) -> dict[str, Any]:
    """What the puzzle's module draws: the `Position` in contract.js."""
    return {
        "clues": attempt.board.clues,
        "progress": attempt.progress,
        "lights": attempt.hint["lights"] if attempt.hint and not attempt.is_over else None,
        "solution": attempt.board.solution if attempt.is_over else None,
        "isSolved": attempt.outcome == Outcome.SOLVED,
        "most": attempt.most,
    }


def state(attempt: Attempt, now: dt.datetime) -> dict[str, Any]:
    """The position, and what the shell needs round it."""
    is_racing = attempt.mode == Mode.DAILY and not attempt.is_over
    return {
        "position": position(attempt),
        "version": attempt.version,
        "start": attempt.puzzle.begin(attempt.board.board),
        "spent": attempt.puzzle.spent(attempt.progress),
        "hints": attempt.hints,
        "hint": attempt.hint["text"] if attempt.hint else "",
        "milliseconds": attempt.time_taken(now) // MILLISECOND,
        "isPaused": attempt.paused_at is not None and not attempt.is_over,
        "isOver": attempt.is_over,
        "isDaily": attempt.board.date is not None,
        "closesIn": closes_in(attempt.group, attempt.date, now) if is_racing else None,
        "topic": attempt.topic,
        "page": attempt.get_absolute_url(),
        "moves": attempt.group.url("attempt_moves", attempt.public_id),
    }


def closes_in(group: Group, date: dt.date, now: dt.datetime) -> int:
    """Milliseconds until a daily closes."""
    return (window(date, group.zone, Rules.objects.get().grace).closes - now) // MILLISECOND
