"""Who is playing a day's puzzles now, and who is still to play."""

import datetime as dt
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q

from dailies.catalogue import Mode
from dailies.models import Puzzle, Streak, Total
from dailies.play.models import Attempt
from groups.models import Player
from groups.queries import all_players, current_players, merged_into
from groups.ui.wording import counted, listed
from scoring.days import Span

# Somebody who has made no move for this long has put the puzzle down.
IDLE_AFTER = dt.timedelta(minutes=5)
# A player with no account is expected for this long after their last result.
EXPECTED_FOR = dt.timedelta(days=14)
MOST_SHOWN = 6


class Unfinished(NamedTuple):
    """A daily that somebody has begun."""

    player: int
    slug: str
    is_live: bool


def unfinished_on(date: dt.date, now: dt.datetime) -> list[Unfinished]:
    begun = Attempt.objects.filter(mode=Mode.DAILY, date=date, finished_at=None)
    is_live = ExpressionWrapper(Q(moved_at__gt=now - IDLE_AFTER), BooleanField())
    rows = begun.values_list("player", "slug", is_live, "player__merged_into")
    # Every open Board asks for these, and a merge in mid-puzzle is rare.
    kept = merged_into(Player) if any(into for *_, into in rows) else {}
    return [Unfinished(kept.get(who, who), slug, live) for who, slug, live, _ in rows]


def fingerprint(unfinished: Sequence[Unfinished]) -> str:
    """Changes when a daily is started, put down or taken up again. None moves the revision."""
    return f"{zlib.crc32(repr(sorted(unfinished)).encode()):x}"


@dataclass
class Presence:
    date: dt.date
    line_up: Sequence[Puzzle]
    unfinished: Sequence[Unfinished]

    @cached_property
    def at_play(self) -> set[tuple[int, str]]:
        """The player and the slug of each daily that is being played."""
        slugs = {puzzle.slug for puzzle in self.line_up}
        return {(who, slug) for who, slug, is_live in self.unfinished if is_live and slug in slugs}

    @property
    def playing_now(self) -> str:
        """Ann (Pipes) and Bo (Trail)."""
        if not self.at_play:
            return ""
        named = [
            f"{player} ({listed(p for p in self.line_up if (player.pk, p.slug) in self.at_play)})"
            for player in all_players().filter(pk__in=self.playing)[:MOST_SHOWN]
        ]
        return _first_few(named, among=len(self.playing))

    @property
    def still_to_play(self) -> str:
        """Members and recent players who have no result yet, and are not playing."""
        recent = Streak.objects.filter(last__gte=self.date - EXPECTED_FOR).values("player")
        expected = Q(pk__in=recent) | Q(membership__isnull=False)
        played = Total.objects.filter(span=Span.DAY, start=self.date).values("player")
        awaited = current_players().filter(expected).exclude(pk__in=played)
        names = [name for pk, name in awaited.values_list("pk", "name") if pk not in self.playing]
        return _first_few(names[:MOST_SHOWN], among=len(names))

    @cached_property
    def playing(self) -> set[int]:
        return {player for player, _ in self.at_play}


def _first_few(named: list[str], *, among: int) -> str:
    more = among - len(named)
    return listed([*named, counted(more, "other")] if more else named)
