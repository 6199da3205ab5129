"""Rebuilds ratings, all-time totals and head-to-head records from the plays."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model, QuerySet

from groups.models import Group
from groups.replay.bulk import Values
from groups.replay.derived import Rewrite, Totals
from ladders.appearances import Appearance, by_player, rate_plays
from ladders.history import Counted, PlayerTotal, by_game, player_totals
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
        """The part of a derived table that this replay rewrites."""
        if not self.resume:
            return rows
        players = [player for play in self.plays for player in play.players if player]
        return rows.filter(**{f"{name}__in": players for name in player_fields or ["player"]})


@dataclass(slots=True)
class _Standing(PlayerTotal):
    rating: int = START
    peak: int = START
    peak_on: dt.date | None = None
    last_played: dt.date | None = None

    def follow(self, appearances: Sequence[Appearance]) -> None:
        self.peak_on = self.peak_on or appearances[0].play.date
        self.last_played = appearances[-1].play.date
        for each in appearances:
            self.rating += each.change
            if self.rating > self.peak:
                self.peak, self.peak_on = self.rating, each.play.date


@dataclass(slots=True)
class _Rivalry:
    above: int = 0
    below: int = 0
    level: int = 0


def recalculate(replay: Replay) -> tuple[list[Rewrite], dict[int, list[Appearance]]]:
    """Also returns each player's appearances in the plays replayed."""
    stored = replay.stored(Standing.objects.all())
    standings = Totals(stored, ["player"], _Standing, resume=replay.resume)
    ratings = {player: own.rating for player, own in standings.rows.items()}
    rated = rate_plays(replay.plays, ratings)
    outcomes = _outcomes(replay, rated, {p: own.plays for p, own in standings.rows.items()})
    appearances = by_player(rated)
    for player, own in appearances.items():
        standings.rows[player].follow(own)

    stored_games = replay.stored(GameStanding.objects.all())
    if replay.resume:
        stored_games = stored_games.filter(game__in=[play.game for play in replay.plays])
    game_standings = Totals(stored_games, ["player", "game"], PlayerTotal, resume=replay.resume)
    for game, plays in by_game(replay.plays).items():
        for player, total in player_totals(plays).items():
            for row in (standings.rows[player], game_standings.rows[player, game]):
                row.add(total)

    totals = standings, game_standings, _rivalries(replay)
    return [outcomes, *(each.rewrite(replay.group) for each in totals)], appearances


def _outcomes(replay: Replay, appearances: list[Appearance], played: dict[int, int]) -> Rewrite:
    """`played` counts each player's plays before these."""
    wanted: dict[Values, Values] = {}
    for each in appearances:
        number = played[each.player] = played.get(each.player, 0) + 1
        key = each.player, number, each.play.id, each.play.units[each.seat]
        wanted[key] = each.going_in[each.seat], each.change
    # In the order they were written, which reads them twice as fast as any other.
    stored = Outcome.objects.none() if replay.resume else Outcome.objects.order_by("play")
    key_fields, figures = ["player", "number", "play", "units"], ["rating_before", "change"]
    return Rewrite.updating(replay.group, stored, key_fields, figures, wanted)


def _rivalries(replay: Replay) -> Totals[_Rivalry]:
    stored = replay.stored(Rivalry.objects.all(), "player", "opponent")
    rivalries = Totals(stored, ["player", "opponent"], _Rivalry, resume=replay.resume)
    above, level = _pairs(replay.plays)
    for (player, opponent), count in above.items():
        if player and opponent:
            rivalries.rows[player, opponent].above += count
            rivalries.rows[opponent, player].below += count
    for (player, opponent), count in level.items():
        if player and opponent:
            rivalries.rows[player, opponent].level += count
            rivalries.rows[opponent, player].level += count
    return rivalries


def _pairs(plays: Sequence[Counted]) -> tuple[Counter[Values], Counter[Values]]:
    """How often each player finished above each other, and level with them."""
    return (
        Counter((p.players[a], p.players[b]) for p in plays for a, b in p.finish.above),
        Counter((p.players[a], p.players[b]) for p in plays for a, b in p.finish.level),
    )
