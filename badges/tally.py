"""Replays plays and ended seasons into badges."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, compress
from typing import Any, TypeVar

from badges.models import Award, BadgeCount
from groups.derived import Rewrite, Totals
from ladders.careers import Career
from ladders.models import GameStanding, Standing
from ladders.tally import Replay
from scoring.badges import FAMILIES
from scoring.rating import is_upset
from seasons.archives import Honours

T = TypeVar("T")
# When something happened, and in which play. A season's honours have none.
Moment = tuple[dt.date, int | None]

_AWARD = ("player", "slug", "date", "play")
_BADGES = {family.slug: family.badges for family in FAMILIES}
_SHORTEST_STREAK = _BADGES["streak"][0].milestone


def tally(replay: Replay, careers: Mapping[int, Career], ended: Sequence[Honours]) -> list[Rewrite]:
    """From each player's part in the replay, and the ended seasons, oldest first."""
    cabinet, seen = _Cabinet(replay), _seen_before(replay)
    for player, career in careers.items():
        for family, plays in _feats(career).items():
            cabinet.count(player, family, plays, career.moment)
        for family, column in (("games", career.games), ("nights", career.dates)):
            new = [each for each in dict.fromkeys(column) if each not in seen[player]]
            cabinet.count(player, family, new, partial(_first_time, career, column))
        for after_a_defeat, run in _streaks(career):
            if after_a_defeat:
                cabinet.start_again(player, "streak")
            cabinet.count(player, "streak", run, career.moment)
    for season in ended:
        for player, family in _honoured(season):
            cabinet.count(player, family, [season], lambda season: (season.last_day, None))
    return cabinet.rewrites()


def _seen_before(replay: Replay) -> defaultdict[int, set[int | dt.date]]:
    """Which of the replay's games and dates are not new to each player."""
    seen = defaultdict[int, set[int | dt.date]](set)
    if replay.resume:
        # The ladders' tables are as they were before this play: nothing is written yet.
        games = GameStanding.objects.filter(game__in=[play.game for play in replay.plays])
        for player, game in replay.stored(games).values_list("player", "game"):
            seen[player].add(game)
        standings = replay.stored(Standing.objects.all())
        for player, date in standings.values_list("player", "last_played"):
            seen[player].add(date)
    return seen


def _feats(career: Career) -> dict[str, Sequence[int]]:
    """For the families that count plays, where in the career each such play is."""
    plays, finishes, seats = range(len(career.plays)), career.finishes, career.seats
    wins = list(compress(plays, career.won))
    return {
        "plays": plays,
        "wins": wins,
        "upsets": [n for n in wins if is_upset(finishes[n], career.going_in[n], seats[n])],
        "spoon": [n for n in plays if seats[n] == finishes[n].spoon],
    }


def _first_time(career: Career, column: Sequence[Any], thing: Any) -> Moment:
    return career.moment(column.index(thing))


def _streaks(career: Career) -> Iterator[tuple[bool, list[int]]]:
    """The runs of wins that matter, each with whether a defeat came before it.

    The first may carry on a stored streak, and the last is still going.
    """
    defeats = list(accumulate(career.lost))
    runs = defaultdict[int, list[int]](list)
    for win in compress(range(len(defeats)), career.won):
        runs[defeats[win]].append(win)
    long = (before for before, run in runs.items() if len(run) >= _SHORTEST_STREAK)
    return ((before > 0, runs[before]) for before in sorted({0, *long, defeats[-1]}))


def _honoured(season: Honours) -> Iterator[tuple[int, str]]:
    yield from ((player, "seasons") for player in season.winners)
    yield from ((player, "champion") for title in season.titles for player in title.players)


class _Cabinet:
    """Each player's count in each family, and the badges that the counts have earned."""

    def __init__(self, replay: Replay) -> None:
        self._group, self._stored = replay.group, replay.stored(Award.objects.all())
        held = self._stored.values_list(*_AWARD) if replay.resume else ()
        self._awards = {(player, slug): (date, play) for player, slug, date, play in held}
        counts = replay.stored(BadgeCount.objects.all())
        self._counts = Totals(counts, ["player", "family"], ["count"], resume=replay.resume)

    def count(
        self, player: int, family: str, feats: Sequence[T], when: Callable[[T], Moment]
    ) -> None:
        """The nth feat that counts towards a family earns its badge for n."""
        if not feats:
            return
        row = self._counts.rows[player, family]
        for badge in _BADGES[family]:
            if 0 < (needed := badge.milestone - row[0]) <= len(feats):
                # A streak can pass the same milestone many times. The first time earns it.
                self._awards.setdefault((player, badge.slug), when(feats[needed - 1]))
        row[0] += len(feats)

    def start_again(self, player: int, family: str) -> None:
        self._counts.rows.pop((player, family), None)

    def rewrites(self) -> list[Rewrite]:
        wanted = ((*key, *moment) for key, moment in self._awards.items())
        awards = Rewrite.of(self._group, self._stored, _AWARD, wanted)
        return [self._counts.rewrite(self._group), awards]
