"""Starts a contest. It takes no lock, since nothing is a result until a game ends."""

import datetime as dt
from dataclasses import asdict

from django.core.exceptions import PermissionDenied

from backgammon.computer.availability import why_no_computer
from backgammon.engine.state import State
from backgammon.play import clocks
from backgammon.play.models import Contest
from backgammon.play.models.contests import new_seed
from backgammon.play.stored import state_as_json
from backgammon.play.terms import Terms
from backgammon.services.common import check_different
from groups.errors import Refused
from groups.models import Group, Player
from groups.streams.nudges import nudge, public_topic
from groups.streams.waiting import nudge_players
from scoring.backgammon import Level
from scoring.matches import Score

# A challenge or a game between people has begun or ended, or a move has been made by post.
LOBBY = public_topic("backgammon")


def start_contest(
    group: Group,
    player: Player,
    opponent: Player | Level,
    terms: Terms,
    *,
    now: dt.datetime,
    seed: str = "",
) -> Contest:
    """`player` is side 0, and is waited on for the opening roll, so should be the one present."""
    terms.check()
    second = opponent if isinstance(opponent, Player) else None
    if any(each and each.group_id != group.pk for each in (player, second)):
        raise PermissionDenied("That player belongs to another group.")
    check_different(player, second)
    if second is None and (reason := why_no_computer()):
        raise Refused(reason)
    state = State(Score(terms.length) if terms.length else None, terms.with_cube)
    reserves = [terms.reserve.total_seconds()] * 2
    contest = Contest.objects.create(
        group=group,
        first=player,
        second=second,
        level="" if second else str(opponent),
        started_at=now,
        last_moves=["", ""],
        seed=seed or new_seed(),
        stored_state=state_as_json(state),
        hints=[0, 0],
        waiting_for=0,
        turn_started_at=now,
        reserve_seconds=reserves,
        deadline=now + clocks.allowance(terms.clock, reserves[0], is_interval=True),
        **asdict(terms),
    )
    if second:
        nudge(group, LOBBY)
    nudge_players(group, [player, second])
    return contest
