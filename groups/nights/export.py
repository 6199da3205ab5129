"""The download of a group's plays, with a row for each seat."""

from collections.abc import Iterator
from typing import Any

from groups.activities import SOURCE_COLUMN, Export
from groups.names import GUEST
from groups.nights import queries
from groups.nights.models import BAR


def _rows() -> Iterator[tuple[Any, ...]]:
    for play in queries.with_details(queries.plays()).iterator(chunk_size=500):
        seats = play.seat_list()
        decisive = len({seat.place for seat in seats}) > 1
        expansions = f" {BAR} ".join(play.expansion_names())
        for seat in seats:
            yield (
                play.public_id,
                play.date.isoformat(),
                play.game.name,
                seat.player.name if seat.player else GUEST,
                seat.score,
                seat.place,
                seat.place == 1 if decisive else None,
                seat.team,
                play.scoring,
                play.rated,
                play.game.complexity,
                play.game.points_per_player,
                seat.guest_name,
                play.note,
                play.location,
                play.minutes,
                play.variant,
                expansions,
                seat.role,
                seat.started or None,
                play.summed or None,
                play.source,
            )


# New columns go after the released ones, which a script may read by position.
PLAYS = Export(
    "plays",
    (
        "play",
        "date",
        "game",
        "player",
        "score",
        "place",
        "winner",
        "team",
        "scoring",
        "rated",
        "complexity",
        "points_per_player",
        "guest_name",
        "note",
        "location",
        "minutes",
        "variant",
        "expansions",
        "role",
        "started",
        "teams_summed",
        SOURCE_COLUMN,
    ),
    _rows,
)
