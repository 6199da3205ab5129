"""Typing, pasting and correcting results. The server's clock says when each was finished."""

import datetime as dt
from dataclasses import asdict, dataclass

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from dailies import shares
from dailies.catalogue import MOST_HINTS, Mode, Outcome
from dailies.league import League, check_published
from dailies.models import DailyResult, Puzzle
from dailies.services.rules import find_puzzle
from groups.actors import Actor
from groups.errors import Conflict, Refused
from groups.models import Group, Player, Role
from groups.services.results import already_saved, correcting, log_result
from groups.wording import day
from groups.writing import Write, writing

MOST_IN_A_PASTE = 40


@dataclass(frozen=True)
class Go:
    """How a puzzle went."""

    outcome: Outcome
    figure: int | None = None  # before any hint cost
    hints: int = 0
    mode: Mode = Mode.DAILY

    @classmethod
    def of(cls, result: DailyResult) -> "Go":
        return cls(Outcome(result.outcome), result.figure, result.hints, Mode(result.mode))

    @classmethod
    def shared(cls, share: shares.Share) -> "Go":
        """With no hints, since phones leave them out of a share."""
        return cls(share.outcome, share.figure, 0, Mode.CATCH_UP if share.archive else Mode.DAILY)

    def check(self, puzzle: Puzzle) -> None:
        if (self.outcome == Outcome.SOLVED) != (self.figure is not None):
            raise Refused("A solved puzzle needs a result, and no other has one.", field="result")
        if self.figure is not None and (fault := puzzle.spec.fault(self.figure)):
            raise Refused(fault, field="result")
        if not 0 <= self.hints <= MOST_HINTS:
            raise Refused(f"Hints must be from 0 to {MOST_HINTS}.", field="hints")


@dataclass(frozen=True)
class Pasted:
    # Each result that was read, and whether it is new.
    results: list[tuple[DailyResult, bool]]
    # Why each impossible one was turned down.
    refusals: list[str]


def record_result(
    group: Group,
    player: Player,
    slug: str,
    date: dt.date,
    go: Go,
    *,
    on_the_day: bool = False,
    token: str = "",
    now: dt.datetime | None = None,
    by: Actor,
) -> DailyResult:
    """With `on_the_day`, an admin vouches that it was finished on its date."""
    now = now or timezone.now()  # before the lock, so that waiting for it makes nobody late
    with writing(group, by, Role.ADMIN if on_the_day else Role.MEMBER) as write:
        _check_player(write, player)
        if saved := already_saved(DailyResult, token):
            sent = (player, slug, date, go)
            if (saved.player, saved.puzzle.slug, saved.date, Go.of(saved)) != sent:
                raise Conflict(f"This form has already saved {saved.summary()}.")
            return saved
        league = League(group)
        puzzle = find_puzzle(group, slug)
        check_published(puzzle.name, date, now)
        if not league.is_in_line_up(puzzle, date):
            raise Refused(f"{puzzle} is not in the line-up for {day(date)}.", field="puzzle")
        go.check(puzzle)
        result = build(group, player, puzzle, date, go, None if on_the_day else now)
        result.token = token
        _save(write, result)
        return result


def paste(
    group: Group, player: Player, text: str, *, now: dt.datetime | None = None, by: Actor
) -> Pasted:
    """Keeps every possible result in the text. Pasting one again adds nothing."""
    now = now or timezone.now()
    reading = shares.read(text)
    if not reading.shares and not reading.impossible:
        raise Refused(
            "No result was found in that. Paste all that the puzzle's Share button gives you, "
            "or enter the result by hand.",
            field="text",
        )
    if len(reading.shares) > MOST_IN_A_PASTE:
        raise Refused(f"Paste up to {MOST_IN_A_PASTE} results at a time.", field="text")
    pasted = Pasted([], [each.reason for each in reading.impossible])
    with writing(group, by, Role.MEMBER) as write:
        _check_player(write, player)
        league = League(group)
        for share in reading.shares:
            if reason := shares.unpublished(share, now):
                pasted.refusals.append(reason)
                continue
            puzzle = find_puzzle(group, share.puzzle.slug)
            result = build(group, player, puzzle, share.date, Go.shared(share), now)
            twin = _twin(league, result)
            if twin is None:
                _save(write, result)
            pasted.results.append((twin or result, twin is None))
    return pasted


def correct_result(
    result: DailyResult, go: Go, *, on_the_day: bool = False, version: int | None, by: Actor
) -> None:
    """Its player, puzzle and date cannot change: delete it and enter another."""
    with correcting(result, version=version, by=by):
        go.check(result.puzzle)
        result.outcome, result.figure = go.outcome, go.figure
        result.hints, result.mode = go.hints, go.mode
        if on_the_day:
            by.require(Role.ADMIN)
            result.finished_at = None


def build(
    group: Group,
    player: Player,
    puzzle: Puzzle,
    date: dt.date,
    go: Go,
    finished_at: dt.datetime | None,
) -> DailyResult:
    return DailyResult(
        group=group, player=player, puzzle=puzzle, date=date, finished_at=finished_at, **vars(go)
    )


def _check_player(write: Write, player: Player) -> None:
    write.own(player)
    if not write.by.is_admin and player != write.by.player:
        raise PermissionDenied("Only an admin can enter somebody else's result.")
    if player.merged_into:
        raise Refused(f"{player} has been merged into {player.merged_into}.", field="player")


def _twin(league: League, result: DailyResult) -> DailyResult | None:
    """The same result, already here. One sent too early is no twin of one sent on time."""
    alike = DailyResult.objects.filter(
        player=result.player,
        puzzle=result.puzzle,
        date=result.date,
        deleted_at=None,
        **asdict(Go.of(result)),
    )
    is_on_time = league.is_on_time(result)
    twins = sorted(alike, key=lambda each: (not league.is_on_time(each), each.pk))
    return next((each for each in twins if league.is_on_time(each) or not is_on_time), None)


def _save(write: Write, result: DailyResult) -> None:
    result.recorded_by = write.by.user
    result.save()
    log_result(write, result, "recorded")
    write.settle(result)
