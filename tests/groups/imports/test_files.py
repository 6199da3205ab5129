import io
import zipfile
from itertools import product

import pytest

from groups.errors import Refused
from groups.imports.files import MAX_BYTES, File

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
PLAYS = "date,game,player,place\n2026-01-01,Azul,{},1\n2026-01-01,Azul,Bo,2\n"
SCORES = "Date,Game,{},Bo\n2026-01-01,Azul,61,44\n"
CHAT = "19/03/2026, 08:01 - {}: Wordle 1,734 3/6\n"


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("chat.txt", data)
    return packed.getvalue()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_every_usual_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert File("f", f"Zoë{end}{end}O’Neil".encode(encoding)).text == "Zoë\n\nO’Neil"


@pytest.mark.parametrize("layout", [PLAYS, SCORES, CHAT], ids=["plays", "scores", "chat"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(["Zoë", "£5 Phil", "Müller “Mo” – €"], [*UNICODE, "cp1252"]),
        *product(["Łucja", "Max 🎲", "Иван", "李雷"], UNICODE),
    ],
)
def test_one_unusual_name_in_a_short_file_is_read_rightly(layout, name, encoding):
    text = layout.format(name)
    assert File("f", text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_chat_that_is_mostly_emoji_is_read_rightly(encoding):
    text = (CHAT.format("Zoë") + "\n⬛🟨⬛⬛⬛\n🟩🟩⬛🟨⬛\n🟩🟩🟩🟩🟩\n") * 50
    assert File("f", text.encode(encoding)).text == text


def test_direction_marks_do_not_make_utf_8_pass_for_another_encoding():
    text = "\u200e[3/15/24, 7:05:09\u202fPM] Ann: Wordle 1,000 4/6"
    assert File("f", text.encode()).text == text


def test_big_endian_utf_16_is_known_by_its_mark():
    assert File("f", "\ufeffZoë".encode("utf-16-be")).text == "Zoë"


def test_a_zip_is_unpacked():
    assert File("f", zipped(b"hello")).members == {"chat.txt": b"hello"}


def test_a_file_over_the_limit_is_refused_packed_or_not():
    large = bytes(MAX_BYTES + 1)
    with pytest.raises(Refused, match="50 MB"):
        File("f", large)
    with pytest.raises(Refused, match="50 MB once unpacked"):
        _ = File("f", zipped(large)).members


def test_a_zip_cut_short_is_refused():
    with pytest.raises(Refused, match="damaged"):
        _ = File("f", zipped(b"hello")[:-30]).members
