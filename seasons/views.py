import datetime as dt

from django.http import HttpResponse
from django.shortcuts import render

from groups.access import PUBLIC, GroupRequest, group_view
from groups.nights.models import NIGHTS
from groups.paging import paged
from seasons.tables import Season


@group_view(PUBLIC, activity=NIGHTS)
def season(request: GroupRequest, date: dt.date | None = None) -> HttpResponse:
    found = Season.holding(request.group, date or request.group.today())
    return render(
        request, "seasons/season.html", {"season": found, "page": paged(request, found.table)}
    )
