"""Finds the competition or the fixture that an address names."""

import re
from typing import Any

from django.shortcuts import get_object_or_404

from backgammon.competitions import queries
from backgammon.competitions.models import Competition, Fixture
from groups.access.pages import GroupRequest

_PLACE = re.compile(r"(\w{12})-([0-9]{1,4})-([0-9]{1,4})")


def find(request: GroupRequest, competition_id: str) -> Competition:
    """Only members can find a deleted one."""
    visible = Competition.objects.all() if request.actor.is_member else queries.competitions()
    competition = get_object_or_404(visible, public_id=competition_id)
    competition.group = request.group
    return competition


def find_fixture(competition: Competition, round_: int, number: int) -> Any:
    own = queries.in_full(queries.fixtures(competition))
    return get_object_or_404(own, round=round_, number=number)


def fixture_in_query(request: GroupRequest) -> Fixture | None:
    """The one that `?fixture=COMPETITION-ROUND-NUMBER` names, if both its players are known."""
    if place := _PLACE.fullmatch(request.GET.get("fixture", "")):
        found = Fixture.objects.select_related("competition", "first", "second").filter(
            competition__public_id=place[1], round=place[2], number=place[3]
        )
        return next((each for each in found if len(each.players) == 2), None)
    return None
