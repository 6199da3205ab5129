"""Replays plays and ended seasons into badges."""

import datetime as dt
from collections.abc import Iterator, Sequence

from badges.models import Award, BadgeCount
from groups.derived import Rewrite, Totals
from ladders.history import Counted
from ladders.models import GameStanding, Standing
from ladders.tally import Replay
from scoring.badges import BADGES
from scoring.rating import is_upset
from seasons.archives import Honours

_EARNED_AT = {(badge.family, badge.milestone): badge.slug for badge in BADGES}
_AWARD = ("player", "slug", "date", "play")


def tally(
    replay: Replay, going_in: Sequence[Sequence[int]], ended: Sequence[Honours]
) -> list[Rewrite]:
    """From the ratings going in to each play, and the ended seasons, oldest first."""
    cabinets = _Cabinets(replay)
    for play, ratings in zip(replay.plays, going_in, strict=True):
        cabinets.add_play(play, ratings)
    for season in ended:
        for player, family in _honoured(season):
            cabinets.count(player, family, season.last_day, None)
    return cabinets.rewrites()


def _honoured(season: Honours) -> Iterator[tuple[int, str]]:
    yield from ((player, "seasons") for player in season.winners)
    yield from ((player, "champion") for title in season.titles for player in title.players)


class _Cabinets:
    """Every player's counts and awards, on their way through the history."""

    def __init__(self, replay: Replay) -> None:
        self.group = replay.group
        self.stored = replay.stored(Award.objects.all())
        counts = replay.stored(BadgeCount.objects.all())
        self.counts = Totals(counts, ["player", "family"], ["count"], resume=replay.resume)
        self.awards: dict[tuple[int, str], tuple[dt.date, int | None]] = {}
        self.games: set[tuple[int, int]] = set()
        self.last_played: dict[int, dt.date] = {}
        if replay.resume:
            # The ladders' tables are as they were before this play: nothing is written yet.
            games = GameStanding.objects.filter(game__in=[play.game for play in replay.plays])
            self.games.update(replay.stored(games).values_list("player", "game"))
            standings = replay.stored(Standing.objects.all())
            self.last_played.update(standings.values_list("player", "last_played"))
            for player, slug, date, play in self.stored.values_list(*_AWARD):
                self.awards[player, slug] = (date, play)

    def count(self, player: int, family: str, date: dt.date, play: int | None) -> None:
        row = self.counts.rows[player, family]
        row[0] += 1
        if slug := _EARNED_AT.get((family, row[0])):
            # A streak can pass the same milestone many times. The first time earns it.
            self.awards.setdefault((player, slug), (date, play))

    def add_play(self, play: Counted, ratings: Sequence[int]) -> None:
        pk, date, game, _, players, finish, _ = play
        for seat, player in enumerate(players):
            if player is None:
                continue
            self.count(player, "plays", date, pk)
            if (player, game) not in self.games:
                self.games.add((player, game))
                self.count(player, "games", date, pk)
            if self.last_played.get(player) != date:
                self.last_played[player] = date
                self.count(player, "nights", date, pk)
            if finish.won[seat]:
                self.count(player, "wins", date, pk)
                self.count(player, "streak", date, pk)
                if is_upset(finish, ratings, seat):
                    self.count(player, "upsets", date, pk)
            elif finish.decisive:
                self.counts.rows.pop((player, "streak"), None)
                if seat == finish.spoon:
                    self.count(player, "spoon", date, pk)

    def rewrites(self) -> list[Rewrite]:
        awards = ((*held, *earned) for held, earned in self.awards.items())
        return [
            self.counts.rewrite(self.group),
            Rewrite.of(self.group, self.stored, _AWARD, awards),
        ]
