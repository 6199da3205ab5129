"""Downloads of boards, results and the whole group."""

import datetime as dt
from collections.abc import Iterable
from itertools import chain
from tempfile import SpooledTemporaryFile

from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.http import content_disposition_header

from groups.access.limits import limited
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.activities import activities_of, boards_of
from groups.models import Role
from groups.services import group_export
from groups.standings import boards
from groups.ui.csv_writer import csv_lines

# A larger download waits in a temporary file. A smaller one works even when the disk is full.
MOST_BYTES_IN_MEMORY = 8 * 2**20


@group_view(Role.MEMBER)
def index(request: GroupRequest) -> HttpResponse:
    return render(request, "groups/downloads.html", {"activities": activities_of(request.group)})


@group_view(PUBLIC)
@limited("download", methods=("GET",))
def board(request: GroupRequest, name: str, date: dt.date | None = None) -> HttpResponseBase:
    found = boards_of(request.group).get(name)
    if found is None:
        raise Http404
    date = date or request.group.today()
    return _csv(request, f"{name}-{date}", boards.as_csv(found, found.rows(request.group, date)))


@group_view(Role.MEMBER)  # plays carry their notes
@limited("download", methods=("GET",))
def results(request: GroupRequest, name: str) -> HttpResponseBase:
    for activity in activities_of(request.group):
        if (export := activity.export).name == name:
            return _csv(request, name, csv_lines(export.columns, export.rows()))
    raise Http404


@group_view(Role.OWNER, when_closed=True)
@limited("download", methods=("GET",))
def everything(request: GroupRequest) -> HttpResponseBase:
    parts = group_export.export_group(request.group)
    return _download(f"{request.group.slug}.json", parts, "application/json")


def _csv(request: GroupRequest, name: str, lines: Iterable[str]) -> HttpResponseBase:
    # Without a byte-order mark, Excel takes Zoë for ZoÃ«.
    return _download(f"{request.group.slug}-{name}.csv", chain(["\ufeff"], lines), "text/csv")


def _download(name: str, parts: Iterable[str], kind: str) -> HttpResponseBase:
    """Written whole before any is sent, so that it all comes from the view's one snapshot."""
    content_type = f"{kind}; charset=utf-8"
    file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)  # noqa: SIM115
    for part in parts:
        file.write(part.encode())
    size = file.tell()
    file.seek(0)
    if size > MOST_BYTES_IN_MEMORY:
        return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
    with file:
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(file.read(), content_type, headers=headers)
