"""All that the browser is told of a contest: the `State` in contract.js."""

import datetime as dt

from backgammon.computer.availability import why_no_computer
from backgammon.engine.dice import seed_hash
from backgammon.models import Game
from backgammon.play import clocks, downtime, queries, wording
from backgammon.play.advancing import MERGED
from backgammon.play.choices import choices
from backgammon.play.models import Contest
from backgammon.play.presence import PHRASES, Presence, presence_of
from backgammon.play.stored import Json, moves_as_json
from groups.models import Membership
from groups.ui.wording import isolated

# Enough to act out what happened while a page was away, or else to say how things came to stand.
EVENTS_SENT = 12
SLOW_COMPUTER = dt.timedelta(seconds=10)
MILLISECOND = dt.timedelta(milliseconds=1)


def state_for(contest: Contest, me: int | None, now: dt.datetime) -> Json:
    state, group, is_on = contest.state, contest.group, not contest.is_over
    present = [Presence() if contest.level else presence_of(contest, side) for side in (0, 1)]
    mover = present[contest.waiting_for]
    shown = mover.shown if mover.shown_in == contest.version else ()
    events = list(enumerate(contest.events, 1))[-EVENTS_SENT:]
    return {
        "version": contest.version,
        "me": me,
        "seats": [_seat(contest, side, present[side], now) for side in (0, 1)],
        "title": contest.terms.title,
        "length": contest.length,
        "game": contest.game_number,
        "isCrawford": bool(state.score and state.score.crawford),
        "cube": {"value": state.cube.value, "owner": state.cube.owner} if state.with_cube else None,
        "phase": state.phase if is_on else "over",
        "isOver": contest.is_over,
        "winner": state.outcome.winner if state.outcome else contest.winner,
        "turn": state.turn,
        "waitingFor": state.waiting_for if is_on else None,
        "dice": state.dice if state.throw and is_on else None,
        "prompt": wording.prompt(contest, me),
        "notice": _notice(contest, me, mover, now) if is_on else "",
        **choices(contest, me),
        "leaving": wording.cost_of_leaving(contest, me) if is_on and me is not None else "",
        "events": [
            {**event, "number": number, "text": wording.event_text(contest, event, me)}
            for number, event in events
        ],
        "shown": moves_as_json(state.position, shown),
        "hint": _hint(contest) if is_on and me == contest.waiting_for else None,
        "clock": _clock(contest, now) if is_on and not contest.level else None,
        "adjourning": contest.adjourning if is_on else None,
        "phrases": {} if contest.level else PHRASES,
        "fairness": {
            "hash": seed_hash(contest.seed),
            "seed": contest.seed if state.outcome or contest.is_over else None,
            "nextHash": seed_hash(contest.next_seed) if contest.is_between_games else None,
        },
        "previous": _previous(contest),
        "topic": contest.topic,
        "urls": {
            "moves": group.url("backgammon_moves", contest.public_id),
            "why": group.url("backgammon_why_not", contest.public_id),
            "lobby": group.url("backgammon_play"),
            "next": _next_waiting(contest, me),
        },
    }


def _seat(contest: Contest, side: int, presence: Presence, now: dt.datetime) -> Json:
    position = contest.state.seen_by(side)
    says = {"id": presence.said_at.isoformat(), "text": PHRASES.get(presence.phrase)}
    return {
        "name": contest.names[side],
        "isComputer": contest.players[side] is None,
        "checkers": position.mine,
        "pips": position.pips,
        "score": contest.points[side],
        "hints": contest.hints[side],
        "isHere": None if contest.level else presence.is_here(now),
        "reserveMs": round(1000 * contest.reserve_seconds[side]) if contest.is_live else None,
        "says": says if presence.is_saying(now) else None,
    }


def _hint(contest: Contest) -> Json | None:
    if not (contest.hint and contest.is_hinted):
        return None
    advice = contest.hint.get("advice")
    return {"isReady": True, **advice} if advice else {"isReady": False, "text": "", "plays": []}


def _clock(contest: Contest, now: dt.datetime) -> Json:
    left = max(0, (contest.deadline - now) // MILLISECOND)
    return {"isLive": contest.is_live, "side": contest.waiting_for, "leftMs": left}


def _notice(contest: Contest, me: int | None, mover: Presence, now: dt.datetime) -> str:
    if contest.is_against_oneself:
        return f"This game cannot go on. {MERGED} Undoing the merge lets it continue."
    if contest.computer_due_at and now - contest.computer_due_at > SLOW_COMPUTER:
        cause = "is busy" if downtime.is_attended(now) else "is not running at the moment"
        return (
            why_no_computer()
            or f"The computer {cause}. Your game is safe, and will carry on by itself."
        )
    player = contest.players[contest.waiting_for]
    is_absent = (
        player and not contest.level and contest.waiting_for != me and not mover.is_here(now)
    )
    # Not asked after every live move, but only once a player is slow to answer.
    is_awaited = not contest.is_live or clocks.is_drawing_on_reserve(contest, now)
    if is_absent and is_awaited and not Membership.objects.filter(player=player).exists():
        return (
            f"{isolated(player)} has left the group. Unless they return, their time will run out."
        )
    return ""


def _previous(contest: Contest) -> Json | None:
    """Only until both have moved, which is for as long as either may not have seen it."""
    if not contest.results or contest.state.outcome or contest.game_counts:
        return None
    game = Game.objects.select_related("winner", "loser").get(public_id=contest.results[-1])
    return {
        "text": f"Game {len(contest.results)}: {game}, with a {game.manner}.",
        "url": contest.group.url("backgammon_game", game.public_id),
    }


def _next_waiting(contest: Contest, me: int | None) -> str | None:
    player = None if me is None else contest.players[me]
    if not player or contest.level or contest.is_live or queries.is_waiting_for(contest, player):
        return None
    others = (each for each in queries.unfinished_of(player) if not each.level)
    waiting = next((each for each in others if queries.is_waiting_for(each, player)), None)
    return contest.group.url("backgammon_contest", waiting.public_id) if waiting else None
