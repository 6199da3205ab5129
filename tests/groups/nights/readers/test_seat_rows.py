import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given, settings

from groups.errors import Refused
from groups.imports.options import Question
from tests.groups.imports.damage import damaged
from tests.groups.nights.readers.reading import is_sound_or_refused, places, read

EXPORT = """\
play,date,game,player,score,place,winner,team,scoring,rated,complexity,points_per_player,guest_name,note
1,2024-03-19,Azul,Ann,5,2,,,lowest,no,2,1,,"Two
lines"
2,2024-03-18,azul,'=Bo,,,,,winner-only,yes,1.77,0.5,,
1,2024-03-19,Azul,Guest,5,1,,,lowest,no,,,Di,
"""


def tables(text):
    return [places(play) for play in read(text).plays]


def test_an_export_is_read_oldest_first_with_the_last_figures():
    older, newer = read(EXPORT).plays
    assert (places(older), places(newer)) == ([("=Bo", None)], [("Ann", 2), (None, 1)])
    assert (newer.scoring, newer.rated, newer.note) == ("lowest", False, "Two\nlines")
    assert (newer.seats[1].guest_name, newer.source_ids) == ("Di", ())
    assert (newer.game.complexity, newer.game.points_per_player) == (Decimal("1.77"), 0.5)
    assert older.game == newer.game


def test_a_play_runs_on_until_a_named_player_repeats():
    rows = ["Ann,3", "Guest,2", "guest,1", "ANN,1", "Bo,2"]
    text = "date,game,player,score\n" + "".join(f"2024-03-19,Azul,{row}\n" for row in rows)
    assert tables(text) == [[("Ann", 1), (None, 2), (None, 3)], [("ANN", 2), ("Bo", 1)]]


def test_a_date_and_game_may_be_written_only_on_a_play_s_first_row():
    text = "date;game;player;score\n19.3.24;Azul;Ann;1,5\n;;Bo;2\n;Azul;Cy;2\n;;Ann;-\n"
    assert tables(text) == [[("Ann", 2), ("Bo", 1)], [("Cy", 1), ("Ann", 2)]]


@pytest.mark.parametrize(
    ("column", "cells", "scoring"),
    [
        ("score", "3 2 1", None),
        ("place", "1 2 3", "places"),
        ("place", "1 2 2", "winner-only"),
        ("winner", "yes no no", "winner-only"),
        ("winner", "A A A", "winner-only"),
    ],
)
def test_scoring_left_out_follows_from_the_result(column, cells, scoring):
    rows = [f"2024-03-19,Azul,{n},{cell}" for n, cell in zip("ABC", cells.split(), strict=True)]
    (play,) = read("\n".join([f"date,game,player,{column}", *rows])).plays
    assert (play.scoring, places(play)[:2]) == (scoring, [("A", 1), ("B", 2)])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,2024-03-19,Azul,ann,2,,", "ann is in this play twice"),
        ("1,2024-03-19,Azul,Cy,0,,", "not a place"),
        ("1,2024-03-19,Azul,,2,,", "player is missing"),
        (f"1,2024-03-19,Azul,{'x' * 61},2,,", "longer than 60"),
        ("1,2024-03-19,Azul,Cy,2,lowest,", "in row 2 of the same play"),
        ("1,2024-03-19,Azul,Cy,2,best,", "not a kind of scoring"),
        ("1,2024-03-19,Azul,Cy,2,,6", "from 1 to 5"),
        ("2,2024-02-30,Azul,Cy,2,,", "not a date"),
        ('2,2024-03-20,"Azul,Cy,2,,', "never closed"),
        ("2,2024-03-20,,Cy,2,,", "game is missing"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(row, message):
    header = "play,date,game,player,place,scoring,complexity\n"
    good = "1,2024-03-19,Azul,Ann,1,places,\n1,2024-03-19,Azul,Bo,2,,\n"
    with pytest.raises(Refused, match=f"row 4: .*{message}"):
        read(header + good + row)


def test_a_play_has_at_most_a_hundred_seats():
    with pytest.raises(Refused, match="at most 100"):
        read("date,game,player,score\n" + "2024-03-19,Azul,Guest,1\n" * 101)


def test_a_missing_date_is_asked_for():
    text = "game,player,score\nAzul,Ann,1"
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.field == "date"
    assert read(text, date=dt.date(2024, 3, 19)).plays[0].date == dt.date(2024, 3, 19)


@pytest.mark.parametrize(
    "text",
    [
        "",
        '19/03/2024, 20:01 - Ann: Well\nGame, set, match\n"Never closed',
        "date,player,puzzle,result,hints\n2024-03-19,Ann,pipes,83,0",
        "day,name,puzzle,score\n2024-03-19,Ann,pipes,83",
        "date,winner,loser,result,cube\n2024-03-19,Ann,Bo,gammon,2",
        "19/03/2024, 20:01 - Ann: Wordle 1,004 3/6\n19/03/2024, 20:02 - Bo: game, set",
        '; [Site "Home"]\n3 point match\n\n Game 1\n Ann : 0     Bo : 0\n  1) 31: 8/5 6/5',
        '{"players": [], "games": [], "plays": []}',
    ],
)
def test_other_files_are_left_to_other_readers(text):
    assert read(text) is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(damaged(EXPORT.encode()))
def test_damage_never_gives_a_traceback(data):
    assert is_sound_or_refused(data)
