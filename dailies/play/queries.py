"""Finding attempts."""

import datetime as dt
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from dailies.catalogue import Mode
from dailies.models import DailyResult, Placing, Puzzle, Rules
from dailies.play.models import Attempt, GroupBoard
from dailies.rulebook import Rulebook
from groups.access.actors import Actor
from groups.models import Group, Player
from groups.queries import with_those_merged_in

ON_A_DAILY_BOARD = Q(mode__in=(Mode.DAILY, Mode.CATCH_UP))


def attempts() -> QuerySet[Attempt]:
    return Attempt.objects.select_related("board", "player")


def attempts_of(player: Player, among: QuerySet[Attempt]) -> list[Attempt]:
    """With those of any player who has been merged into this one."""
    return list(among.filter(player__in=with_those_merged_in(player)))


def dailies_of(player: Player, date: dt.date) -> dict[str, Attempt]:
    """Their attempt at each of a date's dailies, by slug."""
    among = Attempt.objects.filter(ON_A_DAILY_BOARD, date=date)
    return {attempt.slug: attempt for attempt in _finished_last(attempts_of(player, among))}


def left_to_play(
    player: Player, date: dt.date, puzzles: Sequence[Puzzle]
) -> dict[Puzzle, Attempt | None]:
    """Those of a date's puzzles that they have not finished, each with any attempt begun."""
    placings = Placing.objects.filter(date=date, puzzle__in=puzzles, player=player)
    done = set(placings.values_list("puzzle", flat=True))
    begun = dailies_of(player, date)
    left = {puzzle: begun.get(puzzle.slug) for puzzle in puzzles if puzzle.pk not in done}
    return {puzzle: own for puzzle, own in left.items() if not (own and own.is_over)}


def daily_of(player: Player, slug: str, date: dt.date) -> Attempt | None:
    among = attempts().filter(ON_A_DAILY_BOARD, slug=slug, date=date)
    return next(reversed(_finished_last(attempts_of(player, among))), None)


def unfinished(player: Player, **like: object) -> Attempt | None:
    among = attempts().filter(finished_at=None, **like).order_by("pk")
    return next(iter(attempts_of(player, among)), None)


def attempt_behind(result: DailyResult) -> Attempt | None:
    return attempts().filter(result=result).first() if result.was_played else None


def may_see(actor: Actor, attempt: Attempt, rulebook: Rulebook) -> bool:
    """The spoiler rule: an open daily is shown only to those who have finished it themselves."""
    if attempt.board.date is None or attempt.date <= rulebook.last_final_day():
        return True
    own = actor.player and daily_of(actor.player, attempt.slug, attempt.date)
    return bool(own and own.is_over)


def exported_attempts(group: Group) -> QuerySet[Attempt]:
    """Those that spoil nothing: finished, and not on a daily that is still open."""
    closed = Rulebook(group).last_final_day() if Rules.objects.exists() else dt.date.min
    is_safe = Q(board__date=None) | Q(board__date__lte=closed)
    return Attempt.objects.filter(is_safe, finished_at__isnull=False)


def exported_boards(group: Group) -> QuerySet[GroupBoard]:
    return GroupBoard.objects.filter(pk__in=exported_attempts(group).values("board"))


def _finished_last(found: Iterable[Attempt]) -> list[Attempt]:
    """After a merge a player may have two attempts at one daily. A finished one is what counts."""
    return sorted(found, key=lambda attempt: attempt.is_over)
