"""Downloads of boards, results and the whole group."""

import datetime as dt
from collections.abc import Iterable
from itertools import chain

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from groups.access.limits import limited
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.activities import activities_of, boards_of
from groups.models import Role
from groups.services import group_export
from groups.standings import boards
from groups.ui.csv_writer import csv_lines


@group_view(Role.MEMBER)
def index(request: GroupRequest) -> HttpResponse:
    return render(request, "groups/downloads.html", {"activities": activities_of(request.group)})


@group_view(PUBLIC)
@limited("download", methods=("GET",))
def board(request: GroupRequest, name: str, date: dt.date | None = None) -> HttpResponse:
    found = boards_of(request.group).get(name)
    if found is None:
        raise Http404
    date = date or request.group.today()
    return _csv(request, f"{name}-{date}", boards.as_csv(found, found.rows(request.group, date)))


@group_view(Role.MEMBER)  # plays carry their notes
@limited("download", methods=("GET",))
def results(request: GroupRequest, name: str) -> HttpResponse:
    for activity in activities_of(request.group):
        if (export := activity.export).name == name:
            return _csv(request, name, csv_lines(export.columns, export.rows()))
    raise Http404


@group_view(Role.OWNER, when_closed=True)
@limited("download", methods=("GET",))
def everything(request: GroupRequest) -> HttpResponse:
    parts = group_export.export_group(request.group)
    return _download(f"{request.group.slug}.json", parts, "application/json")


def _csv(request: GroupRequest, name: str, lines: Iterable[str]) -> HttpResponse:
    # Without a byte-order mark, Excel takes Zoë for ZoÃ«.
    return _download(f"{request.group.slug}-{name}.csv", chain(["\ufeff"], lines), "text/csv")


def _download(name: str, parts: Iterable[str], kind: str) -> HttpResponse:
    """Built whole rather than streamed, so that it all comes from the view's one snapshot."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(parts, f"{kind}; charset=utf-8", headers=headers)
