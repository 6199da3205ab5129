"""Who is playing a day's puzzles now, and who is still to play."""

import datetime as dt
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from dailies.catalogue import Mode
from dailies.models import Puzzle, Streak, Total
from dailies.play.models import Attempt
from groups.models import Membership
from groups.queries import all_players, current_players
from groups.ui.wording import counted, listed
from scoring.days import Span

# Somebody who has made no move for this long has put the puzzle down.
IDLE_AFTER = dt.timedelta(minutes=5)
# A player with no account is expected for this long after their last result.
EXPECTED_FOR = dt.timedelta(days=14)
MOST_SHOWN = 6


@dataclass
class Presence:
    date: dt.date
    line_up: Sequence[Puzzle]
    now: dt.datetime

    @cached_property
    def at_play(self) -> set[tuple[int, str]]:
        """The player and the slug of each daily that is being played."""
        slugs = [puzzle.slug for puzzle in self.line_up]
        live = _dailies(self.date).filter(_is_live(self.now), slug__in=slugs)
        return set(live.values_list(Coalesce("player__merged_into", "player"), "slug"))

    @property
    def playing_now(self) -> str:
        """Ann (Pipes) and Bo (Trail)."""
        if not self.at_play:
            return ""
        named = [
            f"{player} ({listed(p for p in self.line_up if (player.pk, p.slug) in self.at_play)})"
            for player in all_players().filter(pk__in=self._playing)[:MOST_SHOWN]
        ]
        return _first_few(named, among=len(self._playing))

    @property
    def still_to_play(self) -> str:
        """Members and recent players who have no result yet, and are not playing."""
        recent = Streak.objects.filter(last__gte=self.date - EXPECTED_FOR).values("player")
        expected = Q(pk__in=recent) | Q(pk__in=Membership.objects.values("player"))
        played = Total.objects.filter(span=Span.DAY, start=self.date).values("player")
        awaited = current_players().filter(expected).exclude(pk__in=played)
        names = list(awaited.exclude(pk__in=self._playing).values_list("name", flat=True))
        return _first_few(names[:MOST_SHOWN], among=len(names))

    @property
    def _playing(self) -> set[int]:
        return {player for player, _ in self.at_play}


def fingerprint(date: dt.date, now: dt.datetime) -> str:
    """Changes when a daily is started, put down or taken up again. None moves the revision."""
    is_live = _is_live(now)
    figures = _dailies(date).aggregate(
        begun=Count("pk"), live=Count("pk", filter=is_live), which=Sum("pk", filter=is_live)
    )
    return f"{zlib.crc32(repr(figures).encode()):x}"


def _dailies(date: dt.date) -> QuerySet[Attempt]:
    return Attempt.objects.filter(mode=Mode.DAILY, date=date)


def _is_live(now: dt.datetime) -> Q:
    return Q(finished_at=None, moved_at__gt=now - IDLE_AFTER)


def _first_few(named: list[str], *, among: int) -> str:
    more = among - len(named)
    return listed([*named, counted(more, "other")] if more else named)
