"""Each limit on a file. Most are lowered here, so that a small file can reach them."""

from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl.xml.constants import SHEET_MAIN_NS

from backgammon.readers.matchfiles import layout
from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.imports import cells, drafts, files, limits, workbook_limits, workbooks
from groups.imports.files import File
from groups.imports.limits import TooLarge
from groups.imports.models import Draft
from groups.imports.options import Options
from groups.imports.services import import_files
from groups.ui.forms import new_form_token
from tests.groups.imports.workbooks import with_rows, workbook, zipped
from tests.helpers import text_of

HEAD = ["date", "game", "player", "score"]
ROWS = [HEAD, *(["2026-01-05", "Azul", name, 1] for name in ("Ann", "Bo", "Cy"))]
PLAYS = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
MESSAGE = "19/03/2026, 08:01 - Ann: Wordle 1,734 3/6\n"
BGG = '<plays><play id="1" date="2026-01-05"><item name="Azul"/></play></plays>'
MATCH = """1 point match

 Game 1
 Ann : 0                         Bo : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
      Wins 1 point
"""


def read(group, data):
    file = File("2026-01-05", data if isinstance(data, bytes) else data.encode())
    return import_files(group, [file], Options(), by=OPERATOR, dry_run=True)[0]


AT_THE_LIMIT = {
    "4 lines": (limits, "MAX_LINES", PLAYS),
    "4 columns": (limits, "MAX_COLUMNS", PLAYS),
    "16 cells": (limits, "MAX_CELLS", PLAYS),
    "23 characters in one line": (limits, "MAX_LENGTH", PLAYS),
    "3 rows": (files, "MAX_ROWS", workbook(Plays=ROWS)),
    "2 tabs": (limits, "MAX_TABS", workbook(One=ROWS, Two=ROWS)),
    "32 cells": (workbook_limits, "MAX_STORED_CELLS", workbook(One=ROWS, Two=ROWS)),
    "3 seats": (limits, "MAX_RESULTS", "Date,Game,Ann,Bo,Cy\n2026-01-05,Azul,61,44,50\n"),
    "6 seats": (limits, "MAX_RESULTS", workbook(One=ROWS, Two=ROWS)),
    "2 results": (limits, "MAX_RESULTS", "Wordle #,Ann,Bo\n1661,3,4\n"),
    "3 messages": (limits, "MAX_MESSAGES", MESSAGE * 3),
    "3 results": (limits, "MAX_CHAT_RESULTS", MESSAGE * 3),
    "2 files inside it": (limits, "MAX_ZIPPED_FILES", zipped({"a.txt": MESSAGE, "b.jpg": ""})),
    "4 XML elements": (limits, "MAX_ELEMENTS", BGG),
    "3 XML attributes": (limits, "MAX_ATTRIBUTES", BGG),
    "2 games and matches": (layout, "MAX_GAMES", MATCH),
    "3 rolls and cube actions": (layout, "MAX_ACTIONS", MATCH),
}


@pytest.mark.parametrize("held", AT_THE_LIMIT)
def test_a_file_is_read_at_a_limit_and_refused_past_it(group, monkeypatch, held):
    module, name, data = AT_THE_LIMIT[held]
    count, what = held.split(" ", 1)
    monkeypatch.setattr(module, name, int(count))
    assert read(group, data).kind
    monkeypatch.setattr(module, name, int(count) - 1)
    with pytest.raises(TooLarge, match=f"more than {int(count) - 1} {what}"):
        read(group, data)


PAST_A_LIMIT = {
    "4,000,000 cells": lambda: with_rows("<row>" + "<c/>" * 4_000_001 + "</row>"),
    "16,384 columns": lambda: with_rows("<row>" + "<c/>" * 20_000 + "</row>"),
    "100,000 XML elements": lambda: with_rows("<row><c>" + "<v/>" * 100_001 + "</c></row>"),
    "below row 1,048,576": lambda: with_rows('<row r="9999999"><c><v>1</v></c></row>'),
    "3,000,000 lines": lambda: zipped({"chat.txt": "\n" * 3_000_001}),
    "1,000,000 characters in one line": lambda: "," * 1_000_001,
    "Row 5 has more than 1,000,000 characters": lambda: PLAYS + ('"' + "a\n" * 50_000 + '",') * 11,
    "message is longer than 1,000,000": lambda: zipped({"a.txt": MESSAGE + "a" * 1_000_000}),
    "a tag or a text of more than 1,000,000": lambda: "<a b='" + "c" * 2_000_000 + "'/>",
    "nested more than 100 deep": lambda: "<a>" * 101,
    "more than 100 deep": lambda: with_rows("<row>" + "<c>" * 98),
    "300,000 styles, links": lambda: with_rows("<a/>" * 300_000),
    "500 characters in an XML namespace": lambda: f"<plays xmlns='{'a' * 501}'/>",
    "It is nested more than 100": lambda: "[" * 100_000,
    "500,000 objects and lists": lambda: "[" + "[]," * 500_000,
    "4,000,000 values": lambda: "[[" + "1," * 4_000_001,
    "10,000 different keys": lambda: "{" + "".join(f'"{n}": 1,' for n in range(10_001)),
    "10,000 different tags": lambda: "<a>" + "".join(f"<a{n}/>" for n in range(10_001)),
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_a_file_made_to_use_up_memory_is_refused_by_the_limit_it_breaks(group, message):
    with pytest.raises(TooLarge, match=message):
        read(group, PAST_A_LIMIT[message]())


@pytest.mark.parametrize(
    ("part", "xml"),
    [
        ("xl/worksheets/sheet1.xml", "<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ("xl/styles.xml", '<styleSheet xmlns="{space}"><a>{rows}</a></styleSheet>'),
        ("xl/sharedStrings.xml", '<sst xmlns="{space}"><a>{rows}</a></sst>'),
    ],
)
def test_rows_that_would_be_kept_in_memory_count_as_formatting(group, monkeypatch, part, xml):
    monkeypatch.setattr(workbooks, "MAX_FORMATTING", 500)
    rows = "<row><c><v>1</v></c></row>" * 200
    members = File("", with_rows(rows)).members
    assert cells.read_worksheets(File("", zipped(members)))
    with pytest.raises(TooLarge, match="500 styles, links"):
        read(group, zipped({**members, part: xml.format(rows=rows, space=SHEET_MAIN_NS)}))


def test_one_row_may_not_hold_more_attributes_than_a_whole_file(group, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ATTRIBUTES", 500)
    cell = '<c t="n" s="0"><v>1</v></c>'
    assert cells.read_worksheets(File("", with_rows(f"<row>{cell * 250}</row>" * 2)))
    with pytest.raises(TooLarge, match="500 XML attributes in one row"):
        read(group, with_rows(f"<row>{cell * 251}</row>"))


# Each has a fault above the place where it passes the limit, which reading would meet first.
UNREAD = {
    "3 seats": (limits, "MAX_RESULTS", "Date,Game,Ann,Bo\n2026-01-05,,1,2\n2026-01-06,Azul,6,4\n"),
    "4 seats": (limits, "MAX_RESULTS", "Date,Game,Players,Winner\n" + "2026-01-05,Go,A;B,Cy\n" * 3),
    "3 results": (limits, "MAX_RESULTS", "Wordle #,Ann,Bo\n1661,9,4\n1662,3,4\n"),
    "2 results": (limits, "MAX_CHAT_RESULTS", MESSAGE + "a" * 1_000_000 + "\n" + MESSAGE * 2),
    "2 rows": (files, "MAX_ROWS", with_rows("<" + "<row><c><v>1</v></c></row>" * 4)),
    "1 cells": (workbook_limits, "MAX_STORED_CELLS", with_rows("<<row><c/><c/></row>")),
}


@pytest.mark.parametrize("held", UNREAD)
def test_a_file_is_counted_before_it_is_parsed(group, monkeypatch, held):
    module, name, data = UNREAD[held]
    with pytest.raises(Refused) as fault:
        read(group, data)
    assert held not in str(fault.value)
    monkeypatch.setattr(module, name, int(held.split()[0]))
    with pytest.raises(TooLarge, match=f"more than {held}"):
        read(group, data)


def test_a_sheet_that_is_past_a_limit_is_split_only_once(group, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 15)
    monkeypatch.setattr(cells, "_split", split := Mock(wraps=cells._split))
    with pytest.raises(TooLarge, match="more than 15 cells"):
        read(group, PLAYS)
    assert split.call_count == 1


def test_blank_rows_and_line_breaks_in_cells_count_as_no_rows(group, monkeypatch):
    sheet = PLAYS.replace("score", "score,note").replace(",1\n", ',1,"a\n""b""\nc"\n, ,""\n\n')
    for module in (files, cells):
        monkeypatch.setattr(module, "MAX_ROWS", 3)
    assert read(group, sheet).added == 1
    with pytest.raises(TooLarge, match="more than 3 rows"):
        read(group, sheet + '2026-01-05,Azul,Di,1,a 12" board')


def test_absent_players_take_no_seat(group, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RESULTS", 4)
    sheet = "Date,Game,Ann,Bo,Cy\n2026-01-05,Azul,61,44,dnp\n2026-01-06,Azul,-,44,50\n"
    assert read(group, sheet).added == 2


def test_a_message_that_is_too_long_is_named_by_its_line(group):
    with pytest.raises(TooLarge, match="Line 3: the message is longer"):
        read(group, MESSAGE * 3 + "aaaaaaaaa\n" * 100_000)


def test_a_cell_in_the_last_column_is_named_and_changes_no_result(group):
    report = read(group, workbook(Plays=[HEAD, [*ROWS[1], *[None] * 16_379, "x"], *ROWS[2:]]))
    assert (report.added, report.notes[0]) == (1, "These columns were left out: column 16384.")


def test_a_style_far_to_the_right_does_not_widen_a_row():
    data = with_rows('<row><c r="A1"><v>1</v></c><c r="XFD1" s="0"/></row>')
    assert cells.read_worksheets(File("", data))[0].lines[0].cells == ["1"]


def test_a_workbook_may_not_declare_entities(group):
    with pytest.raises(Refused, match="workbook is damaged"):
        read(group, with_rows("<row>&a;</row>", before='<!DOCTYPE worksheet [<!ENTITY a "b">]>'))


def test_a_null_in_a_cell_does_not_split_it():
    assert len(cells.Line(1, ["a\0b", "c"]).cells) == 2


@pytest.mark.parametrize(
    ("data", "waits"),
    [
        (zipped({"chat.txt": MESSAGE}), False),
        (zipped({"chat.txt": MESSAGE + "\n" * drafts.SMALL_BYTES}), True),
        (workbook(Plays=ROWS), False),
        (with_rows('<row><c r="XFD1"><v>1</v></c></row>' * 10), True),
    ],
    ids=["chat", "long chat", "workbook", "wide workbook"],
)
def test_a_small_file_waits_for_the_background_if_it_is_large_once_unpacked(
    group, as_admin, data, waits
):
    assert len(data) < 6000
    form = {"uploads": [SimpleUploadedFile("file", data)], "token": new_form_token()}
    page = as_admin.post(group.url("import"), form, follow=True)
    assert ("Waiting for its turn" in text_of(page)) == waits
    assert Draft.objects.get().is_busy == waits


def test_the_size_of_a_whole_import_is_counted_unpacked(group, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_TOTAL_MEGABYTES", 1)
    chat = zipped({"chat.txt": MESSAGE + "\n" * 600_000})
    draft = drafts.begin(group, [File("chat.zip", chat)], form_token="a", by=OPERATOR)
    with pytest.raises(Refused, match="1 MB in all, packed or unpacked"):
        drafts.add_files(draft, [File("more.zip", chat)], by=OPERATOR)
    assert draft.uploads.count() == 1


def test_the_page_names_the_limit_that_a_file_breaks(import_page):
    assert "more than 16,384 columns" in import_page.upload(PLAYS + "1," * 20_000)
