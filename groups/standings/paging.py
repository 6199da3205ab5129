"""Splits a list or a ranking into numbered pages."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from groups.standings.rankings import Ranking


def paged(
    request: HttpRequest,
    rows: Sequence[Any] | QuerySet[Any, Any] | Ranking[Any],
    per_page: int = 50,
    number: int | None = None,
) -> Page[Any]:
    """Page `number`, or else `?page=`, or the nearest. `pager.html` draws its links."""
    return Paginator(rows, per_page).get_page(number or request.GET.get("page"))  # type: ignore[arg-type]
