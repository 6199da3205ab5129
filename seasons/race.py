"""The points race chart. It stores a few dozen running totals a player, however long the season."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.safestring import SafeString

from groups.models import Player
from groups.replay.derived import Rewrite
from groups.ui.charts import Series, line_chart, starting_from
from ladders.history import Counted
from ladders.models import as_points
from ladders.recalculation import Replay
from scoring.seasons import Span
from seasons.models import RaceMark

MOST_MARKS = 32
LEADERS = 6


class Mark(NamedTuple):
    """A player's nth night of a season, and their units by the end of it."""

    night: int
    date: dt.date
    units: int


_FIELDS = ("start", "player", *Mark._fields)


def recalculate(replay: Replay, seasons: Sequence[tuple[Span, list[Counted]]]) -> Rewrite:
    stored = replay.stored(RaceMark.objects.all())
    marks: dict[tuple[dt.date, int], list[Mark]] = defaultdict(list)
    if replay.resume:
        stored = stored.filter(start__in=[span.start for span, _ in seasons])
        for start, player_id, night, date, total in stored.order_by("night").values_list(*_FIELDS):
            marks[start, player_id].append(Mark(night, date, total))
    for span, plays in seasons:
        for play in plays:
            for player, units in zip(play.players, play.units, strict=True):
                if player is not None:
                    _advance(marks[span.start, player], play.date, units)
    wanted = ((*key, *mark) for key, own in marks.items() for mark in _thinned(own))
    return Rewrite.of(replay.group, stored, _FIELDS, wanted)


def _advance(marks: list[Mark], date: dt.date, units: int) -> None:
    night, last_date, total = marks[-1] if marks else (0, None, 0)
    if date == last_date:
        marks[-1] = Mark(night, date, total + units)
    else:
        marks.append(Mark(night + 1, date, total + units))


def _thinned(marks: list[Mark]) -> list[Mark]:
    """The latest, and every night from the first, then every second, then every fourth.

    The step only ever doubles, so a resumed replay never needs a mark that was dropped.
    """
    nights, step = marks[-1].night, 1
    while nights > step * MOST_MARKS:
        step *= 2
    return [mark for mark in marks if (mark.night - 1) % step == 0 or mark.night == nights]


def chart(span: Span, table: Sequence[Player], me: Player | None) -> SafeString:
    return line_chart(lines(span, table, me), caption="The points race", value_label="Points")


def lines(span: Span, table: Sequence[Player], me: Player | None) -> list[Series]:
    """A series for each of the leaders, and for the reader even if they are further down."""
    charted = [player for n, player in enumerate(table) if n < LEADERS or player == me]
    marks = RaceMark.objects.filter(start=span.start, player__in=charted).order_by("night")
    points: dict[int, list[tuple[dt.date, Decimal]]] = defaultdict(list)
    for player_id, date, units in marks.values_list("player", "date", "units"):
        points[player_id].append((date, as_points(units)))
    return [Series(p.name, starting_from(0, points[p.pk]), p == me, *p.look) for p in charted]
