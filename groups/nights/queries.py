import datetime as dt
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from groups.models import Alphabetical, Group, Player
from groups.nights.models import ExpansionUsed, Game, Play, Seat
from groups.queries import current_players
from scoring.seasons import evening_of

# The pickers put first whatever appears in this many of the latest plays.
RECENT = 40
# A regular is one of the latest players, or was in several of those plays.
LATEST_PLAYERS = 12
REGULAR_PLAYS = 3


def tonight(group: Group) -> dt.date:
    """The date of the group's current game night, which runs on into the small hours."""
    return evening_of(timezone.localtime(timezone=group.zone))


def games() -> QuerySet[Game]:
    return Game.objects.filter(merged_into=None).order_by(Alphabetical("name_key"))


def plays() -> QuerySet[Play]:
    """The plays not deleted, in the order they are replayed."""
    return Play.objects.filter(deleted_at=None).order_by("date", "order")


def with_seats(some: QuerySet[Play]) -> QuerySet[Play]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return some.select_related("game").prefetch_related(seats)


def with_details(some: QuerySet[Play]) -> QuerySet[Play]:
    """With their seats, and their expansions too."""
    used = Prefetch("expansions_used", ExpansionUsed.objects.select_related("expansion"))
    return with_seats(some).prefetch_related(used)


def latest_night() -> dt.date | None:
    return plays().values_list("date", flat=True).last()


class Pickers:
    """The games and players that a form offers: those seen lately, then the rest by name."""

    @cached_property
    def games(self) -> list[Game]:
        age = _first_seen(self._latest.values())
        return sorted(games().only("name", "scoring"), key=lambda game: age.get(game.pk, len(age)))

    @cached_property
    def players(self) -> list[Player]:
        seated, order = self._seated, _first_seen(self._latest)
        age = _first_seen(player for _, player in sorted(seated, key=lambda seat: order[seat[0]]))
        return sorted(current_players(), key=lambda player: age.get(player.pk, len(age)))

    @cached_property
    def regulars(self) -> list[Player]:
        plays = Counter(player for _, player in self._seated)
        latest, rest = self.players[:LATEST_PLAYERS], self.players[LATEST_PLAYERS:]
        return [*latest, *(player for player in rest if plays[player.pk] >= REGULAR_PLAYS)]

    @property
    def former_games(self) -> list[str]:
        """Names that are not offered, but add nothing new if they are typed."""
        return list(Game.objects.exclude(merged_into=None).values_list("name", flat=True))

    @property
    def former_players(self) -> list[str]:
        former = Player.objects.filter(Q(is_retired=True) | Q(merged_into__isnull=False))
        return list(former.values_list("name", flat=True))

    @cached_property
    def _seated(self) -> list[tuple[int, int]]:
        return list(Seat.objects.filter(play__in=self._latest).values_list("play", "player"))

    @cached_property
    def _latest(self) -> dict[int, int]:
        return dict(plays().reverse().values_list("pk", "game")[:RECENT])


def _first_seen(ids: Iterable[int]) -> dict[int, int]:
    return {pk: index for index, pk in enumerate(dict.fromkeys(ids))}
