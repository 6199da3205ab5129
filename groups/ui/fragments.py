"""Renders part of a page from a template tag."""

from typing import Any

from django.template import Context
from django.utils.safestring import SafeString


def fragment(context: Context, name: str, **values: Any) -> SafeString:
    """Render part of a page from a tag. Unlike an inclusion tag's, it keeps the page's context."""
    assert context.template is not None  # noqa: S101
    with context.push(values):
        return context.template.engine.get_template(name).render(context)
