"""Game nights' part of a group's home, gathered from the apps that they span."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from badges import home as medals
from groups.home_parts import NEWS_WINDOW, Figure, Highlight, Item, News, Reader
from groups.nights import home as plays
from groups.nights import queries
from groups.nights.live.home import OpenSheets
from groups.nights.models import Play
from groups.nights.planning.home import Diary
from groups.standings.rankings import Ranking
from ladders import home as ratings
from ladders import queries as ladder
from ladders.models import Standing
from seasons import home as league
from seasons.tables import Season, season_on_show


class NightsHome:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.notices = ["live/waiting.html"] if reader.is_member else []
        self._sheets, self._diary = OpenSheets(reader), Diary(reader)

    def waiting(self) -> list[Item]:
        return [*self._sheets.waiting(), *self._diary.waiting()]

    def also_on(self) -> list[Item]:
        return [*self._sheets.also_on(), *self._diary.also_on()]

    def news(self) -> Iterator[News]:
        if not self._latest:
            return
        highlights: defaultdict[int, list[Highlight]] = defaultdict(list)
        for find in (plays.record_scores, ratings.promotions, medals.medals_earned):
            for play_id, highlight in find(self._latest):
                highlights[play_id].append(highlight)
        # A night's plays can be reordered, so none is put after one that was played later.
        at = self.reader.now
        for play in self._latest:
            at = min(play.recorded_at, at - dt.timedelta.resolution)
            yield plays.news_of(play, self.reader.group, at, highlights[play.pk])
        yield from league.last_season_won(self.reader.group, since=self._latest[-1].date)

    def figures(self) -> Iterator[Figure]:
        if self._latest:
            yield from league.figures(self.reader, *self.seasons)
            yield from ratings.figures(self.reader, self.by_rating)

    @cached_property
    def seasons(self) -> tuple[Season, Season]:
        return season_on_show(self.reader.group, self._latest[0].date)

    @cached_property
    def by_rating(self) -> Ranking[Standing]:
        return ladder.ratings(ladder.standings())

    @cached_property
    def _latest(self) -> list[Play]:
        return list(queries.with_seats(queries.plays().reverse())[:NEWS_WINDOW])
