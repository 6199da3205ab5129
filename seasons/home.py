"""The league and its latest winner, for a group's home."""

import datetime as dt
from collections.abc import Iterator

from groups.home_parts import Figure, News, Reader, end_of, leaders, named, placed
from groups.models import Group
from groups.ui.wording import isolated
from seasons.models import Revision
from seasons.tables import Season


def last_season_won(group: Group, *, since: dt.date) -> Iterator[News]:
    ended = Revision.objects.filter(end__gte=since).order_by("end").values_list("end", flat=True)
    if end := ended.last():
        season = Season.holding(group, end)
        if winners := season.winners:
            title = f"{named(winners)} won the league"
            detail = f"{isolated(season.name)}, with {season.top.points_in_words}"
            yield News(end, end_of(end, group), winners[0], title, detail, season.url)


def figures(reader: Reader, season: Season, current: Season) -> Iterator[Figure]:
    label = "League" if season is current else season.name
    if reader.player and (own := season.table.row_of(reader.player)):
        position, line = own
        url = reader.group.url("season_points", season.key, reader.player.public_id)
        yield Figure(label, placed(position), line.points_in_words, url)
    elif top := [line for position, line in season.table if position == 1]:
        label = "League leader" if season is current else f"Top in {season.name}"
        yield leaders(label, [line.player for line in top], top[0].points_in_words, season.url)
