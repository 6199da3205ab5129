"""Stops a player or game on an open sheet from being deleted, and clears their closed sheets."""

from collections.abc import Iterator

from groups.models import Named, Player
from groups.nights.live.models import Chair, Sheet


def holds() -> Iterator[tuple[str, str]]:
    """The public ids of the games and players on open sheets, each with that as its reason."""
    sheets = Sheet.objects.filter(status=Sheet.Status.OPEN)
    chairs = Chair.objects.filter(sheet__in=sheets, player__isnull=False)
    for public_id in {
        *sheets.values_list("game__public_id", flat=True),
        *chairs.values_list("player__public_id", flat=True),
    }:
        yield public_id, "is on a live score sheet that is still open"


def release(row: Named) -> None:
    """Delete a player's closed sheets, which would lack a seat. A game's sheets cascade."""
    if isinstance(row, Player):
        Sheet.objects.filter(chairs__player=row).delete()
