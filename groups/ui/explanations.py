"""The arithmetic behind a number, which every activity shows in the same way."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString


class ExplanationStep(NamedTuple):
    """One line of an explanation: what is being worked out, and how."""

    title: str
    words: str


def explanation(steps: Iterable[ExplanationStep]) -> SafeString:
    """Renders the steps as the inside of a `<dl class="working">`."""
    return format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", steps)
