"""Stops an entrant from being deleted, and clears the deleted competitions that name a player."""

from collections.abc import Iterator

from backgammon.competitions.models import Competition, Entrant
from groups.models import Named, Player


def holds() -> Iterator[tuple[str, str]]:
    entrants = Entrant.objects.filter(competition__deleted_at=None).order_by("competition")
    for public_id, name in entrants.values_list("player__public_id", "competition__name"):
        yield public_id, f"is entered in {name}"


def release(row: Named) -> None:
    """A deleted competition could not be restored without one of its entrants."""
    if isinstance(row, Player):
        entered = Entrant.objects.filter(player=row).values("competition")
        Competition.objects.filter(pk__in=entered).exclude(deleted_at=None).delete()
