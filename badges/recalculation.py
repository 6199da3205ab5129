"""Rebuilds the badges from the plays and the ended seasons."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from badges.models import Award, BadgeCount
from groups.replay.derived import Rewrite, Totals
from ladders.appearances import Appearance
from ladders.history import Counted
from ladders.models import GameStanding, Standing
from ladders.recalculation import Replay
from scoring.badges import FAMILIES
from scoring.rating import is_upset
from seasons.archives import Honours

_AWARD = ("player", "slug", "date", "play")
_BADGES = {family.slug: family.badges for family in FAMILIES}
_SHORTEST_STREAK = _BADGES["streak"][0].milestone


class _SeasonEnd(NamedTuple):
    """Stands in for the play that earns a badge, where a season does."""

    date: dt.date
    id: None = None


def recalculate(
    replay: Replay, appearances: Mapping[int, list[Appearance]], ended: Sequence[Honours]
) -> list[Rewrite]:
    """From each player's appearances in the replay, and the ended seasons, oldest first."""
    awards, seen = _Awards(replay), _seen_before(replay)
    for player, own in appearances.items():
        for family, plays in _qualifying_plays(own, seen[player]).items():
            awards.count(player, family, plays)
        carried_on, *later = _winning_runs(own)
        awards.count(player, "streak", carried_on)
        for run in later:
            awards.start_again(player, "streak")
            awards.count(player, "streak", run)
    for season in ended:
        for player, family in _honoured(season):
            awards.count(player, family, [_SeasonEnd(season.last_day)])
    return awards.rewrites()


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


def _qualifying_plays(own: list[Appearance], seen: set[int | dt.date]) -> dict[str, list[Counted]]:
    """For each family that counts plays, those of one player's that it counts."""
    plays = [each.play for each in own]
    wins = [each for each in own if each.won]
    return {
        "plays": plays,
        "wins": [win.play for win in wins],
        "upsets": [w.play for w in wins if is_upset(w.play.finish, w.going_in, w.seat)],
        "spoon": [each.play for each in own if each.seat == each.play.finish.spoon],
        "games": _first_of_each(plays, [play.game for play in plays], seen),
        "nights": _first_of_each(plays, [play.date for play in plays], seen),
    }


def _first_of_each(
    plays: list[Counted], things: Iterable[int | dt.date], seen: set[int | dt.date]
) -> list[Counted]:
    """The first play of each game or date that is not in `seen`."""
    firsts: dict[int | dt.date, Counted] = {}
    for thing, play in zip(things, plays, strict=True):
        if thing not in firsts and thing not in seen:
            firsts[thing] = play
    return list(firsts.values())


def _winning_runs(own: list[Appearance]) -> list[list[Counted]]:
    """The wins before any defeat, each later run that could earn a badge, and the run now going."""
    runs: list[list[Counted]] = [[]]
    for each in own:
        if each.won:
            runs[-1].append(each.play)
        elif each.lost:
            if len(runs) == 1 or len(runs[-1]) >= _SHORTEST_STREAK:
                runs.append([])
            else:
                runs[-1].clear()
    return runs


def _honoured(season: Honours) -> Iterator[tuple[int, str]]:
    yield from ((player, "seasons") for player in season.winners)
    yield from ((player, "champion") for title in season.titles for player in title.players)


@dataclass(slots=True)
class _Count:
    count: int = 0


class _Awards:
    """Each player's count in each family, and the badges that the counts have earned."""

    def __init__(self, replay: Replay) -> None:
        self._group, self._stored = replay.group, replay.stored(Award.objects.all())
        held = self._stored.values_list(*_AWARD) if replay.resume else ()
        self._awards = {(player, slug): (date, play) for player, slug, date, play in held}
        counts = replay.stored(BadgeCount.objects.all())
        self._counts = Totals(counts, ["player", "family"], _Count, resume=replay.resume)

    def count(self, player: int, family: str, feats: Sequence[Counted | _SeasonEnd]) -> None:
        """The nth feat that counts towards a family earns its badge for n."""
        if not feats:
            return
        row = self._counts.rows[player, family]
        for badge in _BADGES[family]:
            if 0 < (needed := badge.milestone - row.count) <= len(feats):
                feat = feats[needed - 1]
                # A streak can pass the same milestone many times. The first time earns it.
                self._awards.setdefault((player, badge.slug), (feat.date, feat.id))
        row.count += len(feats)

    def start_again(self, player: int, family: str) -> None:
        self._counts.rows.pop((player, family), None)

    def rewrites(self) -> list[Rewrite]:
        wanted = ((*key, *when) for key, when in self._awards.items())
        awards = Rewrite.of(self._group, self._stored, _AWARD, wanted)
        return [self._counts.rewrite(self._group), awards]
