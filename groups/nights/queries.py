import datetime as dt
from collections.abc import Iterable

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from groups.models import Group, Player
from groups.nights.models import Game, Play, Seat
from groups.queries import current_players
from scoring.seasons import evening_of

# The pickers put first whatever appears in this many of the latest plays.
RECENT = 40


def tonight(group: Group) -> dt.date:
    return evening_of(timezone.localtime(timezone=group.zone))


def games() -> QuerySet[Game]:
    return Game.objects.filter(merged_into=None).order_by("name_key")


def plays() -> QuerySet[Play]:
    """Those not deleted, in the order they are replayed."""
    return Play.objects.filter(deleted_at=None).order_by("date", "order")


def with_seats(some: QuerySet[Play]) -> QuerySet[Play]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return some.select_related("game").prefetch_related(seats)


def latest_night() -> dt.date | None:
    return plays().values_list("date", flat=True).last()


def recent_first() -> tuple[list[Game], list[Player]]:
    """The games and players for a picker: those seen lately, then the rest by name."""
    latest = dict(plays().reverse().values_list("pk", "game")[:RECENT])
    seated = Seat.objects.filter(play__in=latest).values_list("play", "player")
    age = _first_seen(latest)
    game_age = _first_seen(latest.values())
    player_age = _first_seen(player for _, player in sorted(seated, key=lambda s: age[s[0]]))
    return (
        sorted(games().only("name", "scoring"), key=lambda g: game_age.get(g.pk, len(game_age))),
        sorted(current_players(), key=lambda p: player_age.get(p.pk, len(player_age))),
    )


def _first_seen(ids: Iterable[int]) -> dict[int, int]:
    return {pk: index for index, pk in enumerate(dict.fromkeys(ids))}
