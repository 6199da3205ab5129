from collections.abc import Iterator
from typing import Any

from backgammon import queries
from backgammon.records import computer_name, names_the_computer
from groups.activities import Export
from scoring.backgammon import Level

_FACTS = ("result", "cube", "winner_hints", "loser_hints")


def _rows() -> Iterator[tuple[Any, ...]]:
    games = queries.games().values_list(
        "date", "winner__name", "loser__name", "level", *_FACTS, "public_id"
    )
    for date, winner, loser, level, *facts in games.iterator():
        computer = computer_name(Level(level)) if level else ""
        # A player may be called "Computer", and must not come back as the computer.
        sides = {"winner": winner, "loser": loser}
        people = [side for side, name in sides.items() if name and names_the_computer(name)]
        yield (date.isoformat(), winner or computer, loser or computer, *facts, " ".join(people))


GAMES = Export("backgammon", ("date", "winner", "loser", *_FACTS, "game_id", "person"), _rows)
