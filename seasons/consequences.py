"""Warnings of how a change to old plays would alter archived winners and champions."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q
from django.utils import timezone

from groups.models import Group, Player
from groups.nights.models import Game
from groups.nights.queries import plays
from groups.ui.wording import counted, listed, points_in_words
from groups.writes.change_log import player_names
from ladders.history import counted_plays
from ladders.models import as_points
from scoring.seasons import Span
from seasons.archives import RevisionSerializer, honours, latest_revisions
from seasons.calendar import Calendar
from seasons.models import Revision

MOST_WARNINGS = 6

# A title's holders by public id: under a game's, or under WINNER for the season itself.
Holders = Mapping[str, list[str]]
WINNER = ""


def warnings(group: Group, dates: Sequence[dt.date] | None) -> list[str]:
    """Compares the plays as they now stand with the archived seasons that hold `dates`, or all."""
    revisions = latest_revisions().defer("table").order_by("start")
    calendar = Calendar(group, timezone.now())
    if dates is not None:
        holding = (Q(start__lte=date, end__gte=date) for date in set(dates))
        revisions = revisions.filter(reduce(or_, holding, Q(pk__in=[])))
    if found := title_changes(calendar, list(revisions)):
        found.append("The archive would gain a dated revision.")
    archived = {revision.start for revision in revisions}
    spans = dict.fromkeys(map(calendar.season_of, dates or ()))
    return [*found, *_first_archives(calendar, [s for s in spans if s.start not in archived])]


def title_changes(calendar: Calendar, revisions: list[Revision]) -> list[str]:
    """The first few titles in these revisions that the plays, as they now stand, give to others."""
    found = list(_changes(calendar, revisions)) if revisions else []
    if more := len(found[MOST_WARNINGS:]):
        found[MOST_WARNINGS:] = [f"And {counted(more, 'more title')} would change hands."]
    return found


def describe_ending(span: Span, last_day: dt.date) -> str:
    """A sentence or two on who would win the season, if it ended on this day."""
    counted_in = counted_plays(plays().filter(date__range=(span.start, last_day)))
    season = honours(span, counted_in)
    if not season.table:
        verdict = "No play counts in it, so there is nothing to archive."
    elif not season.winners:
        verdict = "Nobody has won a play in it, so it has no winner."
    else:
        names = Player.objects.filter(pk__in=season.winners).order_by("name_key")
        points = as_points(season.table[season.winners[0]].units)
        verb = "share it" if len(names) > 1 else "wins it"
        verdict = f"{listed(names)} {verb}, with {points_in_words(points)}."
    if later := plays().filter(date__gt=last_day).count():
        verdict += f" {counted(later, 'later play')} will be in the next season."
    return verdict


def _first_archives(calendar: Calendar, spans: list[Span]) -> Iterator[str]:
    """Warnings for ended seasons that had no plays, and would now be archived."""
    for span in spans:
        if not span.is_over(calendar.now, calendar.group.zone):
            continue
        if held := counted_plays(plays().filter(date__range=(span.start, span.end))):
            winners = Player.objects.filter(pk__in=honours(span, held).winners)
            yield (
                f"{calendar.name(span)} has ended. This would put it in the archive, "
                f"won by {listed(winners.order_by('name_key')) or 'nobody'}."
            )


def _changes(calendar: Calendar, revisions: list[Revision]) -> Iterator[str]:
    within = plays().filter(date__range=(revisions[0].start, revisions[-1].end))
    by_season = dict(calendar.by_season(counted_plays(within)))
    serializer, moved = RevisionSerializer(), []
    for revision in revisions:
        span = calendar.season_of(revision.start)
        _, winners, champions = serializer.contents(honours(span, by_season.get(span, [])))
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
