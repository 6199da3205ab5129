"""Results of house puzzles that were not played here, and who may type one in."""

from django.db.models import QuerySet

from dailies.catalogue import HOUSE_SLUGS
from dailies.models import DailyResult, Puzzle, Rules
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import ResultSource


def typed_results() -> QuerySet[DailyResult]:
    """With those from imports and the API, which the site did not referee either."""
    house = Puzzle.objects.filter(slug__in=HOUSE_SLUGS)
    kept = DailyResult.objects.filter(puzzle__in=house, deleted_at=None)
    return kept.exclude(source=ResultSource.PLAYED)


def may_type(actor: Actor, puzzle: Puzzle, rules: Rules) -> bool:
    is_exempt = actor.is_admin or actor.source == ResultSource.API
    return actor.is_member and (is_exempt or rules.members_may_type or not puzzle.is_house)


def check_may_type(actor: Actor, puzzle: Puzzle, rules: Rules, *, field: str) -> None:
    if not may_type(actor, puzzle, rules):
        raise Refused(
            f"In this group {puzzle} is played on the site, and only an admin can type in a "
            "result. Play it from today's puzzles.",
            field=field,
        )
