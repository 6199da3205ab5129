"""Cursor paging, so that results posted between pages neither repeat nor hide any."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from django.db.models import Q, QuerySet
from pydantic import Field

from groups.api.access import ApiRequest
from groups.api.schemas import Input, Output
from groups.errors import Refused
from groups.models import Addressed

Row = TypeVar("Row", bound=Addressed)
Item = TypeVar("Item", bound=Output)


class Paging(Input):
    limit: int = Field(50, ge=1, le=200)
    """How many to a page."""
    after: str | None = Field(None, max_length=12)
    """The id of the last on the page before. `next` fills this in."""


class Page(Output, Generic[Item]):
    items: list[Item]
    next: str | None
    """The address of the next page, or null on the last."""


def page_of(
    request: ApiRequest,
    rows: QuerySet[Row],
    order: Sequence[str],
    paging: Paging,
    show: Callable[[list[Row]], list[Item]],
) -> Page[Item]:
    """One page of `rows`. `order` must leave no two rows level."""
    if paging.after is not None:
        # From the whole table, since the row may have been deleted since it was listed.
        last = rows.model.objects.filter(public_id=paging.after).first()
        if last is None:
            raise Refused("Nothing in this list has that id.", field="after")
        rows = rows.filter(_after(last, order))
    found = list(rows.order_by(*order)[: paging.limit + 1])
    shown, following = found[: paging.limit], None
    if len(found) > paging.limit:
        query = request.GET.copy()
        query["after"] = shown[-1].public_id
        following = request.build_absolute_uri(f"?{query.urlencode()}")
    return Page(items=show(shown), next=following)


def _after(row: Addressed, order: Sequence[str]) -> Q:
    first, *rest = order
    name, beyond = first.removeprefix("-"), "lt" if first.startswith("-") else "gt"
    past = Q(**{f"{name}__{beyond}": getattr(row, name)})
    if not rest:
        return past
    # The outer condition is one that an index can seek to.
    return Q(**{f"{name}__{beyond}e": getattr(row, name)}) & (past | _after(row, rest))
