"""What can be wrong with the page that a browser has open."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SCRIPT = Path(__file__).with_suffix(".js").read_text()


def _found(page, check, fault):
    markup = page.evaluate(f"looks.{check}().map((each) => each.outerHTML)")
    return [f"{fault}: {each[:120]}" for each in markup[:3]]


def resize(page, width, height):
    """Returns after a whole frame, in which the page's scripts lay it out again."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def violations(page):
    page.evaluate(Axe().axe_script)
    # Only these come back, since axe's whole report is slow to carry.
    found = page.evaluate(
        """axe.run({ resultTypes: ["violations"] })
            .then(({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html]))"""
    )
    return [f"{rule}: {markup[:120]}" for rule, markup in found]


def overflows(page):
    page.evaluate(SCRIPT)
    is_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return _found(page, "spilt", "spills out") + ["wider than the window"] * is_wide


def too_small(page):
    page.evaluate(SCRIPT)
    return _found(page, "small", "under 44 px tall")


def out_of_reach(page):
    page.evaluate(SCRIPT)
    for _ in range(page.evaluate("looks.stops")):
        page.keyboard.press("Tab")
    return _found(page, "unreached", "no focus ring from Tab")
