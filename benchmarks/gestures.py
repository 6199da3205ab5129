"""What each game's page weighs, and how soon it answers a finger, in Chromium on a slow phone."""

import statistics
from collections.abc import Iterator
from itertools import cycle, islice, pairwise, repeat
from pathlib import Path
from random import Random

from django_scopes import scope
from playwright.sync_api import Browser, Page, sync_playwright

from backgammon.play.models import Contest
from benchmarks import report
from dailies.play.models import Attempt
from dailies.puzzles.house import PLAYABLE
from groups.models import Group
from tests.servers import find_chromium

Point = tuple[float, float]
# The points that one finger passes through. A tap has one.
Stroke = list[Point]

SLOWED, FRAMES, MOST_STROKES = 4, 21, 200
# As a quick player would leave, and longer than a piece takes to slide.
PAUSE_MS = 250
SETTLING_MS = 1000
KILOBYTES = """() => performance.getEntries()
    .filter((each) => each.encodedBodySize && !each.name.endsWith(".woff2"))
    .reduce((sum, each) => sum + each.encodedBodySize / 1000, 0)"""
MIDDLE_OF_CELL = """(grid, [row, column]) => {
    const { x, y } = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(grid.getScreenCTM());
    return [x, y];
}"""


def measure(site: str, session: str, group: Group, match: Contest) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for slug, puzzle in PLAYABLE.items():
            page = _first_visit(browser, site, session, group.url("play_puzzle", slug))
            page.get_by_role("button", name="Start", exact=True).tap()
            page.locator("#puzzle").wait_for()
            page.wait_for_timeout(SETTLING_MS)
            _report(puzzle.name, page, _puzzle_strokes(page, group, slug))
        page = _first_visit(browser, site, session, match.get_absolute_url())
        _report("Backgammon", page, _moves_and_undos(page))


def _first_visit(browser: Browser, site: str, session: str, path: str) -> Page:
    phone = browser.new_context(
        viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True, bypass_csp=True
    )
    phone.add_cookies([{"name": "sessionid", "value": session, "url": site}])
    page = phone.new_page()
    page.goto(site + path)
    return page


def _report(name: str, page: Page, strokes: Iterator[Stroke]) -> None:
    size = page.evaluate(KILOBYTES)
    report.row(f"{name}, compressed, fonts aside", f"{size:.0f} kB", "", "", "150 kB", size <= 150)
    delays = _delays(page, strokes)
    median = statistics.median(delays)
    measured = f"{median:.0f} ms, slowest {max(delays):.0f} ms"
    report.row(f"{name}, a gesture to its frame", measured, "", "", "50 ms", median < 50)
    page.context.close()


def _delays(page: Page, strokes: Iterator[Stroke]) -> list[float]:
    page.add_script_tag(path=Path(__file__).with_name("frames.js"), type="module")
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    for stroke in islice(strokes, MOST_STROKES):
        for number, (x, y) in enumerate(stroke):
            touch = {
                "type": "touchMove" if number else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            tools.send("Input.dispatchTouchEvent", touch)
            page.wait_for_timeout(PAUSE_MS / 4)
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(PAUSE_MS)
        delays: list[float] = page.evaluate("delays")
        if len(delays) >= FRAMES:
            return delays
    raise RuntimeError(f"Too few touches changed anything at {page.url}")


def _puzzle_strokes(page: Page, group: Group, slug: str) -> Iterator[Stroke]:
    if page.locator("[data-key]").count():
        keys = "[data-key]", "[data-key=Backspace]"
        return ([_middle(page, key)] for key in cycle(keys))
    if slug == "lattice":  # picked up and put down, since its swaps would run out
        return repeat([_middle(page, "button[data-cell]:not([aria-disabled=true])")])
    grid = page.locator("#puzzle .puzzle-grid")
    with scope(group=group):
        solution = Attempt.objects.get(slug=slug).board.solution
    if slug == "trail":  # only a step from the path's end does anything
        path = (tuple(grid.evaluate(MIDDLE_OF_CELL, cell)) for cell in solution[:-1])
        return map(list, pairwise(path))
    if slug == "traffic":  # a vehicle that has room, out and back, whichever way it lies
        letter, cells = solution[0]
        x, y = _middle(page, f"#puzzle [data-vehicle={letter}]")
        return repeat([(x + far * cells, y + far * cells) for far in (0, 20, 30, 40, 20, 0)])
    return (
        [tuple(grid.evaluate(MIDDLE_OF_CELL, cell)) for cell in cells]
        for cells in _random_cells(drags=slug != "pipes")
    )


def _random_cells(*, drags: bool) -> Iterator[list[list[int]]]:
    dice = Random(1)
    while True:
        row, column = dice.randint(1, 4), dice.randint(1, 4)
        down, across = dice.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        yield [[row, column], [row + down, column + across]] if drags else [[row, column]]


def _moves_and_undos(page: Page) -> Iterator[Stroke]:
    while not page.locator("[data-movable]").count():
        page.touchscreen.tap(*_middle(page, "#dice"))
        page.wait_for_timeout(SETTLING_MS)
    return ([_middle(page, each)] for each in cycle(["[data-movable]", "#second-button"]))


def _middle(page: Page, selector: str) -> Point:
    box = page.locator(selector).first.bounding_box()
    if not box:
        raise RuntimeError(f"{selector} is not on the screen at {page.url}")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
