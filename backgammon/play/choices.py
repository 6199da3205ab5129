"""What a player may do now. The page offers these, and so needs to know no rules."""

from backgammon.engine.part_plays import next_moves, plain_bear_off
from backgammon.engine.plays import legal_plays
from backgammon.engine.state import Phase, State
from backgammon.play.hints import why_no_hint
from backgammon.play.models import Contest
from backgammon.play.stored import Json, move_as_json, moves_as_json
from scoring.backgammon import MULTIPLIERS

_IN_TURN = {
    Phase.ROLL: ["roll"],
    Phase.PLAY: ["play"],
    Phase.DOUBLED: ["take", "drop"],
    Phase.RESIGNING: ["accept", "play-on"],
}
_FOR_EITHER = {Phase.OPENING: ["roll"], Phase.OVER: ["next"]}


def choices(contest: Contest, me: int | None) -> Json:
    """The parts of contract.js's `State` that say so."""
    state = contest.state
    actions = [] if me is None else _actions(contest, me)
    return {
        "actions": actions,
        "resignations": _resignations(state) if "resign" in actions else [],
        "steps": _steps(state) if "play" in actions else None,
        "automatic": _automatic(state) if "play" in actions else None,
    }


def _actions(contest: Contest, me: int) -> list[str]:
    state = contest.state
    company = [] if contest.level else ["say", "here", "away"]
    if contest.is_over:
        return company
    if contest.is_against_oneself:
        return ["leave"]
    is_mine = state.waiting_for == me
    is_on_roll = is_mine and state.phase in (Phase.ROLL, Phase.PLAY)
    perhaps = {
        "double": is_on_roll and not (state.throw or state.why_not_double(me)),
        "resign": is_on_roll and _resignations(state),
        "hint": not why_no_hint(contest, me),
        "show": is_on_roll and state.throw and not contest.level,
        "adjourn": contest.is_live and contest.adjourning != me,
        "stay-live": contest.adjourning is not None,
    }
    moves = (_IN_TURN if is_mine else _FOR_EITHER).get(state.phase, [])
    return [*moves, *(action for action, may in perhaps.items() if may), "leave", *company]


def _resignations(state: State) -> list[Json]:
    return [
        {"result": result, "points": MULTIPLIERS[result] * state.cube.value}
        for result in state.resignations
    ]


def _steps(state: State) -> list[list[Json]]:
    return [
        [{**move_as_json(move, hits), "next": then} for move, hits, then in onward]
        for onward in next_moves(state.position, state.dice)
    ]


def _automatic(state: State) -> Json | None:
    only, *others = legal_plays(state.position, state.dice).values()
    if not others:
        return {"kind": "forced", "moves": moves_as_json(state.position, only)}
    if moves := plain_bear_off(state.position, state.dice):
        return {"kind": "bear-off", "moves": moves_as_json(state.position, moves)}
    return None
