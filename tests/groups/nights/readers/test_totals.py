"""Rows and columns that add up others, and rounds."""

import pytest

from groups.errors import Refused
from groups.imports.options import Question
from tests.groups.nights.readers.reading import read

AZUL, CATAN = "2026-03-19,Azul,61,44", "2026-03-20,Catan,10,8"
ROUNDS = [
    "Date,Game,Round,Ann,Bo\n19/3/26,Rummy,1,40,12\n19/3/26,Rummy,2,10,50\n19/3/26,Rummy,1,7,9",
    "Date,Game,Round,Player,Score\n19/3/26,Rummy,1,Ann,40\n19/3/26,Rummy,1,Bo,12\n"
    "19/3/26,Rummy,2,Ann,10\n19/3/26,Rummy,2,Bo,50\n20/3/26,Rummy,1,Ann,7\n20/3/26,Rummy,1,Bo,9",
]


def scores(text, **options):
    plays = read(text, **options).plays
    return [{seat.player: seat.entry.score for seat in play.seats} for play in plays]


@pytest.mark.parametrize(
    ("rows", "skipped"),
    [
        ([AZUL, CATAN, ",Razem,71,52"], ["row 4"]),
        ([AZUL, ",March,61,44", CATAN, CATAN, ",April,20,16"], ["row 3", "row 6"]),
        ([AZUL, CATAN, ",March,71,52", CATAN, ",So far,81,60"], ["row 4", "row 6"]),
        ([AZUL, CATAN, ",Root,71,53"], []),
        ([AZUL, ",Azul,61,44"], []),
        ([AZUL, CATAN, "2026-03-21,Root,71,52"], []),
        (["2026-03-19,Chess,1,0", ",Go,1,0"], []),
    ],
)
def test_an_undated_row_that_sums_those_above_is_skipped_whatever_it_is_called(rows, skipped):
    found = read("\n".join(["Date,Game,Ann,Bo", *rows]))
    assert [line.partition(":")[0] for line in found.skipped] == skipped
    assert len(found.plays) == len(rows) - len(skipped)


@pytest.mark.parametrize("header", ["Dauer", "Durée", "Duración", "Summe"])
def test_durations_and_totals_in_other_languages_are_not_players(header):
    assert scores(f"Date,Game,Ann,Bo,{header}\n{AZUL},90") == [{"Ann": 61, "Bo": 44}]


def test_a_column_that_sums_the_others_is_asked_about_and_left_out():
    text = f"Date,Game,Ann,Bo,Razem\n{AZUL},105\n{CATAN},18"
    with pytest.raises(Question, match="“Razem” would become a player"):
        read(text)
    assert list(scores(text, named_columns={"Razem": "ignore"})[0]) == ["Ann", "Bo"]
    assert list(scores(text.replace("18", "19"))[0]) == ["Ann", "Bo", "Razem"]


@pytest.mark.parametrize("text", ROUNDS)
def test_rounds_with_no_total_are_plays_or_are_added_up_as_answered(text):
    with pytest.raises(Question, match="Is each “Round” a play of its own"):
        read(text)
    added_up = scores(text, named_columns={"Round": "round"})
    assert added_up == [{"Ann": 50, "Bo": 62}, {"Ann": 7, "Bo": 9}]
    assert len(scores(text, named_columns={"Round": "play"})) == 3


def test_wins_and_losses_cannot_be_added_up():
    with pytest.raises(Refused, match="row 3: Rounds can be added up only"):
        read(ROUNDS[0].replace("10,50", "W,L"), named_columns={"Round": "round"})
