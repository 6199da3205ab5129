"""Stores a change to a contest by a conditional update, with the result if it ends a game."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import QuerySet

from backgammon.play import results
from backgammon.play.models import Contest
from backgammon.play.notices import telling_of_the_turn
from backgammon.play.starting import LOBBY
from groups.access.actors import Actor
from groups.errors import Conflict
from groups.models import ResultSource, Role
from groups.streams.nudges import nudge
from groups.streams.waiting import nudge_players
from groups.writes.writing import writing

# Wakes the computer's process.
COMPUTER_TOPIC = "computer"

_EVERY_MOVE = (
    *("version", "last_moves", "throws", "events", "stored_state", "computer_due_at"),
    *("waiting_for", "turn_started_at", "deadline", "reserve_seconds"),
)
# A hint changes its count without moving the version, so no other move may write that.
_NEW_GAME = ("seed", "next_seed", "hints")
_ENDING = ("ended_at", "winner", "quitter", "quit_by", "called_off")


class Overtaken(Conflict):
    def __init__(self) -> None:
        super().__init__("The game has moved on. Here is how it stands.")


def unchanged(contest: Contest) -> QuerySet[Contest]:
    """Its row, unless that has moved on. Adjourning and downtime alter the deadline alone."""
    return Contest.objects.filter(pk=contest.pk, version=contest.version, deadline=contest.deadline)


@contextmanager
def changing(contest: Contest, now: dt.datetime, by: Actor) -> Iterator[None]:
    """Change `contest` inside this block. Raises `Overtaken` if another change got there first."""
    row, seed, was_between_games = unchanged(contest), contest.seed, contest.is_between_games
    waited_for = contest.waiting_for
    yield
    contest.version += 1
    awaits_hint = contest.is_hinted and "advice" not in (contest.hint or {})
    is_due = contest.is_computers_turn or (awaits_hint and not contest.is_over)
    contest.computer_due_at = now if is_due else None
    names = [
        *_EVERY_MOVE,
        *(_NEW_GAME if contest.seed != seed else ()),
        *(_ENDING if contest.is_over else ()),
    ]
    fields = {name: getattr(contest, name) for name in names}
    ends_game = bool(contest.state.outcome) and not was_between_games
    if ends_game or (contest.match_id and contest.winner is not None):
        game = results.replayed(contest) if ends_game else None
        with writing(contest.group, replace(by, source=ResultSource.PLAYED), Role.MEMBER) as write:
            if not row.update(**fields):
                raise Overtaken
            with telling_of_the_turn(contest, by):
                results.save(write, contest, game, now)
    else:
        with telling_of_the_turn(contest, by):
            if not row.update(**fields):
                raise Overtaken
    nudge(contest.group, contest.topic, contest.version)
    if is_due:
        nudge(contest.group, COMPUTER_TOPIC)
    if contest.second_id and (ends_game or contest.is_over or not contest.is_live):
        nudge(contest.group, LOBBY)
    if contest.is_over or (contest.waiting_for != waited_for and not contest.is_live):
        nudge_players(contest.group, contest.players)
