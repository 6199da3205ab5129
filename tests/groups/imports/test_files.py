import io
import zipfile

import pytest

from groups.errors import Refused
from groups.imports.files import MAX_BYTES, File


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("chat.txt", data)
    return packed.getvalue()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert File("f", f"Zoë{end}{end}O’Neil".encode(encoding)).text == "Zoë\n\nO’Neil"


def test_one_windows_line_does_not_spoil_a_utf_8_file():
    assert File("f", "Zoë Łuk ".encode() + "René".encode("cp1252")).text == "Zoë Łuk René"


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
