"""Playing the puzzles that have rows of guesses and a keypad."""

from playwright.sync_api import expect

TYPING = "#puzzle [aria-current]"


def tap(page, *keys):
    for key in keys:
        page.locator(f'#puzzle [data-key="{key}"]').tap()


def expect_made(page, count):
    expect(page.locator("#puzzle li .sr-only:not(:empty)")).to_have_count(count)


def tap_guesses(page, *guesses):
    for guess in guesses:
        tap(page, *guess, "Enter")


def expect_typed(page, *names):
    """What a screen reader is told of each place in the row being typed."""
    for place, name in enumerate(names):
        expect(page.locator(f"{TYPING} .guess-tile").nth(place)).to_have_accessible_name(name)
