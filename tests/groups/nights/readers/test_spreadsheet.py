import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Question
from groups.nights.readers import Column, Role, ask_for_columns, spreadsheet_columns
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
    "Date,Game,Player A,Score A,Player B,Score B,Player C,Score C\n19/3/24,Azul,Ann,7,Bo,9,Cy,1",
    "Game #,Date (UK),Game,Player,Score (pts)\n1,19/3/24,Azul,Ann,$7\n,,,Bo,9 pts\n,,,Cy,DNF",
    "Date,Place,Game,Player,Rank\n19/3/24,Pub,Azul,Ann,Second\n,,,Bo,🥇\n,,,Cy,last",
    "Date,Game,Player,Score,Result\n19/3/24,Azul,Ann,2,2nd\n,,Bo,1,1st\n,,Cy,3,3rd",
    "Date,Game,Player,Team,Score\n19/3/24,Azul,,,\n,,Ann,-,7\n,,Bo,-,9\n,,Cy,-,0.333333333333333",
    "Date,Game,Player,Score,Scoring\n19/3/24,Azul,Ann,2,Low\n〃,〃,Bo,1,\nditto,ditto,Cy,3,",
    "Evening of,Game,Score (Ann),Score (Bo),Score (Cy)\n19/3/24,Azul,2,3,1",
    "Date,Game,Ann rank,Bo rank,Cy rank,Playtime,Cost\n19/3/24,Azul,2,1,3,45,10",
    "Date,Game,Ann,Bo,Cy\n19/3/24,Azul,7,9,DNF",
    "Date,Game,Player,Score\n19/3/24,Azul,Ann,7\n19/3/24,Ａｚｕｌ,Bo,9\n19/3/24,azul,Cy,1",
    "Date,Game,1st Place Name,1st Place Score,2nd Place Name,Others\n19/3/24,Azul,Bo,9,Ann,Cy",
    "Date,Game,Gold,Silver,Bronze\n19/3/24,Azul,Bo (9),Ann - 7,Cy: 1",
    "Date,Game,1st,2nd,3rd,,Name,Points\n19/3/24,Azul,Bo,Ann,Cy,,Di,30",
    'Date,Game,Players\n19/3/24,Azul,"Ann (7,5), Bo (4+5), Cy (1)"',
    "Date,Game,Players,Scores\n19/3/24,Azul,Ann+Bo+Cy,7+9+1",
    'Date,Game,Players\n19/3/24,Azul,"Ann (7), Bo (9), Cy"',
    "Date,Game,1st,2nd,3rd\n19/3/24,Azul,Bo (9),Ann,Cy: 1",
    'Date,Game,Players,Winner\n19/3/24,Azul,"Ann [7], Bo (9 pts), Cy (-)",Bo (9 pts)',
    "Date,Game,Ann,Bo,Cy,Ann 1,Bo 1,Ann 2,Bo 2\n19/3/24,Azul,7,9,1,5,4,2,5",
    "Name,Date,Ann,Bo,Cy\nAzul,19/3/24,7,9,1",
    "Name,Date,Ann,Bo,Cy,Winner\nAzul,19/3/24,7,9,1,Bo",
    "Name,Date,1st,2nd,3rd\nAzul,19/3/24,Bo,Ann,Cy",
    'Name,Date,Players\nAzul,19/3/24,"Ann (7), Bo (9), Cy (1)"',
    "Name,Date,Player,Score\nAzul,19/3/24,Ann,7\nAzul,19/3/24,Bo,9\nAzul,19/3/24,Cy,1",
    "Name,Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nAzul,19/3/24,Ann,7,Bo,9,Cy,1",
    "Date,Game,Ann,Bo,Cy,Ann Birds,Bo Birds,Eggs (Ann),Eggs (Cy)\n19/3/24,Azul,7,9,1,5,4,2,1",
    "Date,Game,Ann,Bo,Cy,Ann roads\n19/3/24,Azul,7,9,1,5",
    "Date,Game,Ann R1,Ann total,Bo R1,Bo total,Cy R1,Cy total\n19/3/24,Azul,5,7,4,9,6,6",
    "Date,Game,Ann,Bo,Cy,Ann total,Bo total,Cy total\n19/3/24,Azul,7,9,1,70,19,99",
    "Date,Game,Ann,Ann place,Bo,Bo place,Cy,Cy place\n19/3/24,Azul,9,2,9,1,1,3",
    "Date,Game,Category,Ann,Bo,Cy\n19/3/24,Azul,Rows,5,4,1\n,,Sets,2,5,0\n,,Total,7,9,1",
    "Date,Game,Players,Scores\n19/3/24,Azul,Ann+Bo+Cy,Bo9+cy 1+Ann: 7",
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


@pytest.mark.parametrize("name", ["Anonymous player", "anon", "Guest 2", "Joueur anonyme", "?"])
def test_a_stand_in_for_a_name_is_a_guest_in_every_layout(name):
    for text in (
        f"Date,Game,Player,Score\n19/3/24,Go,Ann,5\n19/3/24,Go,{name},9",
        f"Date,Game,1st,2nd\n19/3/24,Go,{name},Ann",
        f"Date,Game,Players,Winner\n19/3/24,Go,Ann & {name},{name}",
    ):
        assert tables(text) == [{"Ann": 2, None: 1}]


def test_two_anonymous_players_share_a_play_but_our_own_export_means_the_name():
    rows = "\n19/3/24,Go,Anonymous,5\n19/3/24,Go,Ann,4\n19/3/24,Go,Anonymous,3"
    (play,) = read("Date,Game,Player,Score" + rows).plays
    assert places(play) == [(None, 1), ("Ann", 2), (None, 3)]
    assert tables("date,game,player,score,guest_name" + rows)[0] == {"Anonymous": 1, "Ann": 2}


@pytest.mark.parametrize(
    ("cells", "seats"),
    [
        (["Ann (71), Bo", "Bo (55)"], [("Ann", 71), ("Bo", None), ("Bo", 55)]),
        (["Ann 71, Bo", "Ann 60, Bo"], [("Ann", 71), ("Bo", None), ("Ann", 60), ("Bo", None)]),
        (["Tom, Tom (2)", "Tom (2)"], [("Tom", None), ("Tom (2)", None), ("Tom (2)", None)]),
        (["Agent 47, Bo"], [("Agent 47", None), ("Bo", None)]),
    ],
)
def test_a_number_after_only_some_names_is_a_score_unless_it_is_part_of_the_name(cells, seats):
    text = "Date,Game,Players,Winner" + "".join(f'\n19/3/24,Go,"{cell}",' for cell in cells)
    plays = read(text, columns={0: "date", 1: "game", 2: "players", 3: "winner"}).plays
    assert [(seat.player, seat.entry.score) for play in plays for seat in play.seats] == seats


@pytest.mark.parametrize(
    "text",
    [
        "Date,Game,Player,Team,Score\n19/3/24,Go,Ann,A,30\n,,Bo,A,30\n,,Cy,B,20\n,,Di,B,15",
        "Date,Game,Players\n19/3/24,Go,Ann (30) & Bo (30) vs Cy (20) & Di (15)",
        "Date,Game,Players,Score\n19/3/24,Go,Ann & Bo vs Cy & Di,60 / 35",
    ],
)
def test_if_one_team_s_scores_differ_every_team_s_are_summed(text):
    assert tables(text) == [{"Ann": 1, "Bo": 1, "Cy": 2, "Di": 2}]


def test_a_last_row_that_stops_early_is_pointed_out():
    text = "Date,Game,Ann,Bo,Cy\n19/3/24,Go,61,44,50\n19/3/24,Go,61,4"
    assert read(text).notes == ("In row 3: The file may be cut short here.",)
    assert read(text + "\n").notes == ()


def test_names_that_share_a_word_are_different_people():
    text = "Date,Game,Ann,Ann Marie,Bo,Ann B,Bo B\n19/3/24,Go,50,40,30,20,10"
    assert list(tables(text)[0]) == ["Ann", "Ann Marie", "Bo", "Ann B", "Bo B"]


def test_a_total_under_several_plays_is_no_score_pad():
    found = read("Round,Date,Game,Ann,Bo\n1,19/3/24,Go,7,9\n2,20/3/24,Go,8,6\nTotal,,,15,15")
    assert (len(found.plays), found.skipped) == (2, ("row 4: it sums up the rows above.",))


def test_figures_beyond_or_above_a_workbook_s_headers_are_said_to_be_left_out():
    rows = [["18/3/24", "Go", 3, 8], ["Date", "Game", "Ann", "Bo"], ["19/3/24", "Go", 5, 4, 6]]
    assert read(workbook(Plays=rows)).notes == (
        "These columns were left out: column 5.",
        "In row 1: This is above the headers, so it was left out.",
    )


def test_ones_and_noughts_under_each_name_are_winner_only():
    (play,) = read("Date,Game,Ann,Bo,Cy\n2024-03-19,Coup,0,1,0").plays
    assert (play.scoring, places(play)) == ("winner-only", [("Ann", 2), ("Bo", 1), ("Cy", 2)])


def test_a_player_who_mostly_stays_away_is_not_lost():
    text = "Date,Game,Nan,Bo Price,Cy Best\n19/3/24,Azul,5,4,x\n,Coup,L,W,DNP\n,Root,2,3,4"
    assert tables(text) == [
        {"Nan": 1, "Bo Price": 2},
        {"Nan": 2, "Bo Price": 1},
        {"Nan": 3, "Bo Price": 2, "Cy Best": 1},
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ('"Ann, Bo, Nan",Nan', {"Ann": 2, "Bo": 2, "Nan": 1}),
        ("Ann & Bo vs Cy & Di,Cy", {"Ann": 2, "Bo": 2, "Cy": 1, "Di": 1}),
        ("Ann & Bo,Everyone", {"Ann": 1, "Bo": 1}),
        ("Player 1 / Player 2,Draw", {"Player 1": 1, "Player 2": 1}),
    ],
)
def test_the_players_may_share_a_cell(cells, expected):
    assert tables(f"Date,Game,Players,Winner\n2024-03-19,Azul,{cells}") == [expected]


def test_a_comma_in_the_player_column_makes_a_list_only_if_the_winner_is_in_it():
    text = 'date,game,player,winner\n19/3/24,Azul,"Lee, Ann",yes\n,,"Day, Bo",no'
    assert tables(text) == [{"Lee, Ann": 1, "Day, Bo": 2}]
    assert tables('date,game,player,winner\n19/3/24,Go,"Ann, Bo",Bo') == [{"Ann": 2, "Bo": 1}]


@pytest.mark.parametrize(
    ("header", "labels", "names", "sizes"),
    [
        ("Table", "1122", "ABCD", [2, 2]),
        ("Session", "1111", "ABAB", [2, 2]),
        ("Round", "1234", "ABCD", [4]),
    ],
)
def test_a_table_or_round_parts_plays_only_where_that_makes_sense(header, labels, names, sizes):
    rows = [f"19/3/24,Azul,{label},{name},5" for label, name in zip(labels, names, strict=True)]
    text = "\n".join([f"Date,Game,{header},Player,Score", *rows])
    assert list(map(len, tables(text))) == sizes


def test_a_date_written_again_starts_another_play():
    text = "Date,Game,Player,Score\n19/3/24,Go,A,2\n,Go,B,1\n19/3/24,Go,C,2\n,Go,D,1"
    assert tables(text) == [{"A": 1, "B": 2}, {"C": 1, "D": 2}]


def test_figures_under_no_header_are_said_to_be_left_out():
    notes = read("Date,Game,Ann,Bo,\n19/3/24,Azul,5,4,6").notes
    assert notes == ("These columns were left out: column 5.",)


def test_a_rank_that_is_turn_order_is_left_out_and_the_game_is_asked_for():
    text = "game_id,date,player,rank,winner\n1.0,2024-03-19,Ann,1,Bo\n1,2024-03-19,Bo,2,Bo"
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.field == "game"
    assert tables(text, game="Root") == [{"Ann": 2, "Bo": 1}]
    assert read(text, game="Root").notes == ("These columns were left out: “rank”.",)


@pytest.mark.parametrize("label", ["Total,", ",Totals:", ",", ",Total points", ",Wins"])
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
    assert found.skipped == (
        "The tab “Notes”: it was not recognised as plays. If it holds results, "
        "import it as a file of its own.",
    )


def test_a_tab_of_totals_is_not_plays_and_a_month_is_not_a_game():
    march = [["Date", "Ann", "Bo"], ["2024-03-19", 5, 4]]
    book = workbook(Summary=[["Game", "Ann", "Bo"], ["Root", 3, 2]], March=march)
    assert [play.game.name for play in read(book, game="Azul", date=DAY).plays] == ["Azul"]
    with pytest.raises(Question, match="names no game"):
        read(book)


def test_the_longest_tab_is_the_one_to_map():
    plays = [["Päivä", "Kuka"], ["2024-03-19", "Ann"], ["2024-03-19", "Bo"]]
    book = workbook(Table=[["Player", "Wins"], ["Ann", 1]], Plays=plays)
    assert [column.header for column in spreadsheet_columns(File("f", book))] == plays[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Game,Ann,Bo\n2024-03-19,Azul,7,9\n2024-03-19,Root,7,lots", "row 3: “lots”"),
        ("Date,Game,Ann,Bo,Winner\n2024-03-19,Azul,7,9,Cy", "row 2: The winner, “Cy”"),
        ("Date,Game,1st,2nd\n2024-03-19,Azul,Ann,ann", "row 2: ann is in this play twice"),
        ("Date,Game,1st,Score,2nd\n2024-03-19,Azul,Ann,Bo,Cy", "row 2: “Bo” is in a column"),
        ("Date,Game,Ann,Bo,Cy\n2024-03-19,Azul,7,7*,1", "row 2: “7.” is not a number"),
        ("Date,Game,1st,2nd\n2024-03-19,Azul,Ann (tie),Bo (tie)", "row 2: .* in one cell"),
        ("Date,Game,Players,Scores\n2024-03-19,Azul,Ann+Bo,7", "row 2: .* for each player"),
        ("Date,Game,A,B,\n19/3/24,Go,7,9\nDate,Game,A,B,C\n20/3/24,Go,7,9,8", "row 3: “Date”"),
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
        ("Date,Game,A-points,Ann,B-points,Bo\n2024-03-19,Azul,5,9,6,8", "not clear which"),
        ("Date,Game,Kuka,Cards,Coins,Score\n2024-03-19,Azul,Ann,3,4,7", "not clear which"),
        ("position,player,points\n1,Ann,30", "No column gives a date or game"),
        ("Date,Game,Ann birds,Bo birds,Ann eggs,Bo eggs\n19/3/24,Go,5,6,7,8", "parts of a score"),
        ("Date,Game,First,Last,Score\n19/3/24,Azul,Ann,Lee,5", "parts of a name"),
        ("Date,Game,First,Second,Winner\n19/3/24,Go,Ann,Bo,Bo", "not always the one"),
        (
            "Date,Game,Player,Position,Score\n" + "19/3/24,Go,A,1,5\n,,B,2,9\n,,C,3,7\n" * 2,
            "“Position” does not follow",
        ),
        ("Date,Game,Player,Result\n19/3/24,Go,Ann,1\n,,Bo,2", "“Result” could be places or"),
        ("Date,Game,Player,Rank\n19/3/24,Go,Ann,61\n,,Bo,44", "“Rank” could be places or"),
        ("Date,Player,Puzzle,Points\n19/3/24,Ann,Pipes,83", "Daily results need"),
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
    assert spreadsheet_columns(File("f", text.encode())) == []


def test_a_mapping_screen_gets_headers_samples_and_guesses():
    assert spreadsheet_columns(File("f", b"Date,Kuka,\n2024-03-19,Ann,\n,Bo,")) == [
        Column(0, "Date", ("2024-03-19",), Role.DATE),
        Column(1, "Kuka", ("Ann", "Bo"), Role.IGNORE),
    ]


def test_chosen_columns_overrule_the_guess():
    text = "Date,Game,Ann,Bo\n2024-03-19,Azul,1,2"
    columns = {0: "date", 1: "ignore", 2: "player_place", 3: "player_place"}
    assert tables(text, figures="scores") == [{"Ann": 2, "Bo": 1}]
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


@pytest.mark.parametrize(
    ("players", "winner", "expected"),
    [
        ("Ann (red) & Bo (blue)", "Ann (red)", {"Ann": 1, "Bo": 2}),
        ("Ann (red) & Bo (blue)", "Bo", {"Ann": 2, "Bo": 1}),
        ("Ann (red) & Ann (blue)", "Ann (red)", {"Ann (red)": 1, "Ann (blue)": 2}),
        ("Ann (work) & Bo", "Ann", {"Ann (work)": 1, "Bo": 2}),
    ],
)
def test_a_colour_is_part_of_a_name_only_if_it_tells_players_apart(players, winner, expected):
    assert tables(f"Date,Game,Players,Winner\n19/3/24,Go,{players},{winner}") == [expected]
