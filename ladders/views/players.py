from django.http import HttpResponse
from django.shortcuts import render

from groups.access import PUBLIC, GroupRequest, group_view
from groups.nights.models import NIGHTS
from groups.paging import paged
from ladders import queries


@group_view(PUBLIC, activity=NIGHTS)
def ratings(request: GroupRequest) -> HttpResponse:
    return render(request, "ladders/ratings.html", {"page": paged(request, queries.ratings())})
