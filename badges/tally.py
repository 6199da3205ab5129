"""Replays plays and ended seasons into badges."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from badges.models import Award, BadgeCount
from groups.derived import Rewrite, Totals
from ladders.history import Counted
from ladders.models import GameStanding, Standing
from ladders.tally import Replay
from scoring.badges import FAMILIES
from scoring.rating import is_upset
from seasons.archives import Honours

_AWARD = ("player", "slug", "date", "play")
_BADGES = {family.slug: family.badges for family in FAMILIES}
_SHORTEST_STREAK = _BADGES["streak"][0].milestone

# When something happened, and in which play. A season's honours have none.
Moment = tuple[dt.date, int | None]


@dataclass(slots=True)
class _Career:
    """For each family, the moments that count towards it. The nth earns the badge for n."""

    moments: defaultdict[str, list[Moment]] = field(default_factory=lambda: defaultdict(list))
    # Runs of wins that a defeat has ended. The one still going is in `moments`.
    streaks: list[list[Moment]] = field(default_factory=list)
    games: set[int] = field(default_factory=set)
    last_played: dt.date | None = None


def tally(
    replay: Replay, going_in: Sequence[Sequence[int]], ended: Sequence[Honours]
) -> list[Rewrite]:
    """From the ratings going in to each play, and the ended seasons, oldest first."""
    careers = _so_far(replay)
    for play, ratings in zip(replay.plays, going_in, strict=True):
        _add_play(careers, play, ratings)
    for season in ended:
        for player, family in _honoured(season):
            careers[player].moments[family].append((season.last_day, None))
    return _rewrites(replay, careers)


def _so_far(replay: Replay) -> defaultdict[int, _Career]:
    careers = defaultdict[int, _Career](_Career)
    if replay.resume:
        # The ladders' tables are as they were before this play: nothing is written yet.
        games = GameStanding.objects.filter(game__in=[play.game for play in replay.plays])
        for player, game in replay.stored(games).values_list("player", "game"):
            careers[player].games.add(game)
        standings = replay.stored(Standing.objects.all())
        for player, date in standings.values_list("player", "last_played"):
            careers[player].last_played = date
    return careers


def _add_play(careers: defaultdict[int, _Career], play: Counted, ratings: Sequence[int]) -> None:
    pk, date, game, _, players, finish, _ = play
    moment = (date, pk)
    for seat, player in enumerate(players):
        if player is None:
            continue
        career = careers[player]
        moments = career.moments
        moments["plays"].append(moment)
        if game not in career.games:
            career.games.add(game)
            moments["games"].append(moment)
        if career.last_played != date:
            career.last_played = date
            moments["nights"].append(moment)
        if finish.won[seat]:
            moments["wins"].append(moment)
            moments["streak"].append(moment)
            if is_upset(finish, ratings, seat):
                moments["upsets"].append(moment)
        elif finish.decisive:
            run = moments.pop("streak", [])
            # The first may carry on a stored streak. After that, only a long one matters.
            if len(run) >= _SHORTEST_STREAK or not career.streaks:
                career.streaks.append(run)
            if seat == finish.spoon:
                moments["spoon"].append(moment)


def _honoured(season: Honours) -> Iterator[tuple[int, str]]:
    yield from ((player, "seasons") for player in season.winners)
    yield from ((player, "champion") for title in season.titles for player in title.players)


def _rewrites(replay: Replay, careers: dict[int, _Career]) -> list[Rewrite]:
    stored = replay.stored(Award.objects.all())
    held = stored.values_list(*_AWARD) if replay.resume else ()
    awards = {(player, slug): (date, play) for player, slug, date, play in held}
    counts = Totals(
        replay.stored(BadgeCount.objects.all()),
        ["player", "family"],
        ["count"],
        resume=replay.resume,
    )

    def count(player: int, family: str, moments: list[Moment]) -> None:
        row = counts.rows[player, family]
        for badge in _BADGES[family]:
            if 0 < badge.milestone - row[0] <= len(moments):
                # A streak can pass the same milestone many times. The first time earns it.
                awards.setdefault((player, badge.slug), moments[badge.milestone - row[0] - 1])
        row[0] += len(moments)

    for player, career in careers.items():
        for run in career.streaks:
            count(player, "streak", run)
            del counts.rows[player, "streak"]
        for family, moments in career.moments.items():
            count(player, family, moments)
    wanted = ((*key, *moment) for key, moment in awards.items())
    return [counts.rewrite(replay.group), Rewrite.of(replay.group, stored, _AWARD, wanted)]
