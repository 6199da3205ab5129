"""The downloads of games and of matches."""

import datetime as dt

from backgammon import queries
from backgammon.inputs import computer_name, names_the_computer
from groups.activities import SOURCE_COLUMN, Export
from groups.models import Group
from groups.standings.boards import Board, RowValues
from scoring.backgammon import Level

_FACTS = ("result", "cube", "winner_hints", "loser_hints")


def _rows() -> RowValues:
    games = queries.games().values_list(
        "date", "winner__name", "loser__name", "level", "source", *_FACTS, "public_id"
    )
    for date, winner, loser, level, source, *facts in games.iterator():
        computer = computer_name(Level(level)) if level else ""
        # A player may be called "Computer", and must not come back as the computer.
        sides = {"winner": winner, "loser": loser}
        people = [side for side, name in sides.items() if name and names_the_computer(name)]
        names = winner or computer, loser or computer
        yield (date.isoformat(), *names, *facts, " ".join(people), source)


GAMES = Export(
    "backgammon", ("date", "winner", "loser", *_FACTS, "game_id", "person", SOURCE_COLUMN), _rows
)


def _match_rows(group: Group, date: dt.date) -> RowValues:
    for day, *rest in queries.matches().values_list(
        "date", "length", "first__name", "first_score", "second__name", "second_score", "unrated"
    ):
        yield str(day), *rest


# A board, since it is for reading only: a group's export is what keeps matches whole.
MATCHES = Board(
    ("date", "length", "first", "first_score", "second", "second_score", "unrated"), _match_rows
)
