"""Tells of a refusal where there is no form to show it on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from groups.errors import Refused


@contextmanager
def saying_why_not(request: HttpRequest) -> Iterator[None]:
    """Call services inside this. If one refuses, the block ends and the next page says why."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
