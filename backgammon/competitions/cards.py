"""A competition's share card."""

from backgammon.competitions.wallchart import Wallchart
from backgammon.competitions.wording import kind
from groups.ui.cards import Card, Row
from groups.ui.wording import counted, isolated, listed


def card_of(chart: Wallchart) -> Card:
    competition = chart.competition
    if chart.winners:
        state = f"Won by {listed(map(isolated, chart.winners))}"
    elif competition.drawn_at:
        state = "{} of {} decided".format(*chart.decided)
    else:
        state = "Open for sign-up"
    return Card(
        title=competition.name,
        eyebrow=competition.group.name,
        subtitle=state,
        rows=_furthest(chart) if competition.is_knockout else _table(chart),
        footnote=f"Backgammon · {kind(competition)} · {counted(len(chart.players), 'entrant')}",
    )


def _table(chart: Wallchart) -> tuple[Row, ...]:
    return tuple(
        Row(
            str(row.line.position or ""),
            row.player.name,
            f"{row.line.won} of {row.line.played}",
            *row.player.look,
        )
        for row in chart.table
        if row.line.played
    )


def _furthest(chart: Wallchart) -> tuple[Row, ...]:
    """The last four of a knockout that is over."""
    if not chart.winners:
        return ()
    rows = [Row("1", chart.winners[0].name, "Winner", *chart.winners[0].look)]
    places = ("2", "Runner-up"), ("=3", "Semi-finalist")
    for (position, title), stage in zip(places, reversed(chart.stages), strict=False):
        beaten = (side.player for tie in stage.ties for side in tie.sides if not side.won)
        rows += [Row(position, player.name, title, *player.look) for player in beaten if player]
    return tuple(rows)
