"""A workbook's cells, in each of the ways that programs store them."""

import datetime as dt
import io

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from groups.errors import Refused
from groups.imports import limits
from groups.imports.cells import read_worksheets
from groups.imports.files import File
from tests.groups.imports.workbooks import with_rows, workbook, zipped

TEXTS = (
    "<si><t>Ann &amp; Bo</t></si><si/>"
    '<si>\n <r><rPr><b/></rPr><t xml:space="preserve">Lost </t></r>\n <r><t>Cities</t></r></si>'
    '<si><t>将棋</t><rPh sb="0" eb="2"><t>ショウギ</t></rPh><phoneticPr fontId="1"/></si>'
    "<x:si><x:t>a_x005F_b</x:t></x:si>"
)


def rows(data):
    [worksheet] = read_worksheets(File("", data))
    return {line.number: line.cells for line in worksheet.lines}


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<c><v>61</v></c>", "61"),
        ("<c>\n <v>-61.0</v>\n</c>", "-61"),
        ("<c><v>0.30000000000000004</v></c>", "0.3"),
        ("<c><v>1E-3</v></c>", "0.001"),
        ('<c t="b"><v>0</v></c>', "False"),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        ('<c t="d"><v>2026-01-05T00:00:00</v></c>', "2026-01-05"),
        ('<c t="s"><v>0</v></c>', "Ann & Bo"),
        ('<c t="s"><v>1</v></c>', ""),
        ('<c t="s"><v>2</v></c>', "Lost Cities"),
        ('<c t="s"><v>3</v></c>', "将棋"),
        ('<x:c t="s"><x:v>4</x:v></x:c>', "a_b"),
        ('<c t="inlineStr"><is><r><t>A</t></r><r><t>nn</t></r></is></c>', "Ann"),
        ("<c><f>20+16</f><v>36</v></c>", "36"),
        ("<c><f>20+16</f><v/></c>", "=20+16"),
        ('<c t="str"><f>A9</f><v></v></c>', ""),
    ],
)
def test_a_cell_is_read_as_its_text(cell, text):
    data = with_rows(f"<row>{cell}<c><v>7</v></c><c/></row>", texts=TEXTS)
    assert rows(data) == {1: [text, "7", ""]}


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_a_number_is_a_date_or_a_time_if_its_style_says_so(epoch):
    styled = {
        "2026-01-05": (dt.date(2026, 1, 5), "d mmm yy"),
        "2026-01-05 19:30:00": (dt.datetime.fromisoformat("2026-01-05 19:30"), "dd/mm/yyyy hh:mm"),
        "3:25": (dt.time(3, 25), "h:mm"),
        "3:25:00": (dt.time(3, 25), "h:mm:ss"),
        "26:00:00": (dt.timedelta(hours=26), "[hh]:mm:ss"),
        "#VALUE!": (10**9, "d mmm yy"),
        "46027": (46027, "0.00"),
    }
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.epoch = epoch
    for column, (value, style) in enumerate(styled.values(), 1):
        book.active.cell(1, column, value).number_format = style
    book.save(data)
    assert rows(data.getvalue()) == {1: list(styled)}


def test_rows_and_cells_are_placed_by_their_addresses_or_else_in_turn():
    xml = '<row r="3"><c r="B3"><v>1</v></c><c><v>2</v></c></row><row/><row><c><v>3</v></c></row>'
    assert rows(with_rows(xml)) == {3: ["", "1", "2"], 5: ["3"]}


def test_a_cell_is_whole_wherever_the_parser_pauses(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LENGTH", 1000)
    written = [[f"Zoë & Bo {number}", str(number)] for number in range(300)]
    assert list(rows(workbook(Plays=written)).values()) == written


def test_a_formula_without_a_value_leaves_the_others_theirs():
    xml = '<row><c r="A1"><f>1+2</f><v/></c><c r="B1"><f>C1*2</f><v>8</v></c></row>'
    assert rows(with_rows(xml)) == {1: ["=1+2", "8"]}


@pytest.mark.parametrize("cell", ['<c t="s"><v>9</v></c>', "<c><v>a</v></c>", '<c r="!1"/>', "<c>"])
def test_a_damaged_cell_is_refused(cell):
    with pytest.raises(Refused, match="workbook is damaged"):
        rows(with_rows(f"<row>{cell}</row>"))


def test_two_tabs_cannot_share_one_part():
    members = File("", workbook(One=[[1]], Two=[[2]])).members
    path = "xl/_rels/workbook.xml.rels"
    members[path] = members[path].replace(b"sheet2", b"sheet1")
    with pytest.raises(Refused, match="workbook is damaged"):
        rows(zipped(members))
