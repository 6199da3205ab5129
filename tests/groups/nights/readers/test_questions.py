"""What a sheet of plays is asked, and that every question can be answered."""

import datetime as dt

import pytest

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Question
from groups.nights.readers import spreadsheet_columns
from tests.groups.imports.workbooks import workbook
from tests.groups.nights.readers.reading import places, read

UNHEADED_GAME = "When,What we played,Ann,Bo\n2024-03-19,Azul,61,44"


def asked(data, **options):
    with pytest.raises(Question) as question:
        read(data, **options)
    return question.value.field, str(question.value)


def tables(data, **options):
    return [dict(places(play)) for play in read(data, **options).plays]


def test_a_column_that_may_be_the_game_is_asked_about_before_the_game_is():
    field, words = asked(UNHEADED_GAME)
    assert field == "columns"
    assert "Does “What we played” give the game?" in words
    assert spreadsheet_columns(File("f", UNHEADED_GAME.encode()))[1].role == "game"
    (play,) = read(UNHEADED_GAME, named_columns={"what we played": "game"}).plays
    assert play.game.name == "Azul"
    assert asked(UNHEADED_GAME, named_columns={"2": "ignore"})[0] == "game"
    assert read(UNHEADED_GAME, game="Go").plays[0].game.name == "Go"


def test_a_tab_s_name_is_not_taken_for_the_game_over_a_likely_column():
    rows = [line.split(",") for line in UNHEADED_GAME.splitlines()]
    assert asked(workbook(Thursdays=rows, Notes=[["Crisps"]]))[0] == "columns"


def test_winners_and_losers_with_a_likely_column_of_games_are_not_backgammon():
    text = "Date,What we played,Winner,Loser\n2024-03-19,Hive,Ann,Bo"
    assert "“What we played”" in asked(text)[1]
    assert read(text, game="Backgammon") is None


def test_a_column_that_cannot_be_the_game_is_not_asked_about():
    assert asked("Date,Where we played,Ann,Bo\n2024-03-19,Pub,61,44")[0] == "game"


def test_a_column_that_may_be_the_date_is_asked_about_before_the_date_is():
    text = 'Evening,Game,Ann,Bo\n"March 19, 2024",Azul,61,44'
    assert "Does “Evening” give the date?" in asked(text)[1]
    assert read(text, named_columns={"Evening": "date"}).plays[0].date == dt.date(2024, 3, 19)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Pizza £", [12, 14, 9, 30]),
        ("Snacks", [12, 14, 9, 30]),
        ("Tired?", [7, 9, 9, 3]),
        ("Curry", ["£12", "£14", "£9", "£30"]),
        ("Curry", ["12.50", "14", "9.20", "30"]),
        ("Meetup", [11, 12, 13, 14]),
        ("Published", [2017, 1995, 2020, 2019]),
    ],
)
def test_a_column_unlike_a_player_s_is_asked_about(header, cells):
    text = f"Date,Game,Ann,Bo,{header}" + "".join(f"\n2024-03-19,Go,61,44,{c}" for c in cells)
    assert asked(text) == (
        "columns",
        f"“{header}” would become a player, but may be something else. Say what each column holds.",
    )
    assert tables(text, named_columns={header: "ignore"})[0] == {"Ann": 1, "Bo": 2}
    assert header in tables(text, named_columns={header: "player_score"})[0]


def test_a_column_set_apart_from_the_players_is_asked_about():
    assert "“Curry” would" in asked("Date,Game,Ann,Bo,Notes,Curry\n2024-03-19,Go,61,44,Hm,20")[1]


def test_unusual_names_are_not_asked_about():
    names = ["Zoë", "J.R.", "Mary-Jane O’Neil", "Tom (2)", "Max", "Bill", "李明", "Ann 🎲"]
    text = f"Date,Game,{','.join(names)}\n2024-03-19,Go,80,70,60,50,40,30,20,10"
    assert list(tables(text)[0]) == names


def test_answering_for_one_column_does_not_answer_for_another():
    text = "Date,Game,Ann,Bo,Pizza £,Beers\n2024-03-19,Go,1,2,20,4"
    assert asked(text, named_columns={"Pizza": "ignore"})[1].startswith("“Beers” would")
    assert asked(text, named_columns={"Pizza": "ignore", "Beers": "ignore"})[0] == "figures"


def test_a_shorter_tab_is_the_one_asked_about_if_it_has_the_odd_column():
    row = ["2024-03-19", "Go", 61, 44]
    head = ["Date", "Game", "Ann", "Bo"]
    book = workbook(March=[head, row, row], April=[[*head, "Pizza £"], [*row, 20]])
    assert "“Pizza £”" in asked(book)[1]
    assert (
        len(read(book, columns=dict(enumerate(["date", "game", *["player_score"] * 2]))).plays) == 3
    )


@pytest.mark.parametrize("rows", [["1,2,"], ["1,2,3", "2,1,"], ["1,3,", "2,4,1"], ["1,2,3"] * 3])
def test_figures_that_could_be_places_or_scores_are_asked_about(rows):
    text = "Date,Game,Ann,Bo,Cy" + "".join(f"\n2024-03-19,Go,{row}" for row in rows)
    assert asked(text)[0] == "figures"
    assert tables(text, figures="places")[0]["Ann"] == 1
    assert tables(text, figures="scores")[0]["Ann"] > 1


def test_a_spreadsheet_may_have_places_for_some_games_and_scores_for_others():
    text = "Date,Game,Ann,Bo,Cy\n2024-03-19,Azul,44,61,50\n2024-03-19,Coup,1,3,2"
    assert asked(text)[0] == "figures"
    assert tables(text, figures="mixed") == [
        {"Ann": 3, "Bo": 1, "Cy": 2},
        {"Ann": 1, "Bo": 3, "Cy": 2},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Game,Ann,Bo\n2024-03-19,Hive,1,2\n2024-03-19,Azul,44,61",
        "Date,Game,Ann score,Bo score\n2024-03-19,Hive,1,2",
        "date,game,player,score\n2024-03-19,Hive,Ann,1\n2024-03-19,Hive,Bo,2",
    ],
)
def test_figures_that_are_plainly_scores_are_not_asked_about(text):
    assert tables(text)[0] == {"Ann": 2, "Bo": 1}


def test_names_beside_the_parts_of_their_scores_are_not_taken_for_games():
    rows = [f"{name},2024-03-{day},40,12" for day in (19, 20) for name in ("Ann", "Bo")]
    assert read("\n".join(["Name,Date,Roads,Cities", *rows])) is None
    assert read("\n".join(["Name,Date,Birds,Eggs", rows[0]])) is None


def test_a_column_can_hold_only_what_is_listed():
    with pytest.raises(Refused, match=r"“gmae” is not something .* ignore, date, game"):
        read(UNHEADED_GAME, named_columns={"2": "gmae"})


def test_one_row_of_places_among_scores_is_asked_about():
    text = "Date,Game,Ann,Bo,Cy\n19/3/24,Go,1,2,3\n20/3/24,Go,44,61,50\n21/3/24,Go,61,74,50"
    assert asked(text)[0] == "figures"
    assert tables(text, figures="mixed")[:2] == [
        {"Ann": 1, "Bo": 2, "Cy": 3},
        {"Ann": 3, "Bo": 1, "Cy": 2},
    ]
