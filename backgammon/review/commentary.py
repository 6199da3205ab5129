"""A turn, and the computer's verdict on it, in words."""

from backgammon.engine.notation import written
from backgammon.review.turns import Kind, Turn
from backgammon.review.verdicts import Mark, Verdict, mark_for
from groups.ui.wording import number, signed

# A roll is worth remarking on from here: GNU Backgammon's lucky and unlucky.
LUCKY = 0.3
_MARKS = {Mark.BLUNDER: "A blunder", Mark.ERROR: "An error", Mark.DOUBTFUL: "Doubtful"}


def what_happened(turn: Turn) -> str:
    """As the list of turns has it: "3-1: 8/5 6/5", "Doubles to 2"."""
    match turn.kind:
        case Kind.DOUBLE:
            return f"Doubles to {2 * turn.after.cube.value}"
        case Kind.BEAVER:
            return f"Beavers to {2 * turn.after.cube.value}"
        case Kind.TAKE:
            return "Takes"
        case Kind.DROP:
            return "Drops"
    dice = turn.before.dice
    play = written(turn.before.position, turn.moves) if turn.kind is Kind.PLAY else "not played"
    return f"{max(dice)}-{min(dice)}: {play}"


def remarks(turn: Turn, verdict: Verdict) -> list[str]:
    found = [_on_the_cube(turn, verdict), _on_the_play(turn, verdict), verdict.unjudged]
    if verdict.luck and abs(verdict.luck) >= LUCKY:
        roll = "A lucky" if verdict.luck > 0 else "An unlucky"
        found.append(f"{roll} roll: {signed(verdict.luck, 2)} against the average one.")
    return [remark for remark in found if remark]


def _on_the_play(turn: Turn, verdict: Verdict) -> str:
    if turn.kind is not Kind.PLAY or verdict.wins is None or verdict.unjudged:
        return ""
    wins = _percent(verdict.wins)
    if verdict.play_cost is None:
        return f"The roll left no choice. Chance of winning: {wins}."
    if not verdict.best or verdict.best_wins is None:
        return f"The best play. Chance of winning: {wins}."
    best = written(turn.before.position, verdict.best_moves)
    words = (
        f"{_how_bad(verdict.play_cost)}: {best} was better by {number(verdict.play_cost, 3)}. "
        f"Chance of winning: {wins}, against {_percent(verdict.best_wins)}."
    )
    if verdict.best_wins < verdict.wins:
        words += " It wins less often, but makes that up in gammons or with the cube."
    return words


def _on_the_cube(turn: Turn, verdict: Verdict) -> str:
    if verdict.cube_cost is None:
        return ""
    no_double, taken, dropped = verdict.cube
    if turn.kind in (Kind.TAKE, Kind.DROP):
        done, other = ("to take", "dropping") if turn.kind is Kind.TAKE else ("to drop", "taking")
        worth = f"Taking is worth {signed(-taken, 3)}, and dropping {signed(-dropped, 3)}."
    else:
        doubled = turn.kind is Kind.DOUBLE
        done, other = ("to double", "not doubling") if doubled else ("not to double", "doubling")
        answer = "taken" if taken < dropped else "dropped"
        worth = (
            f"Not doubling is worth {signed(no_double, 3)}, and a double, which should be "
            f"{answer}, {signed(min(taken, dropped), 3)}."
        )
    if not verdict.cube_cost:
        return f"Right {done}. {worth}"
    cost = number(verdict.cube_cost, 3)
    return f"{_how_bad(verdict.cube_cost)}: {other} was better by {cost}. {worth}"


def _how_bad(cost: float) -> str:
    mark = mark_for(cost)
    return _MARKS[mark] if mark else "Close"


def _percent(chance: float) -> str:
    return f"{number(100 * chance, 1)}%"
