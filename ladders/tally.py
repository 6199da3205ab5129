"""Replays plays into ratings and records."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from groups.bulk import Values
from groups.derived import Rewrite, Totals, as_written
from groups.models import Group
from ladders.history import RECORD, Counted, by_game, records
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

    outcomes: dict[Values, Values] = {}
    going_in = []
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
            outcomes[play, player] = own.plays, own.rating, change, earned
            own.rating += change
            own.units += earned
            own.wins += won
            own.last_played = date
            if own.rating > own.peak:
                own.peak, own.peak_on = own.rating, date

    rewrites = [
        Rewrite.in_place(
            replay.group,
            Outcome.objects.none() if replay.resume else as_written(Outcome, "play"),
            ["play", "player"],
            ["number", "rating_before", "change", "units"],
            outcomes,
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


def _game_standings(replay: Replay) -> Rewrite:
    stored = replay.stored(GameStanding.objects.all())
    if replay.resume:
        stored = stored.filter(game__in=[play.game for play in replay.plays])
    totals = Totals(stored, ["game", "player"], RECORD, resume=replay.resume)
    for game, plays in by_game(replay.plays).items():
        totals.add(records(plays), game)
    return totals.rewrite(replay.group)


def _rivalries(replay: Replay) -> Rewrite:
    alike = defaultdict(list)
    for play in replay.plays:
        alike[play.finish].append(play.players)
    above, level = Counter[Values](), Counter[Values]()
    for finish, tables in alike.items():
        seats = list(zip(*tables, strict=True))
        for met, pairs in ((above, finish.above), (level, finish.level)):
            for a, b in pairs:
                met.update(zip(seats[a], seats[b], strict=True))
    totals = Totals(
        replay.stored(Rivalry.objects.all(), "player", "opponent"),
        ["player", "opponent"],
        ["above", "below", "level"],
        resume=replay.resume,
    )
    for met, mine, theirs in ((above, 0, 1), (level, 2, 2)):
        for (player, opponent), count in met.items():
            if player is not None and opponent is not None:
                totals.rows[player, opponent][mine] += count
                totals.rows[opponent, player][theirs] += count
    return totals.rewrite(replay.group)
