"""Rebuilds points, ratings, rivalries and competitions from the games and matches.

A result added at the end of history goes through the same loops as a whole replay, starting from
its two players' stored figures. Floats are stored exactly, so the two agree to the last bit.
"""

import datetime as dt
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from backgammon import queries
from backgammon.competitions import recalculation as competitions
from backgammon.models import Game, Match, MatchStanding, MatchStep, Rivalry, Standing, Step
from groups.activities import RecalculationRun
from groups.models import Group
from groups.replay.bulk import Values
from groups.replay.derived import Figures, Rewrite, Totals
from scoring import elo, fibs
from scoring.backgammon import Level, Result, points

_RESULTS = {result.value: result for result in Result}
_LEVELS = {level.value: level for level in Level}


class _MatchStepRow(NamedTuple):
    """A row of `MatchStep`."""

    match: int
    winner_rating: float
    winner_experience: int
    loser_rating: float
    loser_experience: int


class _GameRow(NamedTuple):
    """The columns of a `Game` that the replay reads. Model instances would be too slow."""

    pk: int
    date: dt.date
    winner: int | None
    loser: int | None
    level: str
    result: str
    cube: int
    winner_hints: int | None
    loser_hints: int | None


@dataclass(slots=True)
class _Standing:
    rating: float = elo.START
    rated_games: int = 0
    points: int = 0
    games: int = 0
    wins: int = 0
    gammons: int = 0
    last_played: dt.date | None = None
    rating_was: float = elo.START
    points_was: int = 0


@dataclass(slots=True)
class _MatchStanding:
    rating: float = fibs.START
    experience: int = 0
    matches: int = 0
    wins: int = 0
    last_played: dt.date | None = None
    rating_was: float = fibs.START


@dataclass(slots=True)
class _Rivalry:
    games: int = 0
    wins: int = 0
    points: int = 0


def _standings(
    stored: QuerySet[Any], figures: type[Figures], players: list[int] | None
) -> Totals[Figures]:
    """Running totals: everybody's from nothing, or some players' from what is stored."""
    if players is not None:
        stored = stored.filter(player__in=players)
    return Totals(stored, ["player"], figures, resume=players is not None)


def recalculate(run: RecalculationRun) -> list[Rewrite]:
    group, result = run.group, run.result
    if isinstance(result, Game) and queries.ends_history(result):
        players = [pk for pk in (result.winner_id, result.loser_id) if pk]
        return _replay_games(group, Game.objects.filter(pk=result.pk), players)
    if isinstance(result, Match) and queries.ends_history(result):
        players = [result.first_id, result.second_id]
        # A resumed match has games that were counted at an earlier sitting.
        ids = [game.pk for game in result.game_list()]
        counted = set(Step.objects.filter(game__in=ids).values_list("game", flat=True))
        new = Game.objects.filter(pk__in=set(ids) - counted).order_by("pk")
        return [
            *_replay_games(group, new, players),
            *_replay_matches(group, Match.objects.filter(pk=result.pk), players),
            *competitions.recalculate(group, result),
        ]
    rewrites = _replay_games(group, queries.games(), None)
    run.report(80)
    return [
        *rewrites,
        *_replay_matches(group, queries.matches(), None),
        *competitions.recalculate(group),
    ]


def _replay_games(group: Group, games: QuerySet[Game], players: list[int] | None) -> list[Rewrite]:
    table = _standings(Standing.objects.all(), _Standing, players)
    met = Rivalry.objects.all()
    if players is not None:
        against = Q(opponent__in=players) if len(players) == 2 else Q(opponent=None)
        met = met.filter(against, player__in=players)
    rivalries = Totals(met, ["player", "opponent", "level"], _Rivalry, resume=bool(players))
    steps: dict[Values, Values] = {}
    for game in map(_GameRow._make, games.values_list(*_GameRow._fields)):
        result, level = _RESULTS[game.result], _LEVELS.get(game.level)
        winner_after = loser_after = None
        if not level:
            one, other = table.rows[game.winner], table.rows[game.loser]
            exchange = elo.rate_game(
                elo.Rating(one.rating, one.rated_games),
                elo.Rating(other.rating, other.rated_games),
                result,
            )
            winner_after, loser_after = exchange.winner, exchange.loser
        for player, opponent, won, hints, after in (
            (game.winner, game.loser, True, game.winner_hints, winner_after),
            (game.loser, game.winner, False, game.loser_hints, loser_after),
        ):
            if player is None:
                continue
            change = points(result, game.cube, won=won, level=level, hints=hints).change
            own = table.rows[player]
            if own.last_played != game.date:
                own.last_played, own.rating_was, own.points_was = game.date, own.rating, own.points
            before, rated_games = own.rating, own.rated_games
            own.rating, own.rated_games = after or (before, rated_games)
            own.points += change
            own.games += 1
            own.wins += won
            own.gammons += won and result is not Result.SINGLE
            steps[player, own.games, game.pk] = rated_games, before, own.rating
            rivalry = rivalries.rows[player, opponent, game.level]
            rivalry.games += 1
            rivalry.wins += won
            rivalry.points += change
    stored = Step.objects.order_by("game") if players is None else Step.objects.none()
    return [
        table.rewrite(group),
        rivalries.rewrite(group),
        Rewrite.updating(
            group, stored, ["player", "number", "game"], ["rated_games", "before", "after"], steps
        ),
    ]


def _replay_matches(
    group: Group, matches: QuerySet[Match], players: list[int] | None
) -> list[Rewrite]:
    table = _standings(MatchStanding.objects.all(), _MatchStanding, players)
    steps = []
    rated = matches.filter(queries.finished(), unrated="")
    for match in rated.values_list(
        "pk", "date", "first", "second", "length", "first_score", named=True
    ):
        pair = table.rows[match.first], table.rows[match.second]
        winner, loser = pair if match.first_score >= match.length else pair[::-1]
        steps.append(
            _MatchStepRow(
                match.pk, winner.rating, winner.experience, loser.rating, loser.experience
            )
        )
        exchange = fibs.rate_match(
            fibs.MatchRating(winner.rating, winner.experience),
            fibs.MatchRating(loser.rating, loser.experience),
            match.length,
        )
        for own, after in ((winner, exchange.winner), (loser, exchange.loser)):
            if own.last_played != match.date:
                own.last_played, own.rating_was = match.date, own.rating
            own.rating, own.experience = after.value, after.experience
            own.matches += 1
        winner.wins += 1
    stored = MatchStep.objects.all() if players is None else MatchStep.objects.none()
    return [table.rewrite(group), Rewrite.of(group, stored, _MatchStepRow._fields, steps)]
