import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.errors import Refused
from groups.imports import files
from groups.imports.files import File
from groups.imports.options import Question
from groups.imports.tables import find_table
from groups.names import tidy
from groups.ui.csv_writer import csv_lines
from tests.groups.imports.damage import damaged
from tests.groups.imports.workbooks import workbook


def table(data):
    file = File("f", data.encode() if isinstance(data, str) else data)
    return find_table(file, {"player": ["name"], "score": []}, required=["player", "score"])


def cells(data):
    return [(row.where, row["player"], row["score"]) for row in table(data).rows]


@pytest.mark.parametrize("mark", [",", ";", "\t", "|"])
def test_the_header_is_found_under_a_title_whatever_the_delimiter(mark):
    text = f'Thursdays, 2024\n\n SCORE {mark}Name\n{mark}\n"1,5"{mark} Zoe\u0308 \n'
    assert cells(text) == [("row 5", "Zoë", "1,5")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'sep=;\nplayer;score;note\nAnn;1;"two\nlines"\nplayer;score;note\nBo;2'
    assert cells(text) == [("row 2", "Ann", "1"), ("row 4", "Bo", "2")]


def test_a_workbook_is_read_from_every_tab_with_the_header():
    data = workbook(
        One=[[], ["Player", "Score"], ["Ann", 0.1 + 0.2], ["Bo", dt.time(0, 1, 23)]],
        Notes=[["Bring crisps"]],
        Two=[["Score", "Player"], [dt.date(2024, 3, 19), "Cy"]],
    )
    assert cells(data) == [
        ("row 3 of “One”", "Ann", "0.3"),
        ("row 4 of “One”", "Bo", "0:01:23"),
        ("row 2 of “Two”", "Cy", "2024-03-19"),
    ]


def test_a_file_without_the_columns_is_not_a_table_however_odd():
    assert table('[19/03/2024, 20:01] Ann: "never closed\nplayer') is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('player,score\n"Ann,1\nBo,2\n', "row 2: A quotation mark"),
        ('player,score\nAnn,1\n"Bo,2\n"Cy",3\n', "row 3: A quotation mark"),
        ("player,score\nAnn,97,5\n", "row 2: There are more cells than headers"),
        ("player,score,Score\nAnn,1,2\n", "row 1: Two columns"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        table(text)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 100)
    monkeypatch.setattr("groups.imports.cells.MAX_ROWS", 100)
    assert len(table("player,score\n" + "Ann,1\n" * 100).rows) == 100
    with pytest.raises(Refused, match="more than 100 rows"):
        table("player,score\n" + "Ann,1\n" * 101)


def test_a_refusal_names_its_row_and_a_question_stays_a_question():
    (row,) = table("player,score\nAnn,1").rows
    with pytest.raises(Refused, match=r"^In row 2: No$"), row.blame():
        raise Refused("No")
    with pytest.raises(Question, match=r"^When$"), row.blame():
        raise Question("When")


def test_an_export_keeps_formulas_as_text_and_numbers_as_numbers():
    row = ["=1+1", "-3", "'Tis", -3, Decimal("-1.50"), Decimal("1E+2"), 1e-7, None]
    assert list(csv_lines(["@a"], [row])) == [
        "'@a\r\n",
        "'=1+1,'-3,'Tis,-3,-1.5,100,0.0000001,\r\n",
    ]


@settings(derandomize=True)
@given(st.text("'=+-@\",;| aë", min_size=1).map(tidy))
def test_an_export_imports_back_unchanged(name):
    text = "".join(csv_lines(["player", "score"], [[name, -1]]))
    assert cells(text) == [("row 2", name, "-1")]


@settings(derandomize=True, deadline=None)
@given(
    damaged(b'player,score\n"Ann",1\nBo,2\n') | damaged(workbook(A=[["player", "score"], ["A", 1]]))
)
def test_a_damaged_table_is_read_or_refused(data):
    try:
        found = table(data)
    except Refused:
        return
    assert found is None or found.columns == {"player", "score"}
