import datetime as dt

import pytest

from dailies.catalogue import Measure, Puzzle
from dailies.readers import spreadsheet
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options, Question
from tests.groups.imports.workbooks import workbook

# Wordle 1,500 was 28 July 2025.
WORDLES = {
    ("2025-07-28", "Ann", "wordle", 3),
    ("2025-07-28", "Max", "wordle", 4),
    ("2025-07-29", "Ann", "wordle", None),
}
MIXED = {
    ("2025-07-28", "Ann", "wordle", 3),
    ("2025-07-28", "Ann", "queens", 65),
    ("2025-07-28", "Max", "wordle", 4),
}


def contents(text, **options):
    data = text if isinstance(text, bytes) else text.replace("|", "\n").encode()
    return spreadsheet.read(File("sheet", data), Options(**options), zone=dt.UTC)


def results(text, **options):
    entries = contents(text, **options).entries
    return {(str(each.date), each.player, each.puzzle.slug, each.figure) for each in entries}


@pytest.mark.parametrize(
    "text",
    [
        "Wordle,Ann,Max|1500,3,4|1501,X,",
        "Wordle,Ann,Max|1.5E+03,3.00E+00,4 guesses|---|1501,X,",
        'Wordle #,Ann,Max|"1,500",3/6,4/6*|#1501,X/6,-|1502,,',
        "Wordle,Ann,Max|28/07/2025,3,4|29/07/2025,failed,DNP",
        "Date,Wordle no.,Ann,Max|2025-07-28,1500,3,4|2025-07-30,1501,X,",
        "Family Wordle|Date,Ann,Max|2025-07-28,3,4|2025-07-29,X,",
        "Wordle|,Ann,Max|2025-07-28,3,4|2025-07-29,X,",
        "Wordle 2025|Puzzle,Ann,Max|1500,3,4|1501,X,",
        "Date,Game,Ann,Max|2025-07-28,Wordle,3,4|2025-07-29,Wordle,X,",
        "Puzzle,Ann,Max|Wordle 1500,3,4|Wordle #1501,X,",
        "Wordle,1500,1501|Ann,3,X|Max,4,",
        "Wordle|Name,28/07/2025,29/07/2025,Average|Ann,3,X,3|Max,4,,4",
        "Wordle #,Name,Guesses|1500,Ann,3|1500,Max,4|1501,Ann,X",
        "Date,Player,Wordle|2025-07-28,Ann,3|2025-07-28,Max,4|2025-07-29,Ann,X",
        "Game,Number,Who,Tries|Wordle,1500,Ann,3|Wordle,1500,Max,4|Wordle,1501,Ann,X",
        "Wordle,Ann,Max,Total,Winner|July|1500,3,4,7,Ann|1501,X,,0,|Average,3.0,4.0,3.5,|Best,3,4,,",
    ],
)
def test_each_layout_of_one_puzzle(text):
    assert results(text) == WORDLES


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player,Wordle,Queens (time),Total|2025-07-28,Ann,3,1:05,68|2025-07-28,Max,4,,4",
        "Date,Puzzle,Ann,Max|2025-07-28,Wordle,3,4|2025-07-28,Queens,1:05,",
        "Date,Ann Wordle,Ann Queens,Wordle (Max)|2025-07-28,3,1:05,4",
        "Date,Player,Game,Guesses,Time|2025-07-28,Ann,NYT Wordle,3,|2025-07-28,Ann,Queens,,1:05"
        "|2025-07-28,Max,Wordle,4,|2025-07-28,Total,,7,1:05",
    ],
)
def test_each_layout_of_several_puzzles(text):
    assert results(text) == MIXED


def test_each_tab_may_be_named_for_its_puzzle():
    book = workbook(
        Wordle=[["Date", "Ann", "Max"], [dt.date(2025, 7, 28), 3, 4]],
        Queens=[["Date", "Ann", "Max"], [dt.date(2025, 7, 28), "1:05"]],
        Rules=[["Be nice"]],
    )
    assert results(book) == MIXED
    assert "“Rules” was left out" in contents(book).notes[-1]


def test_what_is_left_out_is_named():
    notes = contents(
        "date,player,puzzle,result,Time,Mood|2025-07-28,Ann,wordle,3,8:05,good|Total,,,3,,"
    ).notes
    assert notes == (
        "These columns were left out: “Time”, “Mood”.",
        "In row 3: “Total” is a total or a remark, so it was left out.",
    )
    assert contents("Date,Player,Wordle,Worldle|2025-07-28,Ann,3,4").notes == (
        "These columns were left out: “Worldle”.",
    )


def test_a_player_is_not_a_total():
    text = (
        "date,player,puzzle,result,id|2025-07-28,Average Joe,wordle,3,|2025-07-28,Total,wordle,4,a"
    )
    assert [each.player for each in contents(text).entries] == ["Average Joe", "Total"]


def test_a_player_who_joins_late_has_a_column_too():
    rows = "".join(f"|{number},3," for number in range(1400, 1500))
    assert ("2025-07-28", "Max", "wordle", 4) in results(f"Wordle,Ann,Max{rows}|1500,3,4")


def test_a_puzzles_number_settles_a_date_that_could_be_either_way_round():
    assert results("Date,Wordle,Ann|08/04/2025,1507,3") == {("2025-08-04", "Ann", "wordle", 3)}


def test_a_spreadsheet_with_no_dates_asks_for_one_and_row_numbers_are_not_puzzle_numbers():
    text = "#,Player,Puzzle,Result|1,Ann,Wordle,3"
    with pytest.raises(Question, match="gives no date"):
        contents(text)
    assert results(text, date=dt.date(2025, 7, 28)) == {("2025-07-28", "Ann", "wordle", 3)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Wordle,Ann,Max|1500,3,7", "row 2, under “Max”: .* the most is 6"),
        ("Wordle,Ann,Max|1500,3,4|,3,4", "row 3, under “Ann”: The date is missing"),
        ("Date,Wordle,Ann|2025-06-28,1500,3", "Wordle 1500 was on 28 July 2025"),
        ("Date,Wordle,Queens|2025-07-28,3,1:05", "no player"),
        ("Wordle,Ann,Ann|1500,3,4", "Two columns are headed “Ann”"),
        ("Date,Game,Ann|2025-07-28,Wordle,3|2025-07-28,Worldle,3", "not a known puzzle"),
    ],
)
def test_what_cannot_be_understood_is_refused(text, reason):
    with pytest.raises(Refused, match=reason):
        contents(text)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ann,Storm|2025-07-28,30,40",
        "Player,Azul,Catan,Tango|Ann,30,10,40",
        "The Queens Head|Date,Ann,Bo|2025-07-28,3,4",
        "What we played,Ann,Bo|Tango,120,150|Azul,30,40",
    ],
)
def test_a_puzzles_name_in_a_spreadsheet_of_plays_does_not_make_it_ours(text):
    assert contents(text) is None


def test_the_groups_own_puzzles_count_as_puzzles_under_game():
    file = File("sheet", b"Date,Player,Game,Score\n2025-07-28,Ann,Jumble,3")
    assert not spreadsheet.is_only_puzzles(file, Options(), [])
    assert spreadsheet.is_only_puzzles(
        file, Options(), [Puzzle("j", "Jumble", "J", Measure.GUESSES)]
    )
