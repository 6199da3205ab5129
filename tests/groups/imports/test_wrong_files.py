import pytest

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options, Question
from groups.imports.services import recognise
from tests.groups.imports.workbooks import workbook
from tests.groups.nights.test_importing import bgstats

UNAUTHORISED = "Unauthorized. See https://boardgamegeek.com/using_the_xml_api"
DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


def refusal(group, data):
    with pytest.raises(Refused) as refused:
        recognise(group, File("f", data.encode() if isinstance(data, str) else data), Options())
    assert not isinstance(refused.value, Question)
    return str(refused.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (UNAUTHORISED, "needed a token"),
        (f"<html><body><pre>{UNAUTHORISED}</pre></body></html>", "needed a token"),
        (
            f"{DECLARATION}<message>\n\tYour request for this collection has been accepted and "
            "will be processed.  Please try again later for access.\n</message>",
            "still preparing",
        ),
        ("<error><message>Rate limit exceeded.</message></error>", "“Rate limit exceeded”"),
        (f'{DECLARATION}<items totalitems="1"><item/></items>', "as CSV instead"),
        ('<!DOCTYPE html><title>Log in</title><input type="password">', "sign-in page"),
        ("<html><head><title>Just a moment...</title></head></html>", "web page, “Just a"),
        ("<table><tr><td>Date</td></tr></table>", "save it as xlsx or CSV"),
        ("<rss></rss>", "XML with no BoardGameGeek plays"),
        ('{"error": "expired"}', "JSON with no BG Stats plays"),
        ("404 Not Found", "error message, “404 Not Found”"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"date,player\n2026-01-01,\x81", "Save it again as UTF-8"),
        ("date,game,player\n2026-01-01,Go,Ann".encode("utf-16-le"), "Save it again as UTF-8"),
    ],
)
def test_a_file_that_is_something_else_is_told_what_it_is(group, data, cause):
    assert cause in refusal(group, data)


@pytest.mark.parametrize(
    "whole",
    [
        bgstats([(1, 60, 50)]).encode(),
        f'{DECLARATION}<plays><play id="1"><item name="Go"/></play></plays>'.encode(),
        workbook(Plays=[["Date", "Game", "Ann", "Bo"]]),
    ],
    ids=["json", "xml", "xlsx"],
)
def test_a_file_is_said_to_be_cut_short_wherever_it_was_cut(group, whole):
    for end in range(4, len(whole), len(whole) // 40):
        assert "cut short" in refusal(group, whole[:end]), end
