"""Replays plays into ratings and records."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, TypeVar

from django.db.models import Model, QuerySet

from groups.bulk import Values
from groups.derived import Rewrite, Totals, as_written
from groups.models import Group
from ladders.careers import Career, careers_over
from ladders.history import RECORD, Counted
from ladders.models import GameStanding, Outcome, Rivalry, Standing
from scoring.rating import START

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


class _Figures(NamedTuple):
    """A `Standing` in memory."""

    peak_on: dt.date
    last_played: dt.date
    rating: int = START
    peak: int = START
    units: int = 0
    plays: int = 0
    wins: int = 0

    def after(self, career: Career) -> "_Figures":
        ratings = [*career.before[1:], career.before[-1] + career.changes[-1]]
        best = max(ratings)
        return _Figures(
            career.dates[ratings.index(best)] if best > self.peak else self.peak_on,
            career.dates[-1],
            ratings[-1],
            max(best, self.peak),
            self.units + sum(career.units),
            self.plays + len(career.plays),
            self.wins + sum(career.won),
        )


def tally(replay: Replay) -> tuple[list[Rewrite], dict[int, Career]]:
    """Also returns each player's part in the plays replayed."""
    stored, fields = replay.stored(Standing.objects.all()), ["player", *_Figures._fields]
    rows = stored.values_list(*fields) if replay.resume else ()
    so_far = {player: _Figures(*figures) for player, *figures in rows}
    careers = careers_over(replay.plays, {player: own.rating for player, own in so_far.items()})

    standings, outcomes = [], {}
    for player, career in careers.items():
        own = so_far.get(player) or _Figures(career.dates[0], career.dates[0])
        standings.append((player, *own.after(career)))
        numbers = range(own.plays + 1, own.plays + 1 + len(career.plays))
        outcomes[player] = numbers, career.plays, career.units, career.changes, career.before

    rewrites = [
        Rewrite.in_place(
            replay.group,
            Outcome.objects.none() if replay.resume else as_written(Outcome, "play"),
            ["number", "play", "units", "change", "rating_before"],
            outcomes,
        ),
        Rewrite.of(replay.group, stored, fields, standings),
        _game_standings(replay, careers),
        _rivalries(replay),
    ]
    return rewrites, careers


def _game_standings(replay: Replay, careers: Mapping[int, Career]) -> Rewrite:
    """From the careers' columns, which takes half as long as `records` over each game's plays."""
    stored = replay.stored(GameStanding.objects.all())
    if replay.resume:
        stored = stored.filter(game__in=[play.game for play in replay.plays])
    totals = Totals(stored, ["player", "game"], RECORD, resume=replay.resume)
    for player, career in careers.items():
        earned = defaultdict[int, list[int]](list)
        for game, units in zip(career.games, career.units, strict=True):
            earned[game].append(units)
        wins = Counter(compress(career.games, career.won))
        totals.add({game: (sum(own), len(own), wins[game]) for game, own in earned.items()}, player)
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
