"""What a sheet's taps add up to. live-tally.js does the same for taps still on the phone."""

from collections.abc import Iterable
from dataclasses import dataclass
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
    """One person's scores on a sheet, with their total and place."""

    seat: int
    name: str
    player: Player | None
    # By line. A line with no entry has not been scored, which is not the same as a nought.
    cells: dict[int, Decimal]
    total: Decimal
    place: int | None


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
    def rows(self) -> list[ScoreRow]:
        """In seating order. Nobody has a place until something is scored."""
        cells: list[dict[int, Decimal]] = [{} for _ in self.setup.seats]
        for tap in self.done:
            cells[tap.seat][tap.line] = cells[tap.seat].get(tap.line, 0) + tap.amount
        totals = [sum(own.values(), Decimal(0)) for own in cells]
        entries = [Entry(score=total if self.done else None) for total in totals]
        placings = place_seats(entries, Scoring(self.setup.sheet.scoring))
        return [
            ScoreRow(n, name, seat.player, cells[n], totals[n], placings[n].place)
            for n, (name, seat) in enumerate(zip(self.setup.names, self.setup.seats, strict=True))
        ]

    @property
    def leaders(self) -> list[ScoreRow]:
        return [row for row in self.rows if row.place == 1]

    @property
    def tied_for_the_lead(self) -> list[ScoreRow]:
        return self.leaders if len(self.leaders) > 1 else []

    @property
    def totals(self) -> str:
        """The totals as one string, which the finish form sends back to show what was seen."""
        return " ".join(plain(row.total) for row in self.rows)

    @property
    def latest_line(self) -> int:
        return max((tap.line for tap in self.done), default=1)

    def in_words(self, change: Tap) -> str:
        line = self.setup.sheet.line_name(change.line)
        return f"{self.rows[change.seat].name} {signed(change.amount)}, {line}"

    def as_json(self) -> dict[str, Any]:
        """The whole history, so that a phone with no signal can undo any of it."""
        sheet = self.setup.sheet
        return {
            "version": sheet.version,
            "status": sheet.status,
            "play": sheet.group.url("play", sheet.play.public_id) if sheet.play else None,
            "names": self.setup.names,
            "notes": self.setup.notes,
            "scoring": sheet.scoring,
            "categories": sheet.categories,
            "lastLine": sheet.last_line,
            "done": [_tap_as_json(tap) for tap in self.done],
            "undone": [_tap_as_json(tap) for tap in self.undone],
        }


def _tap_as_json(tap: Tap) -> dict[str, Any]:
    return {
        "key": tap.key,
        "seat": tap.seat,
        "line": tap.line,
        "amount": plain(tap.amount),
        "by": tap.made_by.name if tap.made_by else "",
    }
