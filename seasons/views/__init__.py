import datetime as dt

from django.http import Http404

from groups.access.pages import GroupRequest
from groups.nights.queries import tonight
from seasons.tables import Season


def find_season(request: GroupRequest, date: dt.date | None, number: int | None = None) -> Season:
    """The season that holds the date, or else tonight; as it stands, or at one revision."""
    found = Season.holding(request.group, date or tonight(request.group), number)
    if found.span.start > found.calendar.current.start or (
        number is not None and not found.revision
    ):
        raise Http404
    return found
