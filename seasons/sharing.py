"""A season's share card and its citation."""

from groups.ui.cards import MOST_ROWS, Card, Row
from groups.ui.wording import counted, day, isolated, number
from seasons.tables import Season


def card(season: Season) -> Card:
    rows = (
        Row(str(position), line.player.name, number(line.points, 2), *line.player.look)
        for position, line in season.table[:MOST_ROWS]
    )
    revision, days_left = season.revision, season.days_left
    if revision:
        subtitle = season.verdict
    else:
        subtitle = f"{counted(days_left, 'day')} left" if days_left else "The league so far"
    revised = f" · revision {revision.number}" if revision and revision.number > 1 else ""
    return Card(
        eyebrow=season.calendar.group.name,
        title=season.name,
        subtitle=subtitle,
        rows=tuple(rows),
        footnote=season.dates + revised,
    )


def citation(season: Season, site: str) -> str:
    """A line to cite, with the revision's own address, whose figures no correction can change."""
    revision, group = season.revision, season.calendar.group
    if revision is None:
        return ""
    made = day(revision.made_at.astimezone(group.zone).date())
    return (
        f"{isolated(group)}, {isolated(season.name)} ({season.dates}). "
        f"{season.verdict}. Revision {revision.number}, {made}. {site}{season.revision_url}"
    )
