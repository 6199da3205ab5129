"""Tells a player by post that it is their move, that their time is nearly out, or how it ended."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import Q

from backgammon.models import BACKGAMMON
from backgammon.models.results import Forfeit
from backgammon.play import queries, wording
from backgammon.play.models import Contest
from backgammon.play.presence import presence_of
from backgammon.play.terms import DAYS_A_TURN, Clock
from groups.access.actors import Actor
from groups.models import Group
from groups.notices.kinds import Kind, Message, Occasion
from groups.notices.queueing import tell
from groups.notices.reminders import for_each_heard, remind
from groups.ui.wording import counted, isolated

DAY, HOUR = dt.timedelta(days=1), dt.timedelta(hours=1)
NEWS_FOR = 3 * DAY


@contextmanager
def telling_of_the_turn(contest: Contest, by: Actor) -> Iterator[None]:
    """Store a move inside this block. Only one by post gets a transaction, or any query."""
    if contest.is_live or contest.level:
        yield
        return
    with transaction.atomic():
        yield
        if contest.ended_at:
            kind, who, until = ENDED, Q(player__in=contest.players), contest.ended_at + NEWS_FOR
        else:
            kind, who, until = MOVE, _awaited(contest), contest.deadline
        tell(contest.group, kind, contest.public_id, who, until=until, by=by)


def warn_of_clocks(now: dt.datetime) -> None:
    """A job. It looks a day further than the earliest warning, which quiet hours may advance."""
    soon = Q(deadline__range=(now, now + 2 * DAY)) & ~Q(clock=Clock.LIVE)
    for_each_heard(lambda: queries.unfinished().filter(soon), BACKGAMMON, partial(_warn, now=now))


def _warn(contest: Contest, now: dt.datetime) -> None:
    if contest.is_computers_turn:
        return
    ahead = min(DAY, DAY * DAYS_A_TURN[Clock(contest.clock)] / 4)
    remind(
        contest.group,
        CLOCK,
        contest.public_id,
        _awaited(contest),
        at=contest.deadline - ahead,
        until=contest.deadline,
        now=now,
        detail=_turn(contest),
    )


def _awaited(contest: Contest) -> Q:
    return Q(player=contest.players[contest.waiting_for])


def _turn(contest: Contest) -> str:
    return str(contest.turn_started_at.timestamp())


def lists_of_games(group: Group) -> tuple[str, str]:
    """The addresses at which a reader sees all their games and challenges."""
    return group.url("backgammon_play"), group.url("backgammon_lists")


def at_the_board(
    contest: Contest, side: int, title: str, body: str, now: dt.datetime, *also_on: str
) -> Message:
    """A message that leads to the board, unless its reader is there or at the list of games."""
    presence = presence_of(contest, side)
    present_at = presence.seen_at if presence.is_here(now) else None
    lists = lists_of_games(contest.group)
    return Message(title, body, contest.get_absolute_url(), (*lists, *also_on), present_at)


def _waiting_for_reader(occasion: Occasion) -> Contest | None:
    contest = queries.unfinished().filter(public_id=occasion.subject).first()
    if contest and occasion.player and queries.is_waiting_for(contest, occasion.player):
        return None if contest.is_against_oneself else contest
    return None


def _opponent(contest: Contest) -> str:
    other = 1 - contest.waiting_for
    return wording.name(contest, other, None) if contest.players[other] else "the computer"


def _word_move(occasion: Occasion) -> Message | None:
    if (contest := _waiting_for_reader(occasion)) is None:
        return None
    side, title = contest.waiting_for, f"Your move against {_opponent(contest)}"
    body = f"{contest.terms.title}. {wording.prompt(contest, side)}"
    return at_the_board(contest, side, title, body, occasion.now)


def _word_clock(occasion: Occasion) -> Message | None:
    contest = _waiting_for_reader(occasion)
    if contest is None or _turn(contest) != occasion.detail:
        return None
    hours = round((contest.deadline - occasion.now) / HOUR)
    left = f"about {counted(hours, 'hour')}" if hours else "under an hour"
    side, title = contest.waiting_for, f"Time is running out against {_opponent(contest)}"
    return at_the_board(contest, side, title, f"You have {left} to move.", occasion.now)


def _word_ending(occasion: Occasion) -> Message | None:
    contest = queries.contests().filter(public_id=occasion.subject).first()
    if contest is None or (side := contest.side_of(occasion.player)) is None:
        return None
    opponent = isolated(contest.names[1 - side])
    if contest.winner is None:
        title = f"Your game against {opponent} is off"
    else:
        title = f"You beat {opponent}" if contest.winner == side else f"{opponent} beat you"
    if contest.quitter is None:
        how = contest.called_off
    else:
        quitter = "You" if contest.quitter == side else opponent
        how = f"{quitter} {Forfeit(contest.quit_by).label}."
    body = f"{contest.terms.title}. {how}".strip()
    return at_the_board(contest, side, title, body, occasion.now)


MOVE = Kind("move", "Your move in a game by post", _word_move)
CLOCK = Kind("clock", "Your clock is nearly out", _word_clock)
ENDED = Kind("ended", "A game by post ends", _word_ending)
