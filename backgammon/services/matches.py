"""Recording, resuming and correcting matches. Deleting and restoring are in groups.services."""

import datetime as dt
from collections.abc import Sequence
from itertools import count

from django.db.models import Q, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from backgammon import queries
from backgammon.models import Game, Match, Unrated
from backgammon.records import LONGEST_MATCH, MatchGame, MatchRecord, Sitting, check_cube
from backgammon.services import common
from groups.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group, Role
from groups.ordering import next_order
from groups.services.players import Roster
from groups.services.results import already_saved, correcting, log_result
from groups.writing import Write, writing
from scoring.backgammon import CUBES, MULTIPLIERS
from scoring.matches import Score, running_score

_BIGGEST_WIN = CUBES[-1] * max(MULTIPLIERS.values())
_REWRITTEN = ("date", "order", "winner", "loser", "result", "cube", "deleted_at")


def record_match(
    group: Group, record: MatchRecord, *, by: Actor, token: str = "", confirmed: Confirmed = True
) -> Match:
    with writing(group, by, Role.MEMBER) as write:
        match = Match(group=group, token=token, recorded_by=by.user)
        games = list(record.sitting.games)
        warnings = _fill_in(write, match, record)
        if saved := already_saved(Match, token):
            if (_facts(saved), saved.played(saved.game_list())) != (_facts(match), games):
                raise Conflict(f"This form has already saved a match: {saved.summary()}.")
            return saved
        others = twins_of(match).exclude(recorded_by=None).exclude(recorded_by=by.user)
        require_confirmed([*map(common.same_result, others[:1]), *warnings], confirmed)
        match.order = next_order(Match, match.date)
        match.save()
        _add_games(write, match, games)
        log_result(write, match, "recorded")
        write.added(match, ends_history=queries.ends_history(match))
        return match


def resume_match(
    match: Match,
    sitting: Sitting,
    *,
    version: int | None,
    by: Actor,
    token: str = "",
    confirmed: Confirmed = True,
) -> None:
    """Carry on from the stored score. Either player may, however long ago the match began."""
    with writing(match.group, by, Role.MEMBER) as write:
        write.own(match)
        common.check_took_part(write, match.players)
        repeated = already_saved(Game, token) if sitting.games else None
        if _is_saved(match, sitting, repeated):
            return
        if match.deleted_at or match.score.finished:
            raise Refused(f"This match is {'deleted' if match.deleted_at else 'over'}.")
        if repeated or (version is not None and version != match.version):
            raise Conflict(f"This match has moved on while you had it open: {match.summary()}.")
        if sitting.date < match.date:
            raise Refused("A match cannot be resumed before it was last played.", field="date")
        before, start = match.snapshot(), match.resumes_from()
        if sitting.games and not before["games"]:
            match.first_start, match.second_start = start.points
        warnings = _play(write, match, sitting, start, len(before["games"]))
        if any(now < was for was, now in zip(start.points, match.score.points, strict=True)):
            raise Refused("A score cannot go down. Correct the match instead.", field="first_score")
        require_confirmed(warnings, confirmed)
        match.order = next_order(Match, match.date)
        match.version += 1
        match.save()
        _add_games(write, match, sitting.games, token)
        log_result(write, match, "resumed", before=before)
        write.added(match, ends_history=queries.ends_history(match))


def correct_match(
    match: Match,
    record: MatchRecord,
    *,
    version: int | None,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    """Its games keep their places in history, unless the match is moved to another date."""
    with correcting(match, version=version, by=by) as write:
        stored, played = match.game_list(), record.sitting.games
        moved = record.sitting.date != match.date
        if not played:
            match.first_start = match.second_start = 0
        warnings = _fill_in(write, match, record)
        require_confirmed(warnings, confirmed)
        if moved:
            match.order = next_order(Match, match.date)
            for game, order in zip(stored, count(next_order(Game, match.date))):
                game.date, game.order = match.date, order
        for game, facts in zip(stored, played, strict=False):
            describe_match_game(game, match, facts)
        for game in stored[len(played) :]:
            game.deleted_at = timezone.now()
        Game.objects.bulk_update(stored, _REWRITTEN)
        _add_games(write, match, played[len(stored) :])


def describe_match_game(game: Game, match: Match, facts: MatchGame) -> None:
    game.match, game.result, game.cube = match, str(facts.result), facts.cube
    game.winner, game.loser = match.players[facts.winner], match.players[1 - facts.winner]


def twins_of(match: Match) -> QuerySet[Match]:
    """Matches with the same result on the same day, whoever was named first.

    Scores are capped, since one player's 8–3 in a match to 7 is the other's 7–3.
    """
    (first, second), (one, other) = match.players, match.score.capped
    capped = queries.matches().alias(
        one=Least("first_score", "length"), other=Least("second_score", "length")
    )
    return capped.filter(
        Q(first=first, second=second, one=one, other=other)
        | Q(first=second, second=first, one=other, other=one),
        date=match.date,
        length=match.length,
    )


def _fill_in(write: Write, match: Match, record: MatchRecord) -> list[str]:
    if not 1 <= record.length <= LONGEST_MATCH:
        raise Refused(f"A match cannot be to {record.length} points.", field="length")
    if record.unrated not in ("", *Unrated.values):
        raise Refused("An unrated match is a friendly or a walkover.", field="unrated")
    match.first, match.second = map(Roster(write).get_or_add, record.players)
    common.check_different(*match.players)
    common.check_took_part(write, match.players)
    match.length, match.unrated = record.length, record.unrated
    return _play(write, match, record.sitting, match.start)


def _play(
    write: Write, match: Match, sitting: Sitting, start: Score, earlier: int = 0
) -> list[str]:
    """Set the match's date and score after `earlier` games, and return whatever looks wrong."""
    common.check_date(write, sitting.date)
    match.date = sitting.date
    score, warnings = _score_after(start, sitting, earlier)
    match.first_score, match.second_score = score.points
    return warnings


def _play_games(start: Score, sitting: Sitting, earlier: int) -> tuple[Score, list[str]]:
    for game in sitting.games:
        check_cube(game.cube)
        if game.winner not in (0, 1):
            raise Refused("Each game is won by one of the two players.")
    *befores, reached = running_score(start, sitting.games)
    warnings = []
    for number, (game, before) in enumerate(zip(sitting.games, befores, strict=True), earlier + 1):
        if before.finished:
            raise Refused(f"The match was over before game {number}, at {_written(before)}.")
        # Only a warning, since a few clubs play without the rule.
        if before.crawford and game.cube > 1:
            warnings.append(f"Game {number} was the Crawford game, in which nobody may double.")
    return reached, warnings


def _score_after(start: Score, sitting: Sitting, earlier: int) -> tuple[Score, list[str]]:
    if not sitting.games and sitting.score is None:
        raise Refused("Give the score, or the games.", field="first_score")
    reached, warnings = _play_games(start, sitting, earlier)
    if sitting.score is None:
        return reached, warnings
    score = Score(start.length, sitting.score)
    if min(score.points) < 0 or max(score.points) >= score.length + _BIGGEST_WIN:
        raise Refused(
            f"A match to {score.length} cannot reach {_written(score)}.", field="first_score"
        )
    if min(score.points) >= score.length:
        raise Refused(f"Only one player can reach {score.length}.", field="first_score")
    if sitting.games and score.capped != reached.capped:
        warnings.append(f"The games come to {_written(reached)}, not {_written(score)}.")
    return score, warnings


def _add_games(write: Write, match: Match, played: Sequence[MatchGame], token: str = "") -> None:
    games: list[Game] = []
    for order, facts in enumerate(played, next_order(Game, match.date)):
        game = Game(group=write.group, date=match.date, order=order, recorded_by=write.by.user)
        describe_match_game(game, match, facts)
        game.token = "" if games else token
        games.append(game)
    Game.objects.bulk_create(games)


def _is_saved(match: Match, sitting: Sitting, repeated: Game | None) -> bool:
    """Whether this sitting has been sent before. Its first game carries the form's token."""
    if not sitting.games:
        return sitting.score == match.score.points
    games = match.game_list()
    if repeated is None or repeated not in games:
        return False
    return match.played(games[games.index(repeated) :]) == list(sitting.games)


def _facts(match: Match) -> tuple[dt.date, object, Score, str]:
    return match.date, match.players, match.score, match.unrated


def _written(score: Score) -> str:
    return "{}–{}".format(*score.points)
