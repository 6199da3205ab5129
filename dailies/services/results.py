"""Recording, pasting and correcting results. The server's clock says when each was finished."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from dailies import senders, shares
from dailies.catalogue import Mode
from dailies.counting import Exclusion
from dailies.inputs import ResultInput
from dailies.models import DailyResult, Puzzle, Rules
from dailies.rulebook import Rulebook, check_published
from dailies.senders import Stranger
from dailies.services.rules import find_puzzle
from dailies.typed_results import check_may_type
from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group, Player, ResultSource, Role
from groups.services.players import add_players
from groups.ui.wording import day
from groups.writes.players import PlayerFinder
from groups.writes.results import already_saved, correcting, log_result
from groups.writes.writing import Write, writing

MOST_IN_A_PASTE = 40


@dataclass(frozen=True)
class Pasted:
    """What became of each thing in a pasted text."""

    # Each result that was read, and whether it is new.
    results: list[tuple[DailyResult, bool]]
    # Why each impossible one was turned down.
    refusals: list[str]
    # Senders in a copied chat whose results were not kept: those who are not known to be any
    # player, and those whom the paster may not or chose not to enter.
    strangers: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    # Why anything else that looks like a result was not read.
    unread: list[str] = field(default_factory=list)


def record_result(
    group: Group,
    player: Player,
    slug: str,
    date: dt.date,
    entered: ResultInput,
    *,
    on_the_day: bool = False,
    form_token: str = "",
    now: dt.datetime | None = None,
    by: Actor,
) -> DailyResult:
    """Saves a typed result. With `on_the_day`, an admin vouches that it was on time."""
    now = now or timezone.now()  # before the lock, so that waiting for it makes nobody late
    with writing(group, by, Role.ADMIN if on_the_day else Role.MEMBER) as write:
        _check_player(write, player)
        if saved := already_saved(DailyResult, form_token):
            sent = (player, slug, date, entered)
            if (saved.player, saved.puzzle.slug, saved.date, ResultInput.of(saved)) != sent:
                raise Conflict(f"This form has already saved {saved.summary()}.")
            return saved
        rulebook = Rulebook(group)
        puzzle = find_puzzle(group, slug)
        result = build(group, player, puzzle, date, entered, None if on_the_day else now)
        check_enterable(rulebook, result, now, by)
        entered.check(puzzle)
        result.token = form_token
        _save(write, result, by.source)
        return result


def record_played(
    write: Write, player: Player, slug: str, date: dt.date, entered: ResultInput, now: dt.datetime
) -> DailyResult:
    """Saves the result of an attempt that the site refereed."""
    result = build(write.group, player, find_puzzle(write.group, slug), date, entered, now)
    _save(write, result, ResultSource.PLAYED)
    return result


def check_enterable(rulebook: Rulebook, result: DailyResult, now: dt.datetime, by: Actor) -> None:
    """A typed result must be for a puzzle that is published, and in that day's line-up."""
    puzzle, date = result.puzzle, result.date
    check_may_type(by, puzzle, rulebook.rules, field="puzzle")
    check_published(puzzle.name, date, now)
    if Exclusion.NOT_IN_LINE_UP in rulebook.exclusions(result):
        raise Refused(f"{puzzle} is not in the line-up for {day(date)}.", field="puzzle")


def paste(
    group: Group,
    player: Player | None,
    text: str,
    *,
    answers: Mapping[str, Player | Stranger] | None = None,
    on_the_day: bool = False,
    now: dt.datetime | None = None,
    by: Actor,
    confirmed: Confirmed = True,
) -> Pasted:
    """Keeps every possible result in the text. Pasting one again adds nothing.

    They are `player`'s, unless the text was copied from a chat. Then each is its sender's, and
    `answers` says who is meant by a sender that is not a player's name.
    """
    now = now or timezone.now()
    readings, unread = senders.readings(text), senders.unread(text)
    if not readings:
        advice = "Paste all that the puzzle's Share button gives you, or enter the result by hand."
        raise Refused(" ".join(["No result was found in that.", *unread, advice]), field="text")
    if sum(len(reading.shares) for reading in readings.values()) > MOST_IN_A_PASTE:
        raise Refused(f"Paste up to {MOST_IN_A_PASTE} results at a time.", field="text")
    pasted = Pasted([], [], unread=unread)
    possible: defaultdict[str | None, list[shares.Share]] = defaultdict(list)
    for sender, reading in readings.items():
        faults = [each.reason for each in reading.impossible]
        for share in reading.shares:
            if reason := shares.unpublished(share, now):
                faults.append(reason)
            else:
                possible[sender].append(share)
        pasted.refusals.extend(senders.signed(sender, fault) for fault in faults)

    with writing(group, by, Role.ADMIN if on_the_day else Role.MEMBER) as write:
        rulebook, at = Rulebook(group), None if on_the_day else now
        players = _identify(write, [name for name in possible if name is not None], answers or {})
        warnings = []
        for sender, sent in possible.items():
            if whose := require_player(player, by) if sender is None else players.get(sender):
                _check_player(write, whose)
                warnings += senders.clashes(whose, sent)
                pasted.results.extend(
                    _save_share(write, rulebook, whose, share, at) for share in sent
                )
            elif sender is not None:
                (pasted.left_out if sender in players else pasted.strangers).append(sender)
        require_confirmed(warnings, confirmed)
    return pasted


def require_player(player: Player | None, by: Actor) -> Player:
    """Refuses if there is no player to give a result to."""
    if player is None:
        advice = "Say whose result it is." if by.is_admin else "Claim your player first."
        raise Refused(advice, field="player")
    return player


def correct_result(
    result: DailyResult,
    entered: ResultInput,
    *,
    on_the_day: bool = False,
    version: int | None,
    by: Actor,
) -> None:
    """Its player, puzzle and date cannot change: delete it and enter another."""
    with correcting(result, version=version, by=by):
        entered.check(result.puzzle)
        if entered.mode == Mode.DAILY != result.mode:  # as good as typing in a new daily
            check_may_type(by, result.puzzle, Rules.objects.get(), field="mode")
        if (entered.outcome, entered.figure) != (result.outcome, result.figure):
            result.grid = ""
        result.outcome, result.figure = entered.outcome, entered.figure
        result.hints, result.mode = entered.hints, entered.mode
        if on_the_day:
            by.require(Role.ADMIN)
            result.finished_at = None


def build(
    group: Group,
    player: Player,
    puzzle: Puzzle,
    date: dt.date,
    entered: ResultInput,
    finished_at: dt.datetime | None,
) -> DailyResult:
    return DailyResult(
        group=group,
        player=player,
        puzzle=puzzle,
        date=date,
        finished_at=finished_at,
        **vars(entered),
    )


def _check_player(write: Write, player: Player) -> None:
    write.own(player)
    if not write.by.is_admin and player != write.by.player:
        raise PermissionDenied("Only an admin can enter somebody else's result.")
    if player.merged_into:
        raise Refused(f"{player} has been merged into {player.merged_into}.", field="player")


def _identify(
    write: Write, names: Collection[str], answers: Mapping[str, Player | Stranger]
) -> dict[str, Player | None]:
    """The player behind each sender, or None for one to leave out. Strangers have no entry."""
    found: dict[str, Player | None] = {}
    known = senders.known_players(write, [name for name in names if name not in answers])
    for name in names:
        answer = answers.get(name) or known.get(name)
        if answer == Stranger.ADD:
            add_players(write.group, [name], by=write.by)
            answer = PlayerFinder(write).get(name)
        if isinstance(answer, Player) and (write.by.is_admin or answer == write.by.player):
            found[name] = answer
        elif answer:
            found[name] = None
    return found


def _save_share(
    write: Write, rulebook: Rulebook, player: Player, share: shares.Share, at: dt.datetime | None
) -> tuple[DailyResult, bool]:
    """Saves a share unless it is here already. Returns the result, and whether it is new."""
    puzzle = find_puzzle(write.group, share.puzzle.slug)
    result = build(write.group, player, puzzle, share.date, ResultInput.shared(share), at)
    if twin := _duplicate_of(rulebook, result):
        return twin, False
    result.grid = share.grid
    is_by_api = write.by.source == ResultSource.API
    _save(write, result, ResultSource.API if is_by_api else ResultSource.PASTED)
    return result, True


def _duplicate_of(rulebook: Rulebook, result: DailyResult) -> DailyResult | None:
    """The same result, if it is stored. One sent early or late does not match one on time."""
    alike = DailyResult.objects.filter(
        player=result.player,
        puzzle=result.puzzle,
        date=result.date,
        deleted_at=None,
        **asdict(ResultInput.of(result)),
    )
    is_on_time = rulebook.is_on_time(result)
    twins = sorted(alike, key=lambda each: (not rulebook.is_on_time(each), each.pk))
    return next((each for each in twins if rulebook.is_on_time(each) or not is_on_time), None)


def _save(write: Write, result: DailyResult, source: ResultSource) -> None:
    result.recorded_by, result.source = write.by.user, source
    result.save()
    log_result(write, result, "recorded")
    write.settle(result)
