import io

import openpyxl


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
