from playwright.sync_api import expect

SYNC = "**/sync/**"


def amount(page, name):
    return page.get_by_label(f"Amount for {name}")


def shows(page, *figures):
    expect(page.locator(".total")).to_have_text([str(figure) for figure in figures])


def at(phone, sheet, membership, **options):
    page = phone(membership.user, **options)
    page.goto(sheet.get_absolute_url())
    return page
