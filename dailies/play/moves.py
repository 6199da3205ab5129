"""The referee: checks each move, and saves the result when one ends the attempt."""

import datetime as dt
import json
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from django.core.exceptions import PermissionDenied

from dailies.catalogue import LARGEST_FIGURE, MOST_HINTS, PUZZLES, Mode, Outcome
from dailies.inputs import ResultInput
from dailies.play.models import PAUSABLE, Attempt
from dailies.puzzles.puzzle import Json, TurnedDown
from dailies.rulebook import Rulebook
from dailies.services.results import record_played
from dailies.wording import amount
from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.models import Role
from groups.streams.nudges import nudge
from groups.writes.writing import writing
from scoring.days import window

# Just for fun has no limit that a person would meet, but its progress must not grow for ever.
LONGEST_GAME = 1000

_CHANGING = (
    *("progress", "hints", "hint", "version", "last_move", "mode", "outcome"),
    *("started_at", "moved_at", "paused_at", "finished_at"),
)


class Action(StrEnum):
    PLAY = "play"
    HINT = "hint"
    GIVE_UP = "give-up"
    PAUSE = "pause"
    RESUME = "resume"


@dataclass(frozen=True)
class Move:
    # The attempt's version that it was made from.
    version: int
    action: Action
    # The puzzle's own move or, for a hint, the `hint_cost` that the player was told.
    play: Json = None

    @property
    def digest(self) -> str:
        return sha256(json.dumps([self.version, self.action, self.play]).encode()).hexdigest()


def hint_cost(rulebook: Rulebook, slug: str, mode: str) -> str:
    """In words, such as 30 seconds. Empty if hints are free."""
    puzzle = rulebook.puzzle(slug) or PUZZLES[slug]
    is_free = mode == Mode.JUST_FOR_FUN or not puzzle.hint_cost
    return "" if is_free else amount(puzzle.measure, puzzle.hint_cost)


def check_own(attempt: Attempt, by: Actor) -> None:
    if attempt.player.current != by.player:
        raise PermissionDenied("This puzzle is somebody else's.")


def make_move(attempt: Attempt, move: Move, *, now: dt.datetime, by: Actor) -> None:
    """Leaves `attempt` as it then stands, even when it raises `Conflict` for a stale move.

    A repeat of the last move changes nothing. An illegal move raises `Refused`, and costs nothing.
    """
    check_own(attempt, by)
    if move.version == attempt.version and not attempt.is_over:
        try:
            _apply(attempt, move, now)
        except TurnedDown as reason:
            raise Refused(str(reason)) from None
        attempt.version, attempt.last_move, attempt.moved_at = move.version + 1, move.digest, now
        if _finish(attempt, now, by) if attempt.outcome else _store(attempt):
            nudge(attempt.group, attempt.topic, attempt.version)
            return
        attempt.refresh_from_db(fields=[*_CHANGING, "result"])
    if attempt.last_move != move.digest:
        raise Conflict("This puzzle was carried on somewhere else. Here is how it stands.")


def _apply(attempt: Attempt, move: Move, now: dt.datetime) -> None:
    match move.action:
        case Action.GIVE_UP:
            attempt.outcome = Outcome.GAVE_UP
        case Action.PAUSE if attempt.mode in PAUSABLE:
            attempt.paused_at = attempt.paused_at or now
        case Action.PAUSE:
            raise TurnedDown("Only Practice and For You can be paused.")
        case Action.RESUME:
            attempt.started_at += now - (attempt.paused_at or now)
            attempt.paused_at = None
        case _ if attempt.paused_at:
            raise TurnedDown("The puzzle is paused.")
        case Action.HINT:
            _take_hint(attempt, told=move.play)
            _judge(attempt)
        case Action.PLAY:
            _play(attempt, move.play)
            _judge(attempt)


def _play(attempt: Attempt, play: Json) -> None:
    if attempt.puzzle.spent(attempt.progress) >= LONGEST_GAME:
        raise TurnedDown(f"A board takes up to {LONGEST_GAME:,} {attempt.puzzle.measure}.")
    progress = attempt.puzzle.play(attempt.board.board, attempt.progress, play)
    attempt.progress, attempt.hint = _as_stored(progress), None


def _take_hint(attempt: Attempt, told: Json) -> None:
    cost = hint_cost(Rulebook(attempt.group), attempt.slug, attempt.mode)
    if told not in (None, cost):
        raise TurnedDown(f"A hint now adds {cost or 'nothing'}. Reload the page to take one.")
    hint = attempt.puzzle.hint(attempt.board.board, attempt.progress)
    progress, shown = _as_stored([hint.progress, {"text": hint.text, "lights": hint.lights}])
    if (progress, shown) != (attempt.progress, attempt.hint):  # the same again is free
        attempt.hints = min(attempt.hints + 1, MOST_HINTS)
    attempt.progress, attempt.hint = progress, shown


def _as_stored(value: Json) -> Json:
    """With lists for tuples, so that it compares equal to what the database gives back."""
    return json.loads(json.dumps(value))


def _judge(attempt: Attempt) -> None:
    if attempt.puzzle.is_solved(attempt.board.board, attempt.progress):
        attempt.outcome = Outcome.SOLVED
    elif attempt.most and attempt.puzzle.spent(attempt.progress) >= attempt.most:
        attempt.outcome = Outcome.FAILED


def _store(attempt: Attempt) -> bool:
    """False if another move got there first."""
    before = Attempt.objects.filter(pk=attempt.pk, version=attempt.version - 1)
    return bool(before.update(**{name: getattr(attempt, name) for name in _CHANGING}))


def _finish(attempt: Attempt, now: dt.datetime, by: Actor) -> bool:
    """Stores the last move and its result together."""
    group = attempt.group
    with writing(group, by, Role.MEMBER) as write:
        attempt.finished_at = now
        is_late = now not in window(attempt.date, group.zone, Rulebook(group).rules.grace)
        if attempt.mode == Mode.DAILY and is_late:
            # For good, whatever grace is allowed later: the others' guesses are now open.
            attempt.mode = Mode.CATCH_UP
        if not _store(attempt):
            return False
        write.own(attempt.player)  # it may have just been merged
        attempt.result = record_played(
            write, attempt.player.current, attempt.slug, attempt.date, _result(attempt, now), now
        )
        attempt.save(update_fields=["result"])
        return True


def _result(attempt: Attempt, now: dt.datetime) -> ResultInput:
    figure = None
    if attempt.outcome == Outcome.SOLVED:
        seconds = min(int(attempt.time_taken(now).total_seconds()), LARGEST_FIGURE)
        figure = max(1, seconds if attempt.is_timed else attempt.puzzle.spent(attempt.progress))
    return ResultInput(Outcome(attempt.outcome), figure, attempt.hints, Mode(attempt.mode))
