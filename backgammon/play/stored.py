"""The engine's values as JSON, and back. Rows in the database hold this form."""

from dataclasses import asdict
from typing import Any

from backgammon.engine import actions
from backgammon.engine.actions import Action
from backgammon.engine.dice import Throw
from backgammon.engine.notation import with_hits
from backgammon.engine.plays import Move, Moves
from backgammon.engine.position import Position
from backgammon.engine.state import Cube, Ending, Outcome, Phase, State
from scoring.backgammon import Result
from scoring.matches import Score

Json = dict[str, Any]

# The actions that need nothing but a side, by their names in requests and events.
PLAIN_ACTIONS: dict[str, Any] = {
    "roll": actions.Roll,
    "double": actions.Double,
    "take": actions.Take,
    "drop": actions.Drop,
    "accept": actions.AcceptResignation,
    "play-on": actions.PlayOn,
    "leave": actions.Abandon,
}
_NAMES = {kind: name for name, kind in PLAIN_ACTIONS.items()}


def state_as_json(state: State) -> Json:
    return asdict(state)


def state_from(json: Json) -> State:
    score, position, throw, end = (json[key] for key in ("score", "position", "throw", "outcome"))
    return State(
        score=score and Score(score["length"], tuple(score["points"]), score["crawford"]),
        with_cube=json["with_cube"],
        turn=json["turn"],
        position=Position(tuple(position["mine"]), tuple(position["theirs"])),
        throw=throw and Throw(throw["number"], tuple(throw["dice"])),
        cube=Cube(**json["cube"]),
        doubled=json["doubled"],
        resignation=json["resignation"] and Result(json["resignation"]),
        turned_down=json["turned_down"] and Result(json["turned_down"]),
        outcome=end
        and Outcome(end["winner"], Result(end["result"]), end["cube"], Ending(end["ending"])),
    )


def move_as_json(move: Move, hits: bool) -> Json:
    return {"start": move.start, "end": move.end, "die": move.die, "hits": hits}


def moves_as_json(position: Position, moves: Moves) -> list[Json]:
    return [move_as_json(*each) for each in with_hits(position, moves)]


def moves_from(json: list[Json]) -> Moves:
    return tuple(Move(each["start"], each["die"]) for each in json)


def event_of(before: State, action: Action, after: State) -> Json:
    """An action, with what the page needs to act it out."""
    side = action.side
    match action:
        case actions.Roll() if before.phase is Phase.OPENING:
            return {"kind": "opening", "side": after.turn, "dice": after.dice}
        case actions.Roll():
            return {"kind": "roll", "side": side, "dice": after.dice}
        case actions.Play(moves=moves):
            made = moves_as_json(before.position, moves)
            return {"kind": "play", "side": side, "dice": before.dice, "moves": made}
        case actions.Resign(result=result):
            return {"kind": "resign", "side": side, "result": result}
        case actions.Abandon(timed_out=True):
            return {"kind": "time-out", "side": side}
    return {"kind": _NAMES[type(action)], "side": side}


def action_of(event: Json) -> Action:
    side = event["side"]
    match event["kind"]:
        case "opening":
            return actions.Roll(side)
        case "play":
            return actions.Play(side, moves_from(event["moves"]))
        case "resign":
            return actions.Resign(side, Result(event["result"]))
        case "time-out":
            return actions.Abandon(side, timed_out=True)
    action: Action = PLAIN_ACTIONS[event["kind"]](side)
    return action
