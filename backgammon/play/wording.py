"""A contest in words, for one reader. `me` is their side, or None if they are watching."""

from backgammon.engine.position import BAR, OFF
from backgammon.engine.state import Ending, Phase
from backgammon.play.models import Contest
from backgammon.play.stored import Json
from groups.ui.wording import isolated, listed

_DEEDS = {
    "double": "doubled",
    "take": "took",
    "drop": "dropped",
    "accept": "accepted",
    "play-on": "chose to play on",
    "leave": "left the game",
    "time-out": "ran out of time",
}


def name(contest: Contest, side: int, me: int | None) -> str:
    """To start a sentence."""
    if side == me:
        return "You"
    return isolated(contest.names[side]) if contest.players[side] else "The computer"


def event_text(contest: Contest, event: Json, me: int | None) -> str:
    who, high_first = name(contest, event["side"], me), sorted(event.get("dice", ()), reverse=True)
    match event["kind"]:
        case "opening":
            return "{} won the opening roll, {} to {}.".format(who, *high_first)
        case "roll":
            return "{} rolled {} and {}.".format(who, *high_first)
        case "play" if event["moves"]:
            is_near = event["side"] == (me or 0)
            return f"{who} moved {listed(_move_text(move, is_near) for move in event['moves'])}."
        case "play":
            return f"{who} could not move."
        case "resign":
            return f"{who} offered to resign a {event['result']}."
    return f"{who} {_DEEDS[event['kind']]}."


def _move_text(move: Json, is_near: bool) -> str:
    """In the numbers that are written on the reader's board, which are the near side's."""
    first, last = (move[key] if is_near else BAR - move[key] for key in ("start", "end"))
    start = "from the bar" if move["start"] == BAR else first
    end = "off" if move["end"] == OFF else f"to {last}"
    return f"{start} {end}{' with a hit' if move['hits'] else ''}"


def prompt(contest: Contest, me: int | None) -> str:
    state, side = contest.state, contest.waiting_for
    if contest.is_over or state.outcome:
        return headline(contest, me)
    if state.phase is Phase.OPENING:
        return "Waiting for the opening roll." if me is None else "Roll to see who starts."
    who, other, stake = name(contest, side, me), name(contest, 1 - side, me), state.cube.value
    if side != me:
        if state.resignation:
            return f"{who} is considering the resignation."
        waits = {Phase.ROLL: "roll", Phase.PLAY: "move", Phase.DOUBLED: "take or drop"}
        return f"{who} to {waits[state.phase]}."
    if state.resignation:
        return f"{other} offers to resign a {state.resignation}, with the cube on {stake}."
    if state.doubled:
        return f"{other} doubles. Take and play for {2 * stake}, or drop and lose {stake}."
    if state.throw:
        return "Your move: {} and {}.".format(*sorted(state.dice, reverse=True))
    return "Your roll." if state.why_not_double(side) else "Roll, or double."


def headline(contest: Contest, me: int | None) -> str:
    """How the contest or, between games, its latest game ended."""
    outcome = contest.state.outcome
    if contest.called_off:
        return "Called off."
    if contest.length and contest.winner is not None:
        return f"{name(contest, contest.winner, me)} won the match."
    if outcome is None:
        return "The game is void."
    return f"{name(contest, outcome.winner, me)} won a {outcome.result}."


def how_it_ended(contest: Contest, me: int | None) -> str:
    outcome = contest.state.outcome
    if contest.called_off:
        return contest.called_off
    if contest.quitter is not None:
        deed = "ran out of time" if contest.quit_by == Ending.TIMED_OUT else "left"
        loss = ", which loses the match" if contest.length and contest.winner is not None else ""
        void = "" if outcome else " This game does not count, since not both players had moved."
        return f"{name(contest, contest.quitter, me)} {deed}{loss}.{void}"
    if outcome is None:
        return ""
    winner, loser = (name(contest, side, me) for side in (outcome.winner, 1 - outcome.winner))
    how = {
        Ending.DROPPED: f"{loser} dropped the double",
        Ending.RESIGNED: f"{loser} resigned",
    }.get(outcome.ending, f"{winner} bore off first")
    return f"{how}: a {outcome.result} with the cube on {outcome.cube}."


def cost_of_leaving(contest: Contest, me: int) -> str:
    state = contest.state
    if contest.is_against_oneself:
        return "It is called off."
    if not contest.game_counts:
        return (
            "You lose the match." if contest.results else "It is void, since not both have moved."
        )
    result = state.seen_by(1 - me).standing_win
    loss = f"You lose a {result} with the cube on {state.cube.value}"
    return f"{loss}, and the match." if contest.length else f"{loss}."
