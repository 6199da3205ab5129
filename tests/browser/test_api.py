from axe_playwright_python.sync_playwright import Axe


def test_the_reference_fits_a_phone_and_passes_axe_with_everything_open(phone):
    page = phone(color_scheme="dark")
    page.goto("/api/v1/docs")
    page.get_by_text("Record a play").click()
    assert page.locator("#record_play").get_by_text("A new name adds a game.").is_visible()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
