import io
import zipfile

import openpyxl
from openpyxl.xml.constants import ARC_CONTENT_TYPES, SHARED_STRINGS, SHEET_MAIN_NS

from groups.imports.files import File


def workbook(hidden=(), **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        worksheet = book.create_sheet(name)
        worksheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            worksheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def with_rows(xml, before="", texts=""):
    """A workbook whose one tab holds this XML, and whose shared texts are `texts`."""
    members = File("", workbook(Plays=[])).members
    space = f'xmlns="{SHEET_MAIN_NS}" xmlns:x="{SHEET_MAIN_NS}"'
    members["xl/worksheets/sheet1.xml"] = (
        f"{before}<worksheet {space}><sheetData>{xml}</sheetData></worksheet>"
    )
    members["xl/sharedStrings.xml"] = f"<sst {space}>{texts}</sst>"
    listing = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    members[ARC_CONTENT_TYPES] = members[ARC_CONTENT_TYPES].replace(b"</Types>", listing.encode())
    return zipped(members)
