"""Saying where in a file something is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from groups.errors import Refused
from groups.imports.options import Question
from groups.names import tidy


@contextmanager
def blame(where: str) -> Iterator[None]:
    """Make a refusal name its place in the file. A question is about the whole file."""
    try:
        yield
    except Question:
        raise
    except Refused as error:
        raise Refused(f"In {where}: {error}", field=error.field) from error


def quote(text: str) -> str:
    """Somebody's text, short enough for a message."""
    return f"“{tidy(text[:40])}{'…' if len(text) > 40 else ''}”"
