"""What a sheet's taps add up to. live-tally.js does the same for taps still on the phone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from groups.models import Player
from groups.nights.live.models import Sheet, Tap
from groups.nights.live.queries import SheetSetup
from groups.ui.wording import plain, signed
from scoring.plays import Entry, Scoring, place_seats


@dataclass(frozen=True)
class ScoreRow:
    """The scores of one person, or of a whole side, with their total and the side's place."""

    # The seat that its taps name, and the seats of its people.
    seat: int
    seats: list[int]
    name: str
    # Guests are not among them.
    players: list[Player]
    team: str
    # By line. A line with no entry has not been scored, which is not the same as a nought.
    cells: dict[int, Decimal]
    total: Decimal
    has_left: bool
    place: int | None = None

    @property
    def player(self) -> Player | None:
        """None for a guest, and for several people."""
        return self.players[0] if self.players and len(self.seats) == 1 else None


@dataclass(frozen=True)
class SheetScores:
    """A sheet's totals and places, from its counted taps, with its undo and redo stacks."""

    setup: SheetSetup
    # Each ends with the change that the next undo, or the next redo, is for.
    done: list[Tap]
    undone: list[Tap]

    @classmethod
    def of(cls, sheet: Sheet) -> "SheetScores":
        taps = Tap.objects.filter(
            sheet=sheet, kind=Tap.Kind.SCORE, status=Tap.Status.COUNTED, is_cleared=False
        )
        shown = ("key", "kind", "seat", "line", "amount", "undone_at", "made_by__name")
        changes = taps.select_related("made_by").only(*shown).order_by("pk")
        done = [tap for tap in changes if tap.undone_at is None]
        undone = [tap for tap in changes if tap.undone_at is not None]
        return cls(SheetSetup.of(sheet), done, sorted(undone, key=lambda tap: tap.undone_at or 0))

    def after(self, taps: Iterable[Tap]) -> "SheetScores":
        """The sheet as it would be if these were counted too."""
        done, undone = [*self.done], [*self.undone]
        for tap in taps:
            if tap.kind == Tap.Kind.SCORE:
                done.append(tap)
                undone.clear()
                continue
            source, to = (done, undone) if tap.kind == Tap.Kind.UNDO else (undone, done)
            if change := next((each for each in source if each.key == tap.target), None):
                source.remove(change)
                to.append(change)
        return SheetScores(self.setup, done, undone)

    @cached_property
    def sides(self) -> list[ScoreRow]:
        """In seating order. Nobody has a place until something is scored, or ever in co-op."""
        sides, sheet = self._gathered(self.setup.side_of), self.setup.sheet
        if not self.done or sheet.is_co_op:
            return sides
        entries = [Entry(score=None if side.has_left else side.total) for side in sides]
        placings = place_seats(entries, Scoring(sheet.scoring))
        return [replace(side, place=p.place) for side, p in zip(sides, placings, strict=True)]

    @cached_property
    def rows(self) -> list[ScoreRow]:
        """What is scored: the sides, unless team-mates have a score each."""
        if not self.setup.sheet.summed:
            return self.sides
        rows = self._gathered(self.setup.row_of)
        return [replace(row, place=self.side_with(row.seat).place) for row in rows]

    def side_with(self, seat: int) -> ScoreRow:
        return next(side for side in self.sides if side.seat == self.setup.side_of[seat])

    def _gathered(self, under: list[int]) -> list[ScoreRow]:
        """Rows that gather each seat's people and scores under the seat given for it."""
        setup = self.setup
        members: dict[int, list[int]] = {}
        for seat in setup.in_play:
            members.setdefault(under[seat], []).append(seat)
        cells: dict[int, dict[int, Decimal]] = {seat: {} for seat in under}
        for tap in self.done:
            # A team's one score outlasts the chair that it was entered under.
            if setup.chairs[tap.seat].is_in_play or not setup.sheet.summed:
                own = cells[under[tap.seat]]
                own[tap.line] = own.get(tap.line, 0) + tap.amount
        return [
            ScoreRow(
                seat,
                seats,
                setup.name_of(seats),
                [player for each in seats if (player := setup.seats[each].player)],
                setup.chairs[seat].team,
                cells[seat],
                sum(cells[seat].values(), Decimal(0)),
                has_left=not any(setup.chairs[each].is_playing for each in seats),
            )
            for seat, seats in sorted(members.items())
        ]

    @cached_property
    def by_seat(self) -> dict[int, Decimal | None]:
        """The score that the play gets for each seat. A side that left has none, so is last."""
        return {
            seat: row.total if self.done and not self.side_with(seat).has_left else None
            for row in self.rows
            for seat in row.seats
        }

    @property
    def leaders(self) -> list[ScoreRow]:
        return [side for side in self.sides if side.place == 1]

    @property
    def tied_for_the_lead(self) -> list[ScoreRow]:
        return self.leaders if len(self.leaders) > 1 else []

    @property
    def totals(self) -> str:
        """The totals as one string, which the finish form sends back to show what was seen."""
        totals = " ".join(plain(row.total) for row in self.rows)
        is_changed = any(chair.is_latecomer or not chair.is_playing for chair in self.setup.chairs)
        return f"{totals} {self.table}" if is_changed else totals

    @property
    def table(self) -> str:
        """Changes when somebody comes, goes or changes sides."""
        seats = zip(self.setup.chairs, self.setup.side_of, strict=True)
        return "".join(f"{chair.status[0]}{side}" for chair, side in seats)

    @cached_property
    def row_names(self) -> list[str]:
        """For each seat, the name on its row."""
        names = {row.seat: row.name for row in self.rows}
        seats = zip(self.setup.row_of, self.setup.names, strict=True)
        return [names.get(row, own) for row, own in seats]

    @property
    def latest_line(self) -> int:
        return max((tap.line for tap in self.done), default=1)

    def in_words(self, change: Tap) -> str:
        line = self.setup.sheet.line_name(change.line)
        return f"{self.row_names[change.seat]} {signed(change.amount)}, {line}"

    def as_json(self) -> dict[str, Any]:
        """The whole history, so that a phone with no signal can undo any of it."""
        sheet = self.setup.sheet
        return {
            "version": sheet.version,
            "status": sheet.status,
            "play": sheet.group.url("play", sheet.play.public_id) if sheet.play else None,
            "names": self.row_names,
            "people": self.setup.names,
            "table": self.table,
            "rowOf": self.setup.row_of,
            "rows": [
                {"seat": row.seat, "side": side.seat, "isOut": side.has_left}
                for row in self.rows
                for side in [self.side_with(row.seat)]
            ],
            "firstSeats": sum(not chair.is_latecomer for chair in self.setup.chairs),
            "starter": self.setup.starter,
            "timer": sheet.timer.as_json(),
            "notes": self.setup.notes,
            "scoring": sheet.scoring,
            "categories": sheet.categories,
            "lastLine": sheet.last_line,
            "done": [_tap_as_json(tap) for tap in self.done],
            "undone": [_tap_as_json(tap) for tap in self.undone],
        }


def for_older_page(state: dict[str, Any]) -> dict[str, Any]:
    """A page from before sheets took latecomers fails on a seat that it has no row for."""
    seats = state["firstSeats"]
    if seats == len(state["names"]):
        return state
    return state | {
        "names": state["names"][:seats],
        "notes": [*state["notes"], "Somebody has joined the table. Reload the page to see them."],
        **{key: [tap for tap in state[key] if tap["seat"] < seats] for key in ("done", "undone")},
    }


def _tap_as_json(tap: Tap) -> dict[str, Any]:
    return {
        "key": tap.key,
        "seat": tap.seat,
        "line": tap.line,
        "amount": plain(tap.amount),
        "by": tap.made_by.name if tap.made_by else "",
    }
