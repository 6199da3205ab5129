"""Reads the details of many saved plays, a few thousand at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from groups.nights.models import ExpansionUsed, Play, Seat
from groups.replay.bulk import in_parts

PLAY_DETAILS = ("location", "minutes", "variant")
_SEAT_COLUMNS = ("pk", "play_id", "player_id", "guest_name", "score", "place", "role", "started")


class SavedPlay(NamedTuple):
    play: Play
    # In order, as named tuples of `_SEAT_COLUMNS`: models would take several times as long.
    seats: list[Any]
    expansions: set[str]  # public ids


def saved_plays(public_ids: Iterable[str]) -> Iterator[SavedPlay]:
    """Deleted ones too."""
    for part in in_parts(list(public_ids)):
        plays = list(Play.objects.filter(public_id__in=part).defer("note").order_by("pk"))
        ids = [play.pk for play in plays]
        seats, expansions = defaultdict(list), defaultdict(set)
        rows = Seat.objects.filter(play__in=ids).order_by("pk")
        for seat in rows.values_list(*_SEAT_COLUMNS, named=True):
            seats[seat.play_id].append(seat)
        used = ExpansionUsed.objects.filter(play__in=ids)
        for pk, public_id in used.values_list("play", "expansion__public_id"):
            expansions[pk].add(public_id)
        yield from (SavedPlay(play, seats[play.pk], expansions[play.pk]) for play in plays)
