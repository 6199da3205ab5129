"""Each scene in one look. `make screens` takes each in every look, and keeps screenshots."""

import os
from itertools import product
from pathlib import Path

import pytest

from tests.browser import looks, scenes

pytestmark = pytest.mark.looks

FOLDER = os.environ.get("SCREENS")
USUAL = [
    pytest.param("longest_names", 390, "light", marks=pytest.mark.slow),
    pytest.param("every_route", 1280, "dark", marks=pytest.mark.slow),
    pytest.param("empty", 390, "dark"),
    pytest.param("signed_out", 390, "dark"),
]
EVERY = product(["demo", *(each.values[0] for each in USUAL)], [390, 1280], ["light", "dark"])


@pytest.mark.parametrize(("scene", "width", "theme"), list(EVERY) if FOLDER else USUAL)
def test_every_page_fits_passes_axe_and_works_from_the_keyboard(phone, scene, width, theme):
    reader, pages = getattr(scenes, scene)()
    page = phone(reader, viewport={"width": width, "height": 844}, color_scheme=theme)
    faults = []
    for name, url in pages.items():
        page.goto(url)
        if FOLDER:
            page.screenshot(path=Path(FOLDER, scene, f"{name}-{width}-{theme}.png"), full_page=True)
        found = looks.violations(page) + looks.overflows(page)
        found += looks.too_small(page) if width == 390 else looks.out_of_reach(page)
        faults += [f"{name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_each_check_finds_its_fault(phone):
    page = phone()
    page.set_content(
        '<p class="card" style="width: 40px">Wolfeschlegelsteinhausen</p>'
        '<a href="/" tabindex="-1">Skipped</a><a href="/" style="outline: none">Unmarked</a>'
        '<a href="/" style="display: block; width: 500px">Wide</a><img src="data:,">'
    )
    assert any(fault.startswith("image-alt") for fault in looks.violations(page))
    assert [fault.split(":")[0] for fault in looks.overflows(page)] == [
        "spills out",
        "wider than the window",
    ]
    assert [fault.split(">")[1] for fault in looks.too_small(page)] == ["Wide</a"]
    assert [fault.split(">")[1] for fault in looks.out_of_reach(page)] == [
        "Skipped</a",
        "Unmarked</a",
    ]
