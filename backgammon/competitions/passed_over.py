"""Matches that would fill an open fixture, but came before it was set.

Deleting an earlier round's match and recording it again leaves the later round's like this.
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from backgammon import queries as results
from backgammon.competitions.models import Choice, Fixture, Question
from backgammon.competitions.services.choices import may_choose
from backgammon.models import Match, Unrated
from groups.access.actors import Actor

MOST_SHOWN = 5


class Suggestion(NamedTuple):
    fixture: Fixture
    match: Match
    may_choose: bool


def suggestions(
    fixtures: Iterable[Fixture], actor: Actor, only: Match | None = None
) -> list[Suggestion]:
    """For any of these fixtures, which are from `queries.in_full`. The latest match is first."""
    # Of a pair's two in one competition, a match would fill the earlier.
    latest_first = sorted(fixtures, key=lambda each: each.round, reverse=True)
    ready = {(f.competition_id, *_key(f)): f for f in latest_first if f.is_ready}.values()
    if not ready:
        return []
    players = {player.pk for each in ready for player in each.players}
    matches = _unclaimed().filter(
        first__in=players,
        second__in=players,
        length__in={each.length for each in ready},
        date__gte=min(day for each in ready if (day := each.competition.starts_on)),
    )
    found = (
        Suggestion(fixture, match, may_choose(match, actor))
        for match in (matches.filter(pk=only.pk) if only else matches)
        for fixture in ready
        if _key(match) == _key(fixture) and _is_after_the_start(match, fixture)
    )
    return list(islice(found, MOST_SHOWN))


def _unclaimed() -> QuerySet[Match]:
    """Finished matches that count for nothing, though nobody has said so or been asked."""
    return (
        results.latest_matches()
        .filter(results.finished())
        .exclude(unrated=Unrated.FRIENDLY)
        .exclude(public_id__in=Fixture.objects.values("match"))
        .exclude(pk__in=Question.objects.values("match"))
        .exclude(pk__in=Choice.objects.filter(competition__deleted_at=None).values("match"))
    )


def _key(each: Match | Fixture) -> tuple[frozenset[int | None], int]:
    return frozenset((each.first_id, each.second_id)), each.length


def _is_after_the_start(match: Match, fixture: Fixture) -> bool:
    day, at = fixture.competition.starts_on, fixture.competition.starts_at
    return bool(day and at and (match.date, match.recorded_at) >= (day, at))
