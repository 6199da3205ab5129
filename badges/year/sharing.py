"""A year in review, as text for a group chat and as a share card."""

from collections.abc import Iterable

from badges.year.review import Review
from groups.ui.cards import Card, Row
from groups.ui.wording import counted, isolated, listed, points_in_words, signed

MOST_NAMED = 3


def names(items: Iterable[object]) -> str:
    """Those who are level, such as "Azul, Hive and 4 more"."""
    found = [isolated(item) for item in items]
    if len(found) > MOST_NAMED:
        found[MOST_NAMED - 1 :] = [f"{len(found) - MOST_NAMED + 1} more"]
    return listed(found)


def text(review: Review, link: str) -> str:
    lines = [
        f"{isolated(review.group)}: {review.title}",
        "",
        f"{counted(len(review.plays), 'play')} of {counted(len(review.games), 'game')}"
        f" on {counted(review.night_count, 'night')}",
    ]
    if review.timed:
        lines.append(f"Hours: {review.hours}, from {_timed(review)}")
    lines.append(f"Most played: {names(review.most_played)} ({review.games[0].plays:,})")
    lines.append(f"h-index: {review.h_index}")
    if nights := review.best_nights:
        when = names(
            f"{night.date.day} {night.date:%B}"
            if review.player
            else f"{isolated(night.player)} on {night.date.day} {night.date:%B}"
            for night in nights
        )
        lines.append(f"Best night: {when} ({points_in_words(nights[0].points)})")
    if review.player and review.nemeses:
        rivalry = review.nemeses[0]
        lines.append(f"Nemesis: {isolated(rivalry.opponent)}, {rivalry.below} to {rivalry.above}")
    elif review.nemeses:
        leads = (
            f"{isolated(r.opponent)} over {isolated(r.player)} ({r.below} to {r.above})"
            for r in review.nemeses
        )
        lines.append(f"Nemesis: {names(leads)}")
    if review.player and review.climbs:
        climb = review.climbs[0]
        lines.append(f"Climb: {signed(climb.change)}, to {climb.end} ({climb.end_rank.name})")
    elif review.risers:
        lines.append(f"Biggest climb: {_climbers(review)}")
    if review.awards:
        lines.append(f"Medals: {len(review.awards):,}")
    return "\n".join([*lines, "", link])


def card(review: Review) -> Card:
    """The first five figures that there is something to say for."""
    player, climbs = review.player, review.climbs
    figures = {
        "Plays": f"{len(review.plays):,}",
        "Hours": review.hours if review.timed else "",
        "h-index": str(review.h_index),
        "Climb": signed(climbs[0].change) if player and climbs else "",
        "Medals": f"{len(review.awards):,}" if review.awards else "",
        "Nights": f"{review.night_count:,}",
        "Games": f"{len(review.games):,}",
    }
    notes = [f"Most played: {names(review.most_played)}."]
    if player and review.nemeses:
        notes.append(f"Nemesis: {isolated(review.nemeses[0].opponent)}.")
    elif not player and review.risers:
        notes.append(f"Biggest climb: {_climbers(review)}.")
    return Card(
        eyebrow=review.group.name,
        title=review.title,
        subtitle=" ".join(notes),
        rows=tuple(Row("", name, figure) for name, figure in figures.items() if figure),
        footnote=f"Hours from {_timed(review)}" if review.timed else "",
    )


def _timed(review: Review) -> str:
    return f"{len(review.timed):,} of {counted(len(review.plays), 'play')}"


def _climbers(review: Review) -> str:
    top = [climb for position, climb in review.risers if position == 1]
    return f"{names(climb.player for climb in top)} ({signed(top[0].change)})"
