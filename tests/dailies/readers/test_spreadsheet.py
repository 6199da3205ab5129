import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings

from dailies.catalogue import Measure, Puzzle
from dailies.readers import spreadsheet
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options
from tests.damage import damaged

SHEET = """\
Player,Date,Puzzle,Result,Hints,Finished at,Mode
Ann,2026-06-10,Five Letters,6,2,2026-06-10T23:30:00,
Bo,2026-06-10,pipes,1:05,,2026-06-10T23:30:00-04:00,daily
Cy,2026-06-10,STORM,3 601,,,Just for fun
Di,2026-06-10,colour-code,failed,,,catch-up
Ed,2026-06-10,trail,Gave up,1,,
Flo,2026-06-10,connections,0,,,
Gus,2026-06-10,Wordle,4/6,,,
"""


def read(text, puzzles=()):
    file = File("dailies.csv", text.encode())
    found = spreadsheet.read(file, Options(), zone=ZoneInfo("Europe/London"), puzzles=puzzles)
    return found and found.entries


def test_each_row_is_a_result_before_any_hint_cost():
    assert [
        (e.player, e.puzzle.slug, e.outcome, e.figure, e.hints, e.mode) for e in read(SHEET)
    ] == [
        ("Ann", "five-letters", "solved", 6, 2, "daily"),
        ("Bo", "pipes", "solved", 65, 0, "daily"),
        ("Cy", "storm", "solved", 3601, 0, "just-for-fun"),
        ("Di", "colour-code", "failed", None, 0, "catch-up"),
        ("Ed", "trail", "gave-up", None, 1, "daily"),
        ("Flo", "connections", "solved", 0, 0, "daily"),
        ("Gus", "wordle", "solved", 4, 0, "daily"),
    ]


def test_a_time_may_have_hours():
    assert read("date,player,puzzle,result\n2026-06-10,Ann,pipes,1:00:01")[0].figure == 3601


def test_a_finish_without_an_offset_is_in_the_groups_zone():
    assert [entry.finished_at for entry in read(SHEET)[:3]] == [
        dt.datetime(2026, 6, 10, 22, 30, tzinfo=dt.UTC),
        dt.datetime(2026, 6, 11, 3, 30, tzinfo=dt.UTC),
        None,
    ]


def test_a_groups_own_puzzle_comes_before_the_catalogues():
    own = Puzzle("our-zip", "Zip", "Zip", Measure.GUESSES, most=9)
    (entry,) = read("date,player,puzzle,result\n2026-06-10,Ann,Zip,9", [own])
    assert (entry.puzzle, entry.figure) == (own, 9)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ("equation,7", "the most is 6"),
        ("lattice,16", "the most is 15"),
        ("pipes,0", "0 seconds"),
        ("pipes,1.23", "whole seconds"),
        ("pipes,1:75", "not a result for Pipes"),
        ("equation,1:05", "the number of guesses"),
        ("equation,-3", "not a result"),
        ("equation,", "no result"),
        ("Jumble,3", "not a known puzzle"),
        (",3", "puzzle is missing"),
        ("equation,3,-1", "not a whole number"),
        ("equation,3,1000", "1000 hints"),
        ("equation,3,,teatime", "teatime"),
        ("equation,3,,,ranked", "not a mode"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(cells, reason):
    with pytest.raises(Refused, match=f"row 9: .*{reason}"):
        read(f"{SHEET}Hal,2026-06-10,{cells}")


def test_a_spreadsheet_of_plays_is_not_ours():
    assert read("date,game,player,score\n2026-06-10,Azul,Ann,50") is None


@settings(derandomize=True, deadline=None, max_examples=150)
@given(damaged(SHEET))
def test_a_damaged_spreadsheet_is_read_or_refused(text):
    try:
        entries = read(text) or ()
    except Refused:
        return
    assert all(e.figure is None or not e.puzzle.fault(e.figure) for e in entries)
