"""Saves a contest's games, and between people its match, through the write path."""

import datetime as dt

from backgammon import queries
from backgammon.engine import game as engine
from backgammon.engine.state import Outcome
from backgammon.models import BACKGAMMON, Game, Match
from backgammon.play.models import Contest
from backgammon.play.stored import action_of
from backgammon.review.keeping import keep_played
from backgammon.services.common import check_different
from backgammon.services.match_games import new_game
from groups.models import Player
from groups.writes.ordering import next_order
from groups.writes.results import log_result
from groups.writes.writing import Write


def replayed(contest: Contest) -> engine.Game:
    """The latest game with all its steps. It is too slow a job for the lock."""
    actions = map(action_of, contest.events)
    state = contest.state
    return engine.Game.replay(contest.seed, actions, score=state.score, with_cube=state.with_cube)


def save(write: Write, contest: Contest, played: engine.Game | None, now: dt.datetime) -> None:
    """`played` is the game that has just ended, or None if a match was forfeited without one."""
    contest.refresh_from_db(fields=["hints"])
    write.own(*filter(None, (contest.first, contest.second)))  # either may have just been merged
    check_different(*contest.players)
    date = now.astimezone(write.group.zone).date()
    match = _match_of(write, contest, date)
    before = match.snapshot() if match and match.pk else None
    if match:
        _bring_up_to_date(match, contest, date)
    if played and played.state.outcome:
        game = _add_game(write, contest, played.state.outcome, match, date)
        contest.results.append(game.public_id)
        keep_played(game, played, series=contest.public_id, number=len(contest.results))
    contest.match = match
    contest.save(update_fields=["results", "match"])
    result = match or game
    log_result(write, result, "continued" if before else "played", before=before)
    if result.deleted_at:
        write.stale(BACKGAMMON)
    else:
        write.added(result, ends_history=queries.ends_history(result))


def _match_of(write: Write, contest: Contest, date: dt.date) -> Match | None:
    if contest.level or not contest.length:
        return None
    if contest.match_id:
        return Match.objects.get(pk=contest.match_id)
    first, second = contest.players
    return Match(
        group=write.group,
        source=write.by.source,
        recorded_by=write.by.user,
        date=date,
        first=first,
        second=second,
        length=contest.length,
    )


def _bring_up_to_date(match: Match, contest: Contest, date: dt.date) -> None:
    points = list(contest.points)
    if contest.winner is not None:  # a forfeit falls short of the length
        points[contest.winner] = max(points[contest.winner], match.length)
    match.first_score, match.second_score = points
    match.forfeit = contest.quit_by
    match.date = max(match.date, date)  # a change of time zone can put the day back
    match.order = next_order(Match, match.date)
    match.version += bool(match.pk)
    match.save()


def _add_game(
    write: Write, contest: Contest, outcome: Outcome, match: Match | None, date: dt.date
) -> Game:
    players: tuple[Player, Player | None] = match.players if match else contest.players
    hints = [
        n if who and contest.with_hints else None
        for who, n in zip(players, contest.hints, strict=True)
    ]
    won, lost = outcome.winner, 1 - outcome.winner
    game = new_game(write)
    game.match, game.level = match, contest.level
    game.date = match.date if match else date
    game.order = next_order(Game, game.date)
    game.winner, game.winner_hints = players[won], hints[won]
    game.loser, game.loser_hints = players[lost], hints[lost]
    game.result, game.cube = str(outcome.result), outcome.cube
    game.save()
    return game
