"""Reads what the board's page sends, and hands it to whatever deals with it."""

import datetime as dt
from typing import Any

from django.http import HttpRequest

from backgammon.engine.plays import Move
from backgammon.engine.position import BAR, OFF
from backgammon.play import adjourning, hints, presence
from backgammon.play.models import Contest
from backgammon.play.moves import MOVES, Request, make_move, own_side
from backgammon.play.saving import Overtaken
from groups.access.actors import Actor
from groups.errors import Refused
from groups.json_input import parse_json
from scoring.backgammon import Result

LARGEST_REQUEST = 2000  # bytes
# These leave the version alone.
ASIDES = ("hint", "show", "say", "adjourn", "stay-live", "here", "away")


def read_request(http: HttpRequest) -> Request:
    body = http.read(LARGEST_REQUEST + 1)
    if len(body) > LARGEST_REQUEST:
        raise Refused(f"A move can be up to {LARGEST_REQUEST:,} bytes.")
    try:
        return _request(parse_json(body))
    except (KeyError, TypeError, ValueError):
        raise Refused(
            f"A move is JSON with a version and an action: {', '.join(MOVES + ASIDES)}. "
            "A play has moves, each with a start and a die, and a resignation has a result."
        ) from None


def _request(json: Any) -> Request:
    version, action = json["version"], json["action"]
    if not isinstance(version, int) or action not in MOVES + ASIDES:
        raise ValueError(json)
    moves = tuple(map(_move, json.get("moves", ())))
    result = Result(json["result"]) if action == "resign" else Result.SINGLE
    return Request(version, action, moves, result, str(json.get("phrase", "")))


def _move(json: Any) -> Move:
    match json:
        case {"start": int(start), "die": int(die)} if OFF < start <= BAR:
            return Move(int(start), int(die))
    raise ValueError(json)


def carry_out(contest: Contest, request: Request, *, now: dt.datetime, by: Actor) -> Contest:
    """The contest afterwards."""
    if request.action in MOVES:
        return make_move(contest, request, now=now, by=by)
    side = own_side(contest, by)
    if request.action in ("hint", "show") and request.version != contest.version:
        raise Overtaken
    match request.action:
        case "hint":
            hints.ask_for_hint(contest, side, now)
        case "show":
            presence.show(contest, side, request.moves, now)
        case "say":
            presence.say(contest, side, request.phrase, now)
        case "here":
            presence.arrive(contest, side, now)
        case "away":
            presence.go_away(contest, side)
        case "adjourn":
            adjourning.adjourn(contest, side, now)
        case "stay-live":
            adjourning.stay_live(contest)
    return contest
