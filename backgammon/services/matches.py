"""Recording, resuming and correcting matches. Deleting and restoring are in groups.writes."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Least

from backgammon import queries
from backgammon.inputs import LONGEST_MATCH, MatchGame, MatchInput, NotedScores, Sitting
from backgammon.match_scores import goes_down, score_after
from backgammon.models import BACKGAMMON, Game, Match, Unrated
from backgammon.services import common
from backgammon.services.match_games import identify, new_game, rewrite_games, set_match_game_facts
from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group, Role
from groups.writes.ordering import next_order, order_on
from groups.writes.players import PlayerFinder
from groups.writes.results import already_saved, correcting, log_result
from groups.writes.writing import Write, writing
from scoring.matches import Score


def record_match(
    group: Group,
    entered: MatchInput,
    *,
    by: Actor,
    form_token: str = "",
    confirmed: Confirmed = True,
    also: Sequence[str] = (),
    place: Callable[[Write, Match], None] | None = None,
) -> Match:
    """`also` is the caller's own warnings, to be confirmed with any that are found here.

    `place` says which competition the saved match is for, and may refuse it.
    """
    with writing(group, by, Role.MEMBER) as write:
        match = Match(group=group, token=form_token, recorded_by=by.user, source=by.source)
        games = list(entered.sitting.games)
        _set_terms(write, match, entered)
        warnings = _set_score(match, entered.sitting, entered.noted or {})
        if saved := already_saved(Match, form_token):
            if (_facts(saved), saved.played(saved.game_list())) != (_facts(match), games):
                raise Conflict(f"This form has already saved a match: {saved.summary()}.")
            return saved
        others = twins_of(match).exclude(recorded_by=None).exclude(recorded_by=by.user)
        warnings = [*also, *map(common.same_result, others[:1]), *warnings]
        match.order = next_order(Match, match.date)
        match.save()
        dates = entered.game_dates
        rewrite_games(write, match, games, dates, [None] * len(games), last_day=match.date)
        log_result(write, match, "recorded")
        if place:
            place(write, match)
        in_one_day = set(dates) <= {None, match.date}
        _added(write, match, warnings, confirmed, in_one_day=in_one_day)
        return match


def resume_match(
    match: Match,
    sitting: Sitting,
    *,
    version: int | None,
    by: Actor,
    form_token: str = "",
    confirmed: Confirmed = True,
    also: Sequence[str] = (),
) -> None:
    """Carry on from the stored score. Either player may, however long ago the match began."""
    with writing(match.group, by, Role.MEMBER) as write:
        write.own(match)
        if match.was_played:
            by.require_may_correct(match)
        common.check_took_part(write, match.players)
        repeated = already_saved(Game, form_token) if sitting.games else None
        if _is_saved(match, sitting, repeated):
            return
        if match.deleted_at or match.score.finished:
            raise Refused(f"This match is {'deleted' if match.deleted_at else 'over'}.")
        if repeated or (version is not None and version != match.version):
            raise Conflict(f"This match has moved on while you had it open: {match.summary()}.")
        if sitting.date < match.date:
            raise Refused("A match cannot be resumed before it was last played.", field="date")
        common.check_date(write, sitting.date)
        before, games, start = match.snapshot(), match.game_list(), match.resumes_from()
        score, warnings = score_after(start, sitting, earlier=len(games))
        if goes_down(start.points, score.points):
            raise Refused("A score cannot go down. Correct the match instead.", field="first_score")
        if sitting.games and start != match.running_score(games)[-1]:
            match.noted |= {len(games): start.points}
        match.date, (match.first_score, match.second_score) = sitting.date, score.points
        match.order = next_order(Match, match.date)
        match.version += 1
        match.save()
        _add_games(write, match, sitting.games, form_token)
        log_result(write, match, "resumed", before=before)
        _added(write, match, [*also, *warnings], confirmed)


def correct_match(
    match: Match,
    entered: MatchInput,
    *,
    version: int | None,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    """Each game keeps its date and its place in history. A new date moves the last day's alone."""
    with correcting(match, version=version, by=by) as write:
        before, last_day, old_score = match.snapshot(), match.date, match.score
        stored, played, dates = match.game_list(), entered.sitting.games, entered.game_dates
        was, noted, old_players = match.played(stored), match.noted, match.players
        _set_terms(write, match, entered)
        if match.players == old_players[::-1]:
            was, old_score = match.played(stored), Score(old_score.length, old_score.points[::-1])
            noted = {games: points[::-1] for games, points in noted.items()}
        kept = identify(stored, was, played, entered.identities)
        if entered.noted is not None:
            warnings = _set_score(match, entered.sitting, entered.noted)
        else:
            warnings = _set_score(match, entered.sitting, _renumbered(noted, stored, kept))

        resumed_from = _resumed_from(match, by)
        staying = len(resumed_from["games"]) if resumed_from else 0
        if (
            match.date > last_day
            and _has_moved_on(old_score, match.score)
            and list(played[: len(was)]) == was
        ):
            staying = len(stored)  # more has been played since, which is no change of date
        for number, game in enumerate(kept):
            if game and game in stored[:staying]:
                dates[number] = dates[number] or game.date
        if match.date != last_day:
            match.order = order_on(match, match.date)
        rewrite_games(write, match, played, dates, kept, last_day=last_day)
        if resumed_from:
            _check_earlier_play_stands(resumed_from, before, match)
        # Asked here, and not by `correcting`, so that one answer covers both kinds of warning.
        match.save()
        write.confirm(BACKGAMMON, [last_day, match.date], confirmed=confirmed, also=warnings)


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


def _added(
    write: Write,
    match: Match,
    warnings: Sequence[str],
    confirmed: Confirmed,
    *,
    in_one_day: bool = True,
) -> None:
    """Ask about anything that looks wrong, and bring the tables up to date."""
    ends_history = in_one_day and queries.ends_history(match)
    if ends_history:
        require_confirmed(warnings, confirmed)
    else:  # it may take a knockout's fixture from a later match
        write.confirm(BACKGAMMON, [match.date], confirmed=confirmed, also=warnings)
    write.added(match, ends_history=ends_history)


def _set_terms(write: Write, match: Match, entered: MatchInput) -> None:
    if not 1 <= entered.length <= LONGEST_MATCH:
        raise Refused(f"A match cannot be to {entered.length} points.", field="length")
    if entered.unrated not in ("", *Unrated.values):
        raise Refused("An unrated match is a friendly or a walkover.", field="unrated")
    match.first, match.second = map(PlayerFinder(write).get_or_add, entered.players)
    common.check_different(*match.players)
    common.check_took_part(write, match.players)
    common.check_date(write, entered.sitting.date)
    match.date, match.length, match.unrated = entered.sitting.date, entered.length, entered.unrated


def _set_score(match: Match, sitting: Sitting, noted: NotedScores) -> list[str]:
    """Score the whole match, and return whatever looks wrong."""
    score, warnings = score_after(Score(match.length), sitting, noted)
    match.first_score, match.second_score = score.points
    match.noted = {games: points for games, points in noted.items() if games < len(sitting.games)}
    return warnings


def _renumbered(noted: NotedScores, stored: list[Game], kept: list[Game | None]) -> NotedScores:
    """Each noted score still follows the games that it followed, as far as they are kept."""

    def now_after(earlier: list[Game]) -> int:
        return max((n for n, game in enumerate(kept, 1) if game in earlier), default=0)

    return {now_after(stored[:games]): points for games, points in noted.items() if kept}


def _has_moved_on(old: Score, new: Score) -> bool:
    return not old.finished and new.points != old.points and not goes_down(old.points, new.points)


def _resumed_from(match: Match, by: Actor) -> Any:
    """The snapshot from before their own sitting, if that is all that they may correct."""
    resumption = match.resumption_by(by.user) if by.user and not by.may_fix(match) else None
    return resumption.before if resumption else None


def _check_earlier_play_stands(resumed_from: Any, before: Any, match: Match) -> None:
    games, after = len(resumed_from["games"]), match.snapshot()
    # The score that their own games began from is noted only if there are any.
    last = games if after["games"][games:] and before["games"][games:] else games - 1

    def earlier_play(facts: Any) -> list[object]:
        terms = [facts[name] for name in ("first", "second", "length", "unrated")]
        return [*terms, facts["games"][:games], [n for n in facts["noted"] if n[0] <= last]]

    if (
        earlier_play(after) != earlier_play(before)
        or goes_down(resumed_from["score"], match.score.points)
        or match.date.isoformat() < resumed_from["date"]
    ):
        raise Refused(
            "You can correct only what you added when you resumed this match. "
            "If anything else is wrong, flag it for an admin."
        )


def _add_games(
    write: Write, match: Match, played: Sequence[MatchGame], form_token: str = ""
) -> None:
    games: list[Game] = []
    for order, facts in enumerate(played, next_order(Game, match.date)):
        game = new_game(write)
        game.date, game.order = match.date, order
        set_match_game_facts(game, match, facts)
        game.token = "" if games else form_token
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
