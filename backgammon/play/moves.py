"""The referee: checks a player's move against the version, the clock and the rules."""

import datetime as dt
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from django.core.exceptions import PermissionDenied

from backgammon.engine.actions import Action, Play, Resign
from backgammon.engine.errors import Illegal
from backgammon.engine.plays import Moves
from backgammon.play import advancing, clocks, downtime, queries
from backgammon.play.models import Contest
from backgammon.play.saving import Overtaken, changing
from backgammon.play.stored import PLAIN_ACTIONS
from backgammon.play.timeouts import run_out
from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.models import Role
from scoring.backgammon import Result

MOVES = (*PLAIN_ACTIONS, "play", "resign", "next")


@dataclass(frozen=True)
class Request:
    """What a page sends: the `Request` in contract.js."""

    version: int
    action: str
    moves: Moves = ()
    result: Result = Result.SINGLE
    phrase: str = ""

    @property
    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:16]


def own_side(contest: Contest, by: Actor) -> int:
    by.require(Role.MEMBER)
    side = contest.side_of(by.player)
    if side is None:
        raise PermissionDenied("You are not playing in this game.")
    return side


def make_move(contest: Contest, request: Request, *, now: dt.datetime, by: Actor) -> Contest:
    """The contest after the move. A repeat changes nothing, and a stale move raises `Conflict`.

    `contest` itself may be left half changed, so read it again after any exception.
    """
    side = own_side(contest, by)
    if request.version == contest.version and not contest.is_over:
        with suppress(Overtaken):
            return _move(contest, side, request, now, by)
        contest = queries.afresh(contest)
        if request.version == contest.version:  # only its deadline had changed
            return _move(contest, side, request, now, by)
    if contest.last_moves[side] != request.digest:
        raise Overtaken
    return contest


def _move(contest: Contest, side: int, request: Request, now: dt.datetime, by: Actor) -> Contest:
    if clocks.is_drawing_on_reserve(contest, now) and downtime.give_back(now):
        contest = queries.afresh(contest)
        if request.version != contest.version:
            raise Overtaken
    if clocks.has_run_out(contest, now):
        run_out(contest, now)
        raise Conflict("Time ran out before that arrived.")
    if contest.is_against_oneself and request.action != "leave":
        raise Refused(advancing.MERGED)
    with changing(contest, now, by):
        try:
            _apply(contest, side, request, now)
        except Illegal as reason:
            raise Refused(str(reason)) from None
        contest.last_moves[side] = request.digest
    return contest


def _apply(contest: Contest, side: int, request: Request, now: dt.datetime) -> None:
    if request.action == "next":
        advancing.start_next_game(contest, side, now)
    elif request.action == "leave":
        advancing.quit_contest(contest, side, now, timed_out=False)
    else:
        advancing.act(contest, _action(side, request), now)


def _action(side: int, request: Request) -> Action:
    if request.action == "play":
        return Play(side, request.moves)
    if request.action == "resign":
        return Resign(side, request.result)
    action: Action = PLAIN_ACTIONS[request.action](side)
    return action
