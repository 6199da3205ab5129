"""Playing on the backgammon board, as a person would."""

from playwright.sync_api import expect

from backgammon.play.presence import presence_of
from tests.backgammon.play.factories import contest, send
from tests.servers import wait_until

THREE_ONE = "seed-17"  # the first side opens with 3 and 1
SECOND_STARTS = "seed-0"
# Longer than the page ignores a second tap for.
BETWEEN_PRESSES_MS = 500
READY = "#finish:not([hidden]), [data-movable], #main-button[aria-disabled=false]"


def opened(member, opponent, **terms):
    """A contest in which `member` has 3 and 1 to play."""
    return send(contest(member, opponent, seed=THREE_ONE, **terms), 0, "roll")


def at_board(phone, game, membership, **options):
    page = phone(membership and membership.user, **{"reduced_motion": "reduce", **options})
    page.goto(game.get_absolute_url())
    expect(page.locator(".checker")).to_have_count(30)
    return page


def place(page, number):
    return page.locator(f"[data-place='{number}']")


def holds(page, number, words):
    """Whether a point is described so, up to where its checker can move."""
    label = f"Point {number}: {words}"
    expect(
        place(page, number).and_(page.locator(f"[aria-label='{label}'], [aria-label^='{label}.']"))
    ).to_be_attached()


def reload_in_mid_turn(page, game, moves):
    """Waits for the server to hold the first side's `moves`, since the board draws them sooner."""

    def held():
        return [(move.start, move.end) for move in presence_of(game, 0).shown]

    wait_until(lambda: held() == moves, "the moves made so far")
    page.reload()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pick_up(page, start, end):
    """Carries a checker with the mouse, and does not let go."""
    page.mouse.move(*middle(place(page, start)))
    page.mouse.down()
    page.mouse.move(*middle(place(page, end)), steps=3)


def drag(page, start, end):
    pick_up(page, start, end)
    page.mouse.up()


def tap(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    page.wait_for_timeout(BETWEEN_PRESSES_MS)
    button.tap()


def from_menu(page, *names):
    for name in ("Menu", *names):
        tap(page, name)


def move_checkers(page):
    """Taps the last checker that can move, until the dice are used up."""
    movable = page.locator("[data-movable]")
    movable.first.wait_for()
    while movable.count():
        page.touchscreen.tap(*middle(movable.first))


def play_turn(page):
    move_checkers(page)
    page.locator("#dice").tap()


def play_to_the_end(page):
    """Never doubles, and agrees to whatever is offered."""
    while True:
        page.locator(READY).first.wait_for()
        if page.locator("#finish").is_visible():
            return
        label = page.locator("#main-button").inner_text()
        if label == "Done":
            play_turn(page)
        elif label == "Roll":
            page.locator("#dice").tap()
        else:
            tap(page, label)
