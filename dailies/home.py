"""The puzzles' part of a group's home."""

import datetime as dt
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import Count, Max, OuterRef, Subquery

from dailies import standings
from dailies.models import DAILIES, Day, Leader, Streak, Total
from dailies.play import queries as attempts
from dailies.rulebook import Rulebook
from dailies.wording import points_in_words
from groups.home_parts import (
    Figure,
    Highlight,
    Item,
    News,
    Reader,
    end_of,
    leaders,
    named,
    placed,
)
from groups.ui.wording import counted, number
from scoring.days import DAY, Span

DAYS_OF_NEWS = 4
# A group's first days would all be records.
DAYS_BEFORE_A_RECORD = 7
_TODAY = ("Today", Span.DAY, "puzzle_today")
_WEEK = ("This week", Span.WEEK, "puzzle_week")
_ALL_TIME = ("All-time", Span.ALL_TIME, "puzzle_all_time")


class DailiesHome:
    notices = ()

    def __init__(self, reader: Reader) -> None:
        self.reader, self.group, self.today = reader, reader.group, reader.group.today()

    @cached_property
    def _rulebook(self) -> Rulebook:
        return Rulebook(self.group)

    def waiting(self) -> Iterator[Item]:
        """All of today's puzzles that are left count as one thing to do."""
        player = self.reader.active_player
        if not player or not (puzzles := self._rulebook.open_now(self.today, self.reader.now)):
            return
        if left := attempts.left_to_play(player, self.today, puzzles):
            how_many = counted(len(left), "puzzle")
            title = f"{how_many} {'to play' if list(left) == puzzles else 'left'} today"
            due = end_of(self.today, self.group)
            detail = named(left)
            # Its clock may be running.
            if unfinished := [puzzle for puzzle, attempt in left.items() if attempt]:
                detail = f"You have yet to finish {named(unfinished)}"
            yield Item(DAILIES, title, detail, self.group.url("puzzle_today"), due=due)

    def also_on(self) -> list[Item]:
        return []

    def news(self) -> Iterator[News]:
        last_final = self._rulebook.last_final_day(self.reader.now)
        yield from self._days(last_final)
        for span in (Span.WEEK, Span.MONTH):
            yield from self._winners(span, last_final)

    def _days(self, last_final: dt.date) -> Iterator[News]:
        """Who won each of the last days played, or leads it so far."""
        days = Day.objects.filter(date__lte=self.today).order_by("-date").values("date")
        own = Total.objects.filter(span=Span.DAY, start=OuterRef("date"), player=OuterRef("player"))
        found = Leader.objects.filter(date__in=Subquery(days[:DAYS_OF_NEWS]))
        found = found.annotate(points=Subquery(own.values("points")[:1])).select_related("player")
        rows: list[Any] = list(found.order_by("date", "player__name_key"))
        if not rows:
            return
        before = Leader.objects.filter(date__lt=rows[0].date).aggregate(
            best=Max(Subquery(own.values("merit")[:1])), days=Count("date", distinct=True)
        )
        best = before["best"] if before["days"] >= DAYS_BEFORE_A_RECORD else math.inf
        for date, level in groupby(rows, lambda row: row.date):
            top, is_final = list(level), date <= last_final
            points, players = top[0].points, [row.player for row in top]
            verb = "won" if is_final else "lead" if len(players) > 1 else "leads"
            yield News(
                date,
                # An open day comes after its date's other news, as nothing has been settled.
                end_of(date if is_final else date - DAY, self.group),
                players[0],
                f"{named(players)} {verb} the day’s puzzles",
                _with_points(top),
                self.group.url("puzzle_day", date),
                [Highlight("record", "A record for one day")] * (is_final and float(points) > best),
            )
            best = max(best, float(points))

    def _winners(self, span: Span, last_final: dt.date) -> Iterator[News]:
        """Of the last one to end, while that is still news."""
        end = span.around(last_final + DAY)[0] - DAY
        if (self.today - end).days <= DAYS_OF_NEWS and (top := _top(span, end)):
            start = span.around(end)[0]
            period = f"{start:%B}’s" if span is Span.MONTH else "the week’s"
            yield News(
                end,
                end_of(end + DAY, self.group),
                top[0].player,
                f"{named(row.player for row in top)} won {period} puzzles",
                _with_points(top),
                self.group.url(f"puzzle_{span}_of", start),
            )

    def figures(self) -> Iterator[Figure]:
        player = self.reader.player
        streak = Streak.objects.filter(player=player).order_by("last").last() if player else None
        if player and streak:
            for label, span, route in (_TODAY, _WEEK):
                own = standings.totals(span, self.today).row_of(player)
                note = points_in_words(own[1].points) if own else "Not played yet"
                yield Figure(label, placed(own[0] if own else None), note, self.group.url(route))
            is_alive = streak.last >= self._rulebook.last_final_day(self.reader.now)
            days, url = streak.days * is_alive, self.group.url("puzzle_record", player.public_id)
            yield Figure("Streak", str(days), "day played" if days == 1 else "days played", url)
            return
        for label, span, route in (_WEEK, _ALL_TIME):
            if top := _top(span, self.today):
                players, points = [row.player for row in top], points_in_words(top[0].points)
                note = f"{number(top[0].average, 3)} a puzzle" if span is Span.ALL_TIME else points
                yield leaders(f"Top {label.lower()}", players, note, self.group.url(route))


def _with_points(level: list[Total]) -> str:
    return f"with {points_in_words(level[0].points)}{' each' if len(level) > 1 else ''}"


def _top(span: Span, date: dt.date) -> list[Total]:
    """Those who are first in a table, if they have any points."""
    rows = Total.objects.filter(span=span, start=span.around(date)[0], merit__gt=0)
    best = Subquery(rows.order_by("-merit").values("merit")[:1])
    return list(rows.filter(merit=best).select_related("player").order_by("player__name_key"))
