"""Replays plays into ratings and records."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from groups.derived import Rewrite, Totals
from groups.models import Group
from ladders.history import Counted
from ladders.models import GameStanding, Outcome, Rivalry, Standing
from scoring.rating import START, rate

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Replay:
    """The plays to go through: all of them, or one new one on top of what is stored."""

    group: Group
    now: dt.datetime
    plays: Sequence[Counted]
    resume: bool

    def stored(self, rows: QuerySet[M], *player_fields: str) -> QuerySet[M]:
        """The part of a derived table that this replay answers for."""
        if not self.resume:
            return rows
        players = [player for play in self.plays for player in play.players if player]
        return rows.filter(**{f"{name}__in": players for name in player_fields or ["player"]})


@dataclass(slots=True)
class _Running:
    """A `Standing` on its way through the history."""

    peak_on: dt.date
    last_played: dt.date
    rating: int = START
    peak: int = START
    units: int = 0
    plays: int = 0
    wins: int = 0


def tally(replay: Replay) -> tuple[list[Rewrite], list[list[int]]]:
    """Also returns the ratings going in to each play, seat by seat."""
    names = [field.name for field in fields(_Running)]
    stored = replay.stored(Standing.objects.all())
    standings: dict[Any, _Running] = {}
    if replay.resume:
        standings = {row[0]: _Running(*row[1:]) for row in stored.values_list("player", *names)}

    outcomes, going_in = [], []
    for play, date, _, complexity, players, finish, units in replay.plays:
        ratings = [standings[p].rating if p in standings else START for p in players]
        going_in.append(ratings)
        rated = rate(finish, ratings, complexity)
        changes = rated.changes if rated else [0] * len(players)
        for player, change, earned, won in zip(players, changes, units, finish.won, strict=True):
            if player is None:
                continue
            own = standings.get(player) or standings.setdefault(player, _Running(date, date))
            own.plays += 1
            outcomes.append((play, player, own.plays, own.rating, change, earned))
            own.rating += change
            own.units += earned
            own.wins += won
            own.last_played = date
            if own.rating > own.peak:
                own.peak, own.peak_on = own.rating, date

    rewrites = [
        Rewrite.of(
            replay.group,
            Outcome.objects.none() if replay.resume else Outcome.objects.all(),
            ["play", "player", "number", "rating_before", "change", "units"],
            outcomes,
            key_size=3,
        ),
        Rewrite.of(
            replay.group,
            stored,
            ["player", *names],
            ((player, *astuple(own)) for player, own in standings.items()),
        ),
        _game_standings(replay),
        _rivalries(replay),
    ]
    return rewrites, going_in


def add_play(totals: Totals, play: Counted, *key: Any) -> None:
    """Add a play to a table of units, plays and wins that is keyed by `key` and then player."""
    for player, units, won in zip(play.players, play.units, play.finish.won, strict=True):
        if player is not None:
            row = totals.rows[(*key, player)]
            row[0] += units
            row[1] += 1
            row[2] += won


RECORD = ["units", "plays", "wins"]


def _game_standings(replay: Replay) -> Rewrite:
    stored = replay.stored(GameStanding.objects.all())
    if replay.resume:
        stored = stored.filter(game__in=[play.game for play in replay.plays])
    totals = Totals(stored, ["game", "player"], RECORD, resume=replay.resume)
    for play in replay.plays:
        add_play(totals, play, play.game)
    return totals.rewrite(replay.group)


def _rivalries(replay: Replay) -> Rewrite:
    tables = [(play.players, play.finish) for play in replay.plays]
    above = Counter([(seats[a], seats[b]) for seats, finish in tables for a, b in finish.above])
    level = Counter([(seats[a], seats[b]) for seats, finish in tables for a, b in finish.level])
    totals = Totals(
        replay.stored(Rivalry.objects.all(), "player", "opponent"),
        ["player", "opponent"],
        ["above", "below", "level"],
        resume=replay.resume,
    )
    for pairs, mine, theirs in ((above, 0, 1), (level, 2, 2)):
        for (player, opponent), count in pairs.items():
            if player is not None and opponent is not None:
                totals.rows[player, opponent][mine] += count
                totals.rows[opponent, player][theirs] += count
    return totals.rewrite(replay.group)
