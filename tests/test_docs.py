import doctest
import re

from django.core.management import get_commands

from tests.processes import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_every_link_leads_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_every_link_to_a_heading_finds_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    links = [
        (page.parent / target if target else page, anchor)
        for page in PAGES
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text())
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def test_every_command_of_ours_is_listed():
    listed = (ROOT / "docs/commands.md").read_text()
    ours = [name for name, app in get_commands().items() if (ROOT / app.split(".")[0]).is_dir()]
    assert "standings" in ours
    assert [name for name in ours if f"`{name}" not in listed] == []


def test_the_python_example_is_right():
    result = doctest.testfile(str(ROOT / "docs/scoring.md"), module_relative=False)
    assert (result.failed, bool(result.attempted)) == (0, True)
