from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

T = TypeVar("T")

# How many rows of a board the home page has room for.
SHORT_TABLE = 8


def paged(
    request: HttpRequest, rows: Sequence[T] | QuerySet[Any, T], per_page: int = 50
) -> Page[T]:
    """The page that `?page=` asks for, or the nearest. `parts/pager.html` draws its links."""
    return Paginator(rows, per_page).get_page(request.GET.get("page"))


def top_with_mine(rows: Sequence[T], is_mine: Callable[[T], bool]) -> list[T]:
    """The head of a board, and the reader's own row even if it is further down."""
    return [*rows[:SHORT_TABLE], *filter(is_mine, rows[SHORT_TABLE:])]
