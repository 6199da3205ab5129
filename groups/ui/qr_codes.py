import segno
from django.utils.safestring import SafeString


def qr_code(link: str) -> SafeString:
    code = segno.make(link)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
