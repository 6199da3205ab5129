"""Starting, scoring and ending sheets. Only the play that a sheet saves is logged."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django_scopes import scope

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused
from groups.imports.files import check_seats
from groups.imports.values import WHOLE_DIGITS
from groups.models import Group, Role
from groups.names import PLAYER_NAME_LENGTH, clean_name, name_key, tidy
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.live import queries
from groups.nights.live.models import Chair, Layout, Sheet, Tap
from groups.nights.live.scores import SheetScores
from groups.nights.models import Game, Play
from groups.nights.queries import tonight
from groups.nights.services.games import GameFinder
from groups.nights.services.plays import record_play
from groups.streams.nudges import nudge
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write, writing
from scoring.plays import Entry, Scoring

MAX_CATEGORIES = 30
CATEGORY_LENGTH = 40
AMOUNT_DIGITS = 9
_CHANGING = ["status", "play", "version"]


@dataclass(frozen=True)
class TapInput:
    """A tap as a phone sends it."""

    key: str
    kind: str
    seat: int = 0
    line: int = 0
    amount: Decimal = Decimal(0)
    # The key of the change to undo or redo. An undo that arrives late must not take back
    # whatever somebody else has scored since.
    target: str = ""


def start_sheet(
    group: Group,
    game: str,
    seats: Sequence[SeatInput],
    *,
    scoring: Scoring,
    categories: Sequence[str] | None,
    form_token: str,
    by: Actor,
) -> Sheet:
    """`categories` is None for rounds, and empty for those that the game remembers."""
    with writing(group, by, Role.MEMBER) as write:
        if not scoring.by_score:
            raise Refused("On a sheet, the highest or the lowest score wins.", field="scoring")
        chosen = GameFinder(write).get_or_add(GameInput(game), scoring)
        sheet = Sheet(group=group, game=chosen, scoring=scoring.value, token=form_token)
        sheet.date, sheet.categories = tonight(group), _choose_categories(write, chosen, categories)
        chairs = _build_chairs(write, sheet, seats)
        if started := Sheet.objects.filter(token=form_token).first():
            its_chairs = started.chairs.order_by("seat")
            if _comparable(started, its_chairs) != _comparable(sheet, chairs):
                raise Conflict(f"This form has already started a sheet for {started.game}.")
            return started
        sheet.save()
        Chair.objects.bulk_create(chairs)
        return sheet


def _comparable(sheet: Sheet, chairs: Iterable[Chair]) -> tuple[object, ...]:
    """What must match for a second post of the start form to count as a repeat."""
    people = [(chair.player_id, chair.guest_name) for chair in chairs]
    return sheet.game_id, sheet.scoring, sheet.categories, people


def _build_chairs(write: Write, sheet: Sheet, seats: Sequence[SeatInput]) -> list[Chair]:
    if not seats:
        raise Refused("Who is playing? Add the players.")
    check_seats(len(seats))
    player_finder = PlayerFinder(write)
    chairs: list[Chair] = []
    for number, seat in enumerate(seats):
        player = None if seat.player is None else player_finder.get_or_add(seat.player)
        if player and any(chair.player == player for chair in chairs):
            raise Refused(f"{player} is at this table twice.")
        chair = Chair(group=write.group, sheet=sheet, seat=number, player=player)
        chair.guest_name = tidy(seat.guest_name)[:PLAYER_NAME_LENGTH]
        chairs.append(chair)
    return chairs


def _choose_categories(write: Write, game: Game, categories: Sequence[str] | None) -> list[str]:
    """The sheet's categories, which are also saved as the game's layout for next time."""
    layout = queries.layouts().get(game)
    names = [clean_name(n, limit=CATEGORY_LENGTH, field="categories") for n in categories or ()]
    if len(names) > MAX_CATEGORIES:
        raise Refused(f"A sheet can have up to {MAX_CATEGORIES} categories.", field="categories")
    if len({name_key(name) for name in names}) < len(names):
        raise Refused("Two categories have the same name.", field="categories")
    names = names or (layout.categories if layout else [])
    in_use = categories is not None
    if names:
        defaults = {"categories": names, "in_use": in_use}
        Layout.objects.update_or_create(group=write.group, game=game, defaults=defaults)
    elif in_use:
        raise Refused(f"{game} has no categories yet. Name them here.", field="categories")
    return names if in_use else []


@contextmanager
def changing(sheet: Sheet, by: Actor) -> Iterator[None]:
    """A transaction that holds the sheet's own lock, and saves it if its version has gone up.

    A sheet is not a result, so this takes no group lock. To hold both, take the group's first.
    """
    by.require(Role.MEMBER)
    with scope(group=sheet.group), transaction.atomic():
        sheet.refresh_from_db(fields=_CHANGING, from_queryset=Sheet.objects.select_for_update())
        version = sheet.version
        yield
        if sheet.version != version:
            sheet.save(update_fields=_CHANGING)
            nudge(sheet.group, sheet.topic, sheet.version)


def record_taps(sheet: Sheet, taps: Sequence[TapInput], *, by: Actor) -> dict[str, str]:
    """Count each tap once, in order. Returns the keys of those not counted, with the reasons.

    A sheet that has ended counts none, but keeps them as late taps.
    """
    refused = {}
    with changing(sheet, by):
        seats = sheet.chairs.count()
        known = Tap.objects.filter(sheet=sheet, key__in=[tap_input.key for tap_input in taps])
        statuses = dict(known.values_list("key", "status"))
        for tap_input in taps:
            if tap_input.key in statuses:
                continue
            try:
                tap = _new_tap(sheet, tap_input, seats, by)
                if sheet.is_open:
                    _count(sheet, tap)
                else:
                    tap.status = Tap.Status.LATE
            except Refused as refusal:
                refused[tap_input.key] = str(refusal)
            else:
                tap.save()
                statuses[tap_input.key] = tap.status
                sheet.version += 1
    late = [key for key, status in statuses.items() if status == Tap.Status.LATE]
    return refused | dict.fromkeys(late, f"The sheet had been {sheet.status}.")


def count_late_taps(sheet: Sheet, taps: Iterable[Tap]) -> None:
    """Inside `changing`. Correcting the sheet's play to match is the caller's job."""
    for tap in taps:
        # An undo or a redo that another phone has already made changes nothing.
        with suppress(Refused):
            _count(sheet, tap)
        tap.status = Tap.Status.COUNTED
        tap.save(update_fields=["status"])
        sheet.version += 1


def _new_tap(sheet: Sheet, tap_input: TapInput, seats: int, by: Actor) -> Tap:
    tap = Tap(group=sheet.group, sheet=sheet, key=tap_input.key, kind=tap_input.kind)
    tap.made_by, tap.sent_by = by.player, by.user
    if tap_input.kind != Tap.Kind.SCORE:
        tap.target = tap_input.target
        return tap
    if not 0 <= tap_input.seat < seats:
        raise Refused("That player is not on this sheet.")
    if not 1 <= tap_input.line <= sheet.last_line:
        raise Refused("That round or category is not on this sheet.")
    if abs(tap_input.amount) >= 10**AMOUNT_DIGITS:
        raise Refused(f"An amount can have up to {AMOUNT_DIGITS} digits.")
    tap.seat, tap.line, tap.amount = tap_input.seat, tap_input.line, tap_input.amount
    return tap


def _count(sheet: Sheet, tap: Tap) -> None:
    """Update the undo and redo stacks for a tap, or refuse an undo or redo that cannot apply."""
    changes = Tap.objects.filter(sheet=sheet, kind=Tap.Kind.SCORE, status=Tap.Status.COUNTED)
    if tap.kind == Tap.Kind.SCORE:
        changes.filter(undone_at__isnull=False, is_cleared=False).update(is_cleared=True)
        return
    change = changes.filter(key=tap.target).first()
    if change is None:
        raise Refused("That change is not on this sheet.")
    undoing = tap.kind == Tap.Kind.UNDO
    if undoing == (change.undone_at is not None):
        raise Refused(f"That change had already been {'undone' if undoing else 'redone'}.")
    if change.is_cleared:
        raise Refused("A newer change had cleared the redo.")
    change.undone_at = sheet.version if undoing else None
    change.save(update_fields=["undone_at"])


def finish_sheet(
    sheet: Sheet,
    *,
    totals: str,
    winners: Sequence[int] = (),
    rated: bool = True,
    note: str = "",
    by: Actor,
    confirmed: Confirmed = True,
) -> tuple[Play, bool]:
    """Save the sheet as a play. Returns the play, and whether it was this call that saved it.

    `totals` are those the finisher saw. `winners` are the seats that win a tie for the lead.
    """
    with writing(sheet.group, by, Role.MEMBER) as write, changing(sheet, by):
        write.own(sheet)
        if sheet.play:
            return sheet.play, False
        _require_open(sheet)
        scores = SheetScores.of(sheet)
        _check_can_finish(scores, totals, winners)
        won = winners if scores.tied_for_the_lead else ()
        seats = tuple(
            SeatInput(
                seat.player.name if seat.player else None,
                Entry(score=row.total, winner=row.seat in won),
                seat.guest_name,
            )
            for seat, row in zip(scores.setup.seats, scores.rows, strict=True)
        )
        game = GameInput(scores.setup.game.name)
        play_input = PlayInput("", sheet.date, game, seats, Scoring(sheet.scoring), rated, note)
        sheet.play = play = record_play(sheet.group, play_input, by=by, confirmed=confirmed)
        _set_status(sheet, Sheet.Status.FINISHED)
        return play, True


def _check_can_finish(scores: SheetScores, totals: str, winners: Sequence[int]) -> None:
    if not scores.done:
        raise Refused("Nothing has been scored yet.")
    if totals != scores.totals:
        raise Conflict("The totals changed while you were looking. These are the new ones.")
    if any(abs(row.total) >= 10**WHOLE_DIGITS for row in scores.rows):
        raise Refused(f"A total can have up to {WHOLE_DIGITS} digits.")
    check_tie_break([row.seat for row in scores.tied_for_the_lead], winners)


def check_tie_break(tied: Sequence[int], winners: Sequence[int]) -> None:
    if tied and not (winners and set(tied).issuperset(winners)):
        raise Refused("Say how the tie was settled.", field="winner")


def abandon_sheet(sheet: Sheet, *, by: Actor) -> None:
    _abandon_or_reopen(sheet, Sheet.Status.ABANDONED, by)


def reopen_sheet(sheet: Sheet, *, by: Actor) -> None:
    """Take back an abandonment, and count the taps that arrived meanwhile."""
    _abandon_or_reopen(sheet, Sheet.Status.OPEN, by)


def _abandon_or_reopen(sheet: Sheet, status: Sheet.Status, by: Actor) -> None:
    with changing(sheet, by):
        if sheet.status == Sheet.Status.FINISHED:
            raise Refused("This sheet has been finished, and its play saved.")
        _set_status(sheet, status)
        if sheet.is_open:
            count_late_taps(sheet, queries.late_taps().filter(sheet=sheet))


def _require_open(sheet: Sheet) -> None:
    if not sheet.is_open:
        raise Refused(f"The sheet had been {sheet.status}.")


def _set_status(sheet: Sheet, status: Sheet.Status) -> None:
    sheet.status = status
    sheet.version += 1
