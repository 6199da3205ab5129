from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from groups.nights.live.models import Chair, Layout, Sheet, Tap
from groups.nights.models import Game, Seat
from groups.ui.wording import listed
from scoring.plays import Entry, Scoring, sides_of


@dataclass(frozen=True)
class SheetSetup:
    """A sheet's game and people as they are known today, after any renaming or merging."""

    sheet: Sheet
    game: Game
    # Both are by seat, and include anybody taken off the sheet. The seats are not saved.
    chairs: list[Chair]
    seats: list[Seat]

    @classmethod
    def of(cls, sheet: Sheet) -> "SheetSetup":
        seats: list[Seat] = []
        chairs = sorted(sheet.chairs.all(), key=lambda chair: chair.seat)
        taken = {c.player for c in chairs if c.player and not c.player.merged_into}
        for chair in chairs:
            player, guest_name = chair.player, chair.guest_name
            if player and player.merged_into:
                # Nobody can sit twice in a play, so one merged into a neighbour becomes a guest.
                if player.current in taken:
                    guest_name, player = player.name, None
                else:
                    player = player.current
                    taken.add(player)
            seats.append(Seat(player=player, guest_name=guest_name, team=chair.team))
        return cls(sheet, sheet.game.current, chairs, seats)

    @property
    def notes(self) -> list[str]:
        """What has happened to the game or its players since the sheet began."""
        game, notes = self.sheet.game, []
        if game != self.game:
            notes.append(f"{game} has been merged into {self.game}.")
        for chair, seat in zip(self.chairs, self.seats, strict=True):
            if chair.player and chair.player.merged_into:
                twice = "" if seat.player else ", who is also here, so that seat is now a guest's"
                notes.append(f"{chair.player} has been merged into {chair.player.current}{twice}.")
            elif chair.player and chair.player.is_retired:
                notes.append(f"{chair.player} is retired. The play will count all the same.")
        return notes

    @cached_property
    def names(self) -> list[str]:
        """Guests who would share a name are numbered, so that each can find their row."""
        names = [seat.name for seat in self.seats]
        return [
            f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
            for index, name in enumerate(names)
        ]

    @property
    def people(self) -> list[tuple[Chair, str]]:
        return list(zip(self.chairs, self.names, strict=True))

    @property
    def in_play(self) -> list[int]:
        """The seats that the play will have."""
        return [chair.seat for chair in self.chairs if chair.is_in_play]

    @property
    def names_in_play(self) -> list[str]:
        return [self.names[seat] for seat in self.in_play]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(chair.team for chair in self.chairs if chair.team))

    @property
    def starter(self) -> int | None:
        return self.sheet.starter if self.sheet.starter in self.in_play else None

    @property
    def starter_name(self) -> str:
        return "" if self.starter is None else self.names[self.starter]

    @cached_property
    def side_of(self) -> list[int]:
        """For each seat, the first seat on its side."""
        entries = [Entry(team=chair.team) for chair in self.chairs]
        sides = sides_of(entries, Scoring(self.sheet.scoring))
        return [sides.index(side) for side in sides]

    @property
    def row_of(self) -> list[int]:
        """For each seat, the seat whose row shows its score."""
        return list(range(len(self.chairs))) if self.sheet.summed else self.side_of

    def name_of(self, seats: list[int]) -> str:
        return "Everybody" if self.sheet.is_co_op else listed(self.names[seat] for seat in seats)


def chairs() -> "Prefetch[str]":
    return Prefetch("chairs", Chair.objects.select_related("player"))


def sheets() -> QuerySet[Sheet]:
    return Sheet.objects.select_related("game__merged_into").prefetch_related(chairs())


def unfinished() -> QuerySet[Sheet]:
    """The open sheets, newest first."""
    return sheets().filter(status=Sheet.Status.OPEN).order_by("-pk")


def late_taps() -> QuerySet[Tap]:
    """Late taps still to be applied or discarded, oldest first. A settled flag drops them."""
    return Tap.objects.filter(status=Tap.Status.LATE, flag__settled_at=None).order_by("pk")


def layouts() -> dict[Game, Layout]:
    """Each game's layout. One with none of its own takes that of a game merged into it."""
    found: dict[Game, Layout] = {}
    for layout in Layout.objects.select_related("game__merged_into").order_by("pk"):
        game = layout.game.current
        if game == layout.game or game not in found:
            found[game] = layout
    return found
