"""Helpers for refusals that say where in a file the fault is."""

from collections.abc import Iterator
from contextlib import contextmanager

from groups.errors import Refused
from groups.imports.options import Question
from groups.names import tidy


@contextmanager
def blame(where: str) -> Iterator[None]:
    """Prefix any refusal with its place in the file, except a question about the whole file."""
    try:
        yield
    except Question:
        raise
    except Refused as error:
        raise Refused(f"In {where}: {error}", field=error.field) from error


def quote(text: str) -> str:
    """The text in quotation marks, cut short enough for a message."""
    return f"“{tidy(text[:40])}{'…' if len(text) > 40 else ''}”"
