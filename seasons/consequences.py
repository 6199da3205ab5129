"""What a change to old plays would do to the honours in the archive."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q
from django.utils import timezone

from groups.changes import player_names
from groups.models import Group
from groups.nights.models import Game
from groups.nights.queries import plays
from groups.wording import counted, listed
from ladders.history import counted_plays
from seasons.archives import Archivist, honours, latest_revisions
from seasons.calendar import Calendar
from seasons.models import Revision

MOST_WARNINGS = 6

# A title's holders by public id: under a game's, or under WINNER for the season itself.
Holders = Mapping[str, list[str]]
WINNER = ""


def warnings(group: Group, dates: Sequence[dt.date] | None) -> list[str]:
    """Compares the plays as they now stand with the archived seasons that hold `dates`, or all."""
    revisions = latest_revisions().defer("table").order_by("start")
    if dates is not None:
        holding = (Q(start__lte=date, end__gte=date) for date in set(dates))
        revisions = revisions.filter(reduce(or_, holding, Q(pk__in=[])))
    if not revisions:
        return []
    found = list(_changes(Calendar(group, timezone.now()), list(revisions)))
    if more := len(found[MOST_WARNINGS:]):
        found[MOST_WARNINGS:] = [f"And {counted(more, 'more title')} would change hands."]
    return [*found, "The archive would gain a dated revision."] if found else []


def _changes(calendar: Calendar, revisions: list[Revision]) -> Iterator[str]:
    within = plays().filter(date__range=(revisions[0].start, revisions[-1].end))
    by_season = dict(calendar.by_season(counted_plays(within)))
    archivist, moved = Archivist(), []
    for revision in revisions:
        span = calendar.season_of(revision.start)
        _, winners, champions = archivist.contents(honours(span, by_season.get(span, [])))
        was, now = _holders(revision.winners, revision.champions), _holders(winners, champions)
        moved += [
            (span, title, was.get(title, []), now.get(title, []))
            for title in {**was, **now}
            if was.get(title) != now.get(title)
        ]
    names = player_names(player for *_, old, new in moved for player in (*old, *new))
    games = Game.objects.filter(public_id__in={title for _, title, *_ in moved})
    titles = {WINNER: "winner", **{game.public_id: f"{game} champion" for game in games}}
    # Seasons' winners first, since a long list is cut short.
    for span, title, old, new in sorted(moved, key=lambda change: change[1] != WINNER):
        before, after = (listed(sorted(names[p] for p in ids)) or "nobody" for ids in (old, new))
        yield f"The {titles[title]} of {calendar.name(span)} would change from {before} to {after}."


def _holders(winners: list[str], champions: list[dict[str, Any]]) -> Holders:
    return {WINNER: winners, **{title["game"]: title["players"] for title in champions}}
