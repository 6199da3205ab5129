import datetime as dt

import pytest
from django.template import Context, Template


def rendered(expression, value):
    return Template(f"{{{{ value|{expression} }}}}").render(Context({"value": value}))


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Azul", "Azul"), ("Azul 2", "Azu…"), ("<b>", "&lt;b&gt;"), ("<i>xy", "&lt;i&gt;…")],
)
def test_a_long_name_is_truncated_and_stays_text(name, shown):
    assert rendered("truncatechars:4", name) == shown


def test_a_short_day():
    assert rendered("short_day", dt.date(2026, 9, 5)) == "5 Sep 2026"


@pytest.mark.parametrize(("name", "start"), [("&" * 40, "<h1><a"), ("W" * 41, '<h1 class="long">')])
def test_a_heading_is_long_by_what_is_read_and_not_by_its_markup(name, start):
    heading = Template('{% h1 %}<a href="/">{{ name }}</a>{% endh1 %}')
    assert heading.render(Context({"name": name})).startswith(start)
