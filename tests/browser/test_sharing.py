"""What is meant for a chat goes to the share sheet, and is copied or downloaded without one."""

from playwright.sync_api import expect

from tests.browser.steps import follow, press
from tests.groups.nights.factories import play

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async (data) => {
  if (window.refusal) throw new DOMException("", window.refusal);
  window.shared = data.text ?? `${data.files[0].name} ${await data.files[0].slice(1, 4).text()}`;
};
"""


def test_a_recap_and_its_card_are_shared_or_else_copied_and_downloaded(phone, group, member):
    date = play(group).date
    page = phone(member.user)
    page.add_init_script(SHARE_SHEET)
    page.goto(group.url("recap", date))

    press(page, "Share the night")
    assert "Azul: won by Ann" in page.evaluate("window.shared")
    follow(page, "Share the card")
    page.wait_for_function(f"() => window.shared === 'night-{date}.png PNG'")

    page.evaluate("window.refusal = 'AbortError'")  # the sheet was closed
    press(page, "Share the night")
    expect(page.locator("#recap")).to_be_hidden()

    page.evaluate("window.refusal = 'NotAllowedError'")
    press(page, "Share the night")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    with page.expect_download() as download:
        follow(page, "Share the card")
    assert download.value.suggested_filename == f"night-{date}.png"
