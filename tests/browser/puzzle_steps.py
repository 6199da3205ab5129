"""Opening and playing a puzzle. `tests.dailies.play.playing.set_daily` gives it a known board."""

from django_scopes import scope
from playwright.sync_api import expect

from dailies.models import DailyResult
from tests.browser.steps import press
from tests.factories import MembershipFactory

SMALL_PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True}


def press_once(page, name):
    """And waits, or a test's next tap nearby would be ignored as half of a double tap."""
    press(page, name)
    page.wait_for_timeout(450)


def start_daily(phone, group, slug, *, member=None, **options):
    page = phone((member or MembershipFactory(group=group)).user, **{**SMALL_PHONE, **options})
    page.goto(group.url("play_puzzle", slug))
    press_once(page, "Start")
    expect(page.locator("#puzzle")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    return page


def take_hint(page):
    press(page, "Hint")
    press_once(page, "Take the hint")
    expect(page.locator("#said")).not_to_be_empty()


def give_up(page):
    press(page, "Give up")
    press_once(page, "Yes, give up")


def drag(page, *points):
    """A real touch through these points on the screen, with none between them."""
    touch = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


def flick(page, start, end):
    """A touch that lifts at speed. Its times are given, so a busy machine does not slow it."""
    touch = page.context.new_cdp_session(page)
    now = page.evaluate("Date.now()") / 1000
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        x, y = (a + (b - a) * step / 4 for a, b in zip(start, end, strict=True))
        points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
        event = {"type": kind, "touchPoints": points, "timestamp": now + step * 0.008}
        touch.send("Input.dispatchTouchEvent", event)
    touch.detach()


def middle_of(page, cell):
    """Where a cell of an SVG grid is on the screen."""
    return page.locator("#puzzle .puzzle-grid").evaluate(
        """(grid, [row, column]) => {
            const middle = new DOMPoint(column + 0.5, row + 0.5);
            const { x, y } = middle.matrixTransform(grid.getScreenCTM());
            return [x, y];
        }""",
        list(cell),
    )


def result_of(page, group, headline):
    """Waits for the finish, and returns the one result that was saved."""
    expect(page.locator("#finish h2")).to_contain_text(headline)
    with scope(group=group):
        return DailyResult.objects.get()
