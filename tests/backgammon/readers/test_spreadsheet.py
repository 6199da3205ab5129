import datetime as dt

import pytest
from hypothesis import given, settings

from backgammon.inputs import GameInput, Side
from backgammon.readers import spreadsheet
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options
from scoring.backgammon import CUBES, Level, Result
from tests.damage import damaged

DAY = dt.date(2026, 6, 10)
CSV = """\
date,winner,loser,result,cube,winner_hints,loser_hints
2026-06-10,Ann,Bo,,,,
2026-06-10,Ann,Computer (Expert),Gammon,4,0,
10.06.2026,computer (easy),Bo,backgammon,4096,,2
"""


def read(text, **options):
    return spreadsheet.read(File("games.csv", text.encode()), Options(**options))


def test_each_row_is_a_game_and_no_hints_differs_from_hints_off():
    assert tuple(entry.game for entry in read(CSV)) == (
        GameInput(DAY, Side("Ann"), Side("Bo"), Result.SINGLE, 1),
        GameInput(DAY, Side("Ann", hints=0), Side(level=Level.EXPERT), Result.GAMMON, 4),
        GameInput(DAY, Side(level=Level.EASY), Side("Bo", hints=2), Result.BACKGAMMON, 4096),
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
        read(f"{CSV}2026-06-10,{cells}")


def test_a_log_of_other_games_is_not_backgammon():
    log = "date,game,winner,loser\n2026-06-10,{},Ann,Bo"
    assert read(log.format("Patchwork")) is None
    assert len(read(log.format("Backgammon"))) == len(read(log.format("7"))) == 1


def with_columns(headers, *rows):
    return "\n".join([f"Date,Winner,Loser,{headers}", *(f"2026-06-10,Ann,Bo,{r}" for r in rows)])


@pytest.mark.parametrize(
    ("headers", "rows", "wins", "note"),
    [
        ("Gammon,Doubling cube", ["yes,2", ",1", "no,x4"], "gammon 2, single 1, single 4", ""),
        ("Gammon?,Backgammon?", ["x,x", "x,", ",TRUE"], "backgammon 1, gammon 1, backgammon 1", ""),
        ("Gammon (Y/N),Doubled", ["Y,yes", "BG,0"], "gammon 2, backgammon 1", ""),
        ("Outcome", ["Normal win", "G", "win"], "single 1, gammon 1, single 1", ""),
        ("Cube,Points", ["2,4", "2,2", ",2", ",8"], "gammon 2, single 2, gammon 1, single 8", ""),
        ("Gammon,Points", ["yes,8", "no,2", ",2"], "gammon 4, single 2, single 2", ""),
        ("Points", ["1", "2 pts", "3"], "single 1, gammon 1, backgammon 1", "read as a gammon"),
        ("Score", ["2-0", "4", "6"], "single 2, single 4, backgammon 2", "cube turned"),
        ("Result,Cube,Points", ["gammon,2,17"], "gammon 2", "left out: “Points”"),
        ("Cube,Score,Match to", ["2,3-2,7"], "single 2", "left out: “Score”, “Match to”"),
        ("Outcome,Notes", ["Close,Rain"], "single 1", "left out: “Outcome”, “Notes”"),
    ],
)
def test_a_win_is_read_however_the_spreadsheet_puts_it(headers, rows, wins, note):
    found = read(with_columns(headers, *rows))
    assert ", ".join(f"{each.game.result} {each.game.cube}" for each in found) == wins
    assert note in " ".join(found.notes) if note else found.notes == ()


@pytest.mark.parametrize(
    ("headers", "row", "reason"),
    [
        ("Result,Gammon", "single,yes", "both a gammon and a single"),
        ("Result,Gammon", "gammon,no", "both a gammon and a single"),
        ("Gammon", "maybe", "not a result"),
        ("Doubling cube", "3", "cannot be on 3"),
        ("Cube,Points", "4,2", "No game with the cube on 4 is worth 2"),
        ("Points", "7", "No game is worth 7"),
        ("Score", "7-3", "the score of a match"),
        ("Winner score,Loser score", "4,2", "as in a match"),
        ("Match length", "5", "match length is “5”"),
    ],
)
def test_a_row_that_is_not_one_possible_game_is_refused(headers, row, reason):
    with pytest.raises(Refused, match=f"row 2: .*{reason}"):
        read(with_columns(headers, row))


def test_a_row_of_totals_is_left_out_and_reported():
    found = read(with_columns("Points", "1") + "\nTotal,,,7")
    assert len(found) == 1
    assert found.notes == ("In row 3: This is a row of totals, so it was left out.",)


def test_a_spreadsheet_given_another_game_is_declined_unless_it_has_cubes_or_gammons():
    assert read(with_columns("Notes", ""), game="Chess") is None
    assert read(with_columns("Game,Cube", "Backgammon,2", "Chess,")) is None
    assert len(read(with_columns("Notes", ""), game="backgammon")) == 1
    assert "not read as Chess" in read(with_columns("Cube", "2"), game="Chess").notes[0]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(damaged(CSV))
def test_a_damaged_spreadsheet_is_read_or_refused(text):
    try:
        games = [entry.game for entry in read(text) or ()]
    except Refused:
        return
    assert all(game.cube in CUBES and game.winner != game.loser for game in games)
