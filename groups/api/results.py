"""What the routes for every kind of result share."""

import datetime as dt
from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from groups.api.access import ApiRequest
from groups.api.paging import Item, Page, Paging, page_of
from groups.api.schemas import Date, Output
from groups.models import Result, ResultSource

R = TypeVar("R", bound=Result)


class Saved(Output):
    id: str
    version: int
    """Goes up with each change. A correction names the version it started from."""
    date: dt.date
    deleted: bool
    source: ResultSource | None
    """How it reached the site, or null if that is not known. A played one cannot be corrected."""
    summary: str
    """One line, fit for a chat."""
    url: str
    """Its page, which shows the working."""


class Listing(Paging):
    since: Date | None = None
    """The first date to include."""
    until: Date | None = None
    """The last date to include."""


def result_fields(request: ApiRequest, result: Result) -> dict[str, Any]:
    """The fields of `Saved`."""
    result.group = request.group
    return {
        "id": result.public_id,
        "version": result.version,
        "date": result.date,
        "deleted": result.deleted_at is not None,
        "source": ResultSource(result.source) if result.source else None,
        "summary": result.summary(),
        "url": request.build_absolute_uri(result.get_absolute_url()),
    }


def find(request: ApiRequest, results: QuerySet[R], public_id: str) -> R:
    """Find a result, or 404. Only a caller with a token can find a deleted one."""
    if not request.actor.is_member:
        results = results.filter(deleted_at=None)
    return get_object_or_404(results, public_id=public_id)


def newest_first(
    request: ApiRequest,
    results: QuerySet[R],
    listing: Listing,
    show: Callable[[ApiRequest, list[R]], list[Item]],
    *,
    within_a_date: str = "order",
) -> Page[Item]:
    if listing.since:
        results = results.filter(date__gte=listing.since)
    if listing.until:
        results = results.filter(date__lte=listing.until)
    order = ("-date", f"-{within_a_date}")
    return page_of(request, results, order, listing, lambda rows: show(request, rows))
