"""Says what is wrong with a file that no importer recognised and that is not a table."""

import re
from xml.parsers.expat import ExpatError

from groups.imports.files import File
from groups.imports.limits import MAX_LENGTH, parse_json_file
from groups.imports.messages import quote
from groups.imports.xml_limits import XmlMeter

_JSON = re.compile(r"\s*(?:\{|\[\s*[{\"\[\]])")
_MARKUP = re.compile(r"\s*<")
_HTML = re.compile(r"<(?:!doctype html|html|head|body|table|div)\b", re.IGNORECASE)
_TITLE = re.compile(r"<title>([^<>]{1,200})</title>", re.IGNORECASE)
_SIGN_IN = re.compile(r"type=['\"]?password|<title>[^<>]{0,80}\b(?:sign|log)[ -]?in", re.IGNORECASE)
_ERROR_REPLY = re.compile(
    r"\W*+(?:error\b|(?:http\S* )?[45][0-9]{2}\b|forbidden|not found|access denied|unauthori[sz]ed"
    r"|too many requests|rate limit|bad gateway|service unavailable|internal server error)",
    re.IGNORECASE,
)
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"SQLite format 3": "a database",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
}


def is_binary(file: File) -> bool:
    """Whether it could not be decoded, or opens with a zero byte as no text does."""
    return not file.text or "\0" in file.text[:4]


def is_json(file: File) -> bool:
    return bool(_JSON.match(file.text))


def is_markup(file: File) -> bool:
    return bool(_MARKUP.match(file.text))


def fault_of(file: File) -> str | None:
    """None if the file may yet be a table."""
    if file.is_workbook:
        return None
    if file.is_zip:
        return "This is a zip with no chat in it. Unpack it, and import the files inside."
    for signature, kind in _SIGNATURES.items():
        if file.data.startswith(signature):
            return f"This is {kind}, which cannot be imported. Bring the results as CSV or xlsx."
    if is_binary(file):
        return "No text could be read from this file. Save it again as UTF-8, or as xlsx."
    if is_json(file):
        return _json_fault(file.text)
    if is_markup(file):
        head = file.text[:MAX_LENGTH]
        return _html_fault(head) if _HTML.search(head) else _xml_fault(file.text)
    if _ERROR_REPLY.match(file.text) and file.text.strip().count("\n") < 2:
        return f"This is a site’s error message, {quote(file.text)}. Download the file again."
    return None


def _json_fault(text: str) -> str:
    try:
        parse_json_file(text)
    except ValueError:
        return "This JSON file is damaged or cut short. If it is from BG Stats, export it again."
    return "This is JSON with no BG Stats plays in it. No other kind of JSON can be imported."


def _html_fault(text: str) -> str:
    title = f", {quote(match[1].strip())}" if (match := _TITLE.search(text)) else ""
    if _SIGN_IN.search(text):
        return f"This is a site’s sign-in page{title}. Sign in there, and download the file again."
    if "<table" in text.casefold():
        return f"This is a web page{title}. Open it in a spreadsheet, and save it as xlsx or CSV."
    return f"This is a web page{title}, which a site sent in place of the file. Download it again."


def _xml_fault(text: str) -> str:
    try:
        XmlMeter().measure(text.strip())
    except ExpatError:
        return "This XML file is damaged or cut short. Download it again."
    except ValueError:
        pass  # whole or not, it is no list of plays
    return "This is XML with no BoardGameGeek plays in it. No other kind of XML can be imported."
