"""The arithmetic behind a number, which every activity shows in the same way."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString


class Reason(NamedTuple):
    title: str
    words: str


def working(reasons: Iterable[Reason]) -> SafeString:
    """The inside of a `<dl class="working">`."""
    return format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", reasons)
