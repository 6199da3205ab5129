import datetime as dt

from groups.activities import Board, Row
from groups.models import Group
from ladders.models import Standing
from scoring.points import positions


def ratings() -> list[tuple[int, Standing]]:
    """The current ratings list, which retired players have left."""
    standings = Standing.objects.filter(player__is_retired=False).select_related("player")
    by_name = sorted(standings, key=lambda standing: standing.player.name_key)
    return positions(by_name, lambda standing: standing.rating)


def _rating_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {"position": n, "player": own.player.name, "rating": own.rating, "rank": own.rank.name}
        for n, own in ratings()
    ]


RATING = Board(("position", "player", "rating", "rank"), _rating_rows)
