import datetime as dt

import pytest
from hypothesis import given, settings

from backgammon import sheet
from backgammon.records import GameRecord, Side
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options
from scoring.backgammon import CUBES, Level, Result
from tests.damage import damaged

DAY = dt.date(2026, 6, 10)
SHEET = """\
date,winner,loser,result,cube,winner_hints,loser_hints
2026-06-10,Ann,Bo,,,,
2026-06-10,Ann,Computer (Expert),Gammon,4,0,
10.06.2026,computer (easy),Bo,backgammon,4096,,2
"""


def read(text):
    return sheet.read(File("games.csv", text.encode()), Options())


def test_each_row_is_a_game_and_no_hints_differs_from_hints_off():
    assert tuple(entry.game for entry in read(SHEET)) == (
        GameRecord(DAY, Side("Ann"), Side("Bo"), Result.SINGLE, 1),
        GameRecord(DAY, Side("Ann", hints=0), Side(level=Level.EXPERT), Result.GAMMON, 4),
        GameRecord(DAY, Side(level=Level.EASY), Side("Bo", hints=2), Result.BACKGAMMON, 4096),
    )


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ("Ann,Bo,single,3", "cannot be on 3"),
        ("Ann,Bo,single,0", "cannot be on 0"),
        ("Ann,Bo,single,8192", "cannot be on 8192"),
        ("Ann,ANN", "against themselves"),
        ("Computer (Easy),Computer (Hard)", "cannot play the computer"),
        ("Ann,Computer", "needs a level"),
        ("Ann,Computer (Brutal)", "needs a level"),
        ("Ann,", "loser is missing"),
        ("Ann,Bo,double", "not a result"),
        ("Ann,Bo,,,1000", "1000 hints"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(cells, reason):
    with pytest.raises(Refused, match=f"row 5: .*{reason}"):
        read(f"{SHEET}2026-06-10,{cells}")


def test_a_log_of_other_games_is_not_backgammon():
    log = "date,game,winner,loser\n2026-06-10,{},Ann,Bo"
    assert read(log.format("Patchwork")) is None
    assert len(read(log.format("Backgammon"))) == len(read(log.format("7"))) == 1


@settings(derandomize=True, deadline=None, max_examples=150)
@given(damaged(SHEET))
def test_a_damaged_sheet_is_read_or_refused(text):
    try:
        games = [entry.game for entry in read(text) or ()]
    except Refused:
        return
    assert all(game.cube in CUBES and game.winner != game.loser for game in games)
