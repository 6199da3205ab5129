from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from groups.nights.live.models import Chair, Layout, Sheet, Tap
from groups.nights.models import Game, Seat


@dataclass(frozen=True)
class SheetSetup:
    """A sheet's game and people as they are known today, after any renaming or merging."""

    sheet: Sheet
    game: Game
    # Not saved: these are the seats that the play will have.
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
            seats.append(Seat(player=player, guest_name=guest_name))
        return cls(sheet, sheet.game.current, seats)

    @property
    def notes(self) -> list[str]:
        """What has happened to the game or its players since the sheet began."""
        game, notes = self.sheet.game, []
        if game != self.game:
            notes.append(f"{game} has been merged into {self.game}.")
        chairs = sorted(self.sheet.chairs.all(), key=lambda chair: chair.seat)
        for chair, seat in zip(chairs, self.seats, strict=True):
            if chair.player and chair.player.merged_into:
                twice = "" if seat.player else ", who is also here, so that seat is now a guest's"
                notes.append(f"{chair.player} has been merged into {chair.player.current}{twice}.")
            elif chair.player and chair.player.is_retired:
                notes.append(f"{chair.player} is retired. The play will count all the same.")
        return notes

    @property
    def names(self) -> list[str]:
        """Guests who would share a name are numbered, so that each can find their row."""
        names = [seat.name for seat in self.seats]
        return [
            f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
            for index, name in enumerate(names)
        ]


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
