"""Changing who is at an open sheet's table. Seats are never renumbered, since taps name them."""

from collections.abc import Iterator
from contextlib import contextmanager

from groups.access.actors import Actor
from groups.errors import Refused
from groups.imports.files import check_seats
from groups.models import Role
from groups.nights.inputs import SeatInput
from groups.nights.live import queries
from groups.nights.live.models import Chair, Sheet, Tap
from groups.nights.live.queries import SheetSetup
from groups.nights.live.services import changing, require_open
from groups.nights.live.starting import new_chair
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write, writing


def seat_latecomer(sheet: Sheet, person: SeatInput, *, seats_seen: int, by: Actor) -> None:
    """Seat somebody, or bring them back. `seats_seen` tells a double tap from a second guest."""
    with _changing_table(sheet, by) as (write, setup):
        chair = new_chair(sheet, len(setup.chairs), person, PlayerFinder(write), setup.chairs)
        own = [
            other
            for other, seat in zip(setup.chairs, setup.seats, strict=True)
            if (seat.player, seat.guest_name) == (chair.player, chair.guest_name)
            and (chair.player or other.seat >= seats_seen)
        ]
        if own:
            _bring_back(setup, own[0], chair.team)
        else:
            check_seats(len(setup.chairs) + 1)
            chair.is_latecomer = True
            chair.save()


def _bring_back(setup: SheetSetup, chair: Chair, team: str) -> None:
    sheet = setup.sheet
    if team != chair.team and not sheet.summed:
        scored = Tap.objects.filter(sheet=sheet, kind=Tap.Kind.SCORE, seat=chair.seat)
        if scored.filter(is_cleared=False, undone_at=None).exists():
            name = setup.names[chair.seat]
            raise Refused(f"Points were scored on {name}’s side, so {name} must stay on it.")
    chair.status, chair.team = Chair.Status.PLAYING, team
    chair.save(update_fields=["status", "team"])


def set_chair_status(sheet: Sheet, seat: int, status: Chair.Status, *, by: Actor) -> None:
    """Say that somebody has left, should not be in the play at all, or is back."""
    with _changing_table(sheet, by) as (_, setup):
        if not 0 <= seat < len(setup.chairs):
            raise Refused("That player is not on this sheet.")
        chair = setup.chairs[seat]
        chair.status = status
        if not any(each.is_playing for each in setup.chairs):
            raise Refused("Somebody must stay at the table. Finish or abandon the sheet instead.")
        chair.save(update_fields=["status"])


@contextmanager
def _changing_table(sheet: Sheet, by: Actor) -> Iterator[tuple[Write, SheetSetup]]:
    """Under the group's lock, since a latecomer may be a new player."""
    with writing(sheet.group, by, Role.MEMBER) as write, changing(sheet, by):
        write.own(sheet)
        require_open(sheet)
        yield write, SheetSetup.of(queries.sheets().get(pk=sheet.pk))
        sheet.version += 1
