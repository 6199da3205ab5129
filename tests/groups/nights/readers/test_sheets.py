import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Question
from groups.nights.readers import Column, Role, ask_for_columns, sheet_columns
from tests.groups.imports.damage import damaged
from tests.groups.imports.workbooks import workbook
from tests.groups.nights.readers.reading import is_sound_or_refused, places, read

DAY = dt.date(2024, 3, 19)
LAYOUTS = [
    "When,Title,Name,Faction,Points\n19/3/24,Azul,Ann,Red,7\n,,Bo,Blue,9\n,,Cy,Green,1",
    "Our games;;;;;\n\nDate;Game;Minutes;Ann;Bo;Cy;Di\n19.3.24;Azul;45;7,5;4+5;-1;-",
    "Date,Game,Ann's score,Bo score,Cy (pts),Winner\n2024-03-19,Azul,9,9,1,Bo (tie-break)",
    "Date,Game,Ann,Bo,Cy\n2024-03-19,Azul,2nd,1st,3rd",
    "Date,Game,Scoring,Ann,Bo,Cy\n2024-03-19,Azul,places,2,1,3",
    "Date,Game,Players,1st,Score,2nd,Score,3rd,Score\n19-Mar-2024,Azul,3,Bo,3,,Ann,Cy,1,fun\n,,,,0",
    "Date,Game,Last,Winner,Runner-up\n2024-03-19,Azul,Cy,Bo,Ann",
    "Date,Game,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n2024-03-19,Azul,Ann,7,Bo,9,Cy,1",
]


def tables(data, **options):
    return [dict(places(play)) for play in read(data, **options).plays]


@pytest.mark.parametrize("text", LAYOUTS)
def test_every_layout_gives_the_same_play_with_no_questions(text):
    (play,) = read(text).plays
    assert (play.date, play.game.name) == (DAY, "Azul")
    assert dict(places(play)) == {"Bo": 1, "Ann": 2, "Cy": 3}


def test_names_that_share_a_place_tie_and_unknown_is_a_guest():
    text = 'Date,Game,1st,2nd,3rd\n2024-03-19,Azul,"Ann, Bo",Unknown,Cy'
    assert tables(text) == [{"Ann": 1, "Bo": 1, None: 3, "Cy": 4}]


def test_wins_and_losses_under_each_name_are_winner_only():
    (play,) = read("Date,Game,Ann,Bo\n2024-03-19,Coup,L,W").plays
    assert (play.scoring, places(play)) == ("winner-only", [("Ann", 2), ("Bo", 1)])


def test_a_rank_that_is_turn_order_is_left_out_and_the_game_is_asked_for():
    text = "game_id,date,player,rank,winner\n1.0,2024-03-19,Ann,1,Bo\n1,2024-03-19,Bo,2,Bo"
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.field == "game"
    assert tables(text, game="Root") == [{"Ann": 2, "Bo": 1}]
    assert read(text, game="Root").notes == ("These columns were left out: “rank”.",)


@pytest.mark.parametrize("label", ["Total,", ",Totals:", ","])
def test_a_row_of_totals_is_not_a_play(label):
    found = read(f"Date,Game,Ann,Bo\n2024-03-19,Azul,7,9\n,Root,30,20\n{label},37,29")
    assert [play.game.name for play in found.plays] == ["Azul", "Root"]
    assert found.skipped[0].startswith("row 4")


def test_a_workbook_may_have_a_tab_for_each_game_and_one_date_order():
    found = read(
        workbook(
            Azul=[["Game", "Date", "Ann", "Bo"], [1, "03/04/2024", "=20+16", 9]],
            Root=[["Game", "Date", "Ann", "Cy"], [1, "03/19/2024", 1, 30]],
            Notes=[["Bring crisps"]],
        )
    )
    assert [(play.game.name, play.date.day) for play in found.plays] == [("Azul", 4), ("Root", 19)]
    assert found.plays[0].seats[0].entry.score == 36
    assert found.skipped == ("The tab “Notes”: its columns were not recognised.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Game,Ann,Bo\n2024-03-19,Azul,7,9\n2024-03-19,Root,7,lots", "row 3: “lots”"),
        ("Date,Game,Ann,Bo,Winner\n2024-03-19,Azul,7,9,Cy", "row 2: The winner, “Cy”"),
        ("Date,Game,1st,2nd\n2024-03-19,Azul,Ann,ann", "row 2: ann is in this play twice"),
        ("Date,Game,1st,Score,2nd\n2024-03-19,Azul,Ann,Bo,Cy", "row 2: “Bo” is in a column"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(text, message):
    with pytest.raises(Refused, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Päivä,Peli,Kuka,Pisteet\n2024-03-19,Azul,Ann,7", "No column says who played"),
        ("date,game,player\n2024-03-19,Azul,Ann", "No column gives a score"),
        ("Date,Game,Ann,Bo\n" + "2024-03-19,Azul,1,2\n" * 3, "places or scores"),
        ("Date,Game,A-points,Ann,B-points,Bo\n2024-03-19,Azul,5,9,6,8", "not clear which"),
        ("Date,Game,Kuka,Cards,Coins,Score\n2024-03-19,Azul,Ann,3,4,7", "not clear which"),
        ("position,player,points\n1,Ann,30", "No column gives a date or game"),
    ],
)
def test_a_table_that_cannot_be_guessed_is_asked_about_last(text, doubt):
    assert read(text) is None
    with pytest.raises(Question, match=doubt) as asked:
        ask_for_columns(File("f", text.encode()))
    assert asked.value.field == "columns"


@pytest.mark.parametrize(
    "text",
    [
        "19/03/2024, 20:01 - Ann: Hello\n19/03/2024, 20:02 - Bo: Hello",
        '{"a": 1, "b": 2,\n"c": 3, "d": 4,\n"e": 5}',
        "Dear Ann,\nBring crisps.\nBo",
    ],
)
def test_a_file_that_is_no_table_has_no_columns(text):
    assert sheet_columns(File("f", text.encode())) == []


def test_a_mapping_screen_gets_headers_samples_and_guesses():
    assert sheet_columns(File("f", b"Date,Kuka,\n2024-03-19,Ann,\n,Bo,")) == [
        Column(0, "Date", ("2024-03-19",), Role.DATE),
        Column(1, "Kuka", ("Ann", "Bo"), Role.IGNORE),
    ]


def test_chosen_columns_overrule_the_guess():
    text = "Date,Game,Ann,Bo\n2024-03-19,Azul,1,2"
    columns = {0: "date", 1: "ignore", 2: "player_place", 3: "player_place"}
    assert tables(text) == [{"Ann": 2, "Bo": 1}]
    assert tables(text, columns=columns, game="Root") == [{"Ann": 1, "Bo": 2}]
    with pytest.raises(Question, match="Only one column can be “Date”"):
        read(text, columns=columns | {1: "date"})


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(LAYOUTS).map(str.encode).flatmap(damaged),
    st.just({}) | st.dictionaries(st.integers(0, 8), st.sampled_from(Role), max_size=4),
)
def test_neither_damage_nor_any_mapping_gives_a_traceback(data, columns):
    assert is_sound_or_refused(data, columns=columns, date=DAY, game="Azul")
