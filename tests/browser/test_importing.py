import pytest
from playwright.sync_api import expect

from groups.nights.models import Seat
from tests.browser.steps import follow, press
from tests.groups.imports.import_page import plays_csv

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "plays.csv"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.mark.parametrize("script", [True, False])
def test_a_file_is_dropped_in_matched_and_imported(phone, group, admin, script):
    page, text = phone(admin.user, java_script_enabled=script), plays_csv("Lovelace Bo")
    page.goto(group.url("import"))
    if script:
        page.evaluate(DROP, text)
    else:
        file = {"name": "plays.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.locator("[type=file]").set_input_files(file)
    press(page, "Preview")
    follow(page, "Match the players", exact=False)
    page.get_by_role("group", name="Lovelace").get_by_label("Another").check()
    page.get_by_label("What Lovelace is called here").fill("ada")
    page.get_by_role("group", name="Bo").get_by_label("Guest").check()
    press(page, "Save and preview")
    press(page, "Import")
    expect(page.get_by_role("heading", name="Imported")).to_be_visible()
    assert [seat.name for seat in Seat.objects.order_by("place")] == ["Ada", "Guest (Bo)"]
