"""What a group is asked when it starts, or first switches the puzzles on."""

import json

import pytest
from django_scopes import scope

from dailies.catalogue import HOUSE
from dailies.models import Rules
from dailies.rulebook import Rulebook
from groups.models import Group
from groups.services.groups import settings_of
from tests.dailies.factories import utc
from tests.factories import UserFactory
from tests.helpers import client_for, text_of

START = {"name": "Family", "activities": "dailies", "own_name": "Ann", "token": "t"}
HOUSE_TEN = [puzzle.slug for puzzle in HOUSE]


@pytest.fixture
def founder(db, time_machine):
    time_machine.move_to(utc("2026-06-11T01:00"), tick=False)
    return client_for(UserFactory())


def line_up():
    group = Group.objects.get()
    with scope(group=group):
        return [puzzle.slug for puzzle in Rulebook(group).line_up(group.today())]


@pytest.mark.parametrize(
    ("ticked", "slugs"),
    [
        ([], HOUSE_TEN),
        (["zip", "wordle"], ["wordle", "zip"]),
        (["house", "zip"], [*HOUSE_TEN, "zip"]),
    ],
)
def test_a_group_starts_with_the_puzzles_ticked(founder, ticked, slugs):
    founder.post("/start/", START | {"puzzles": ticked})
    assert line_up() == slugs


def test_the_first_wordle_counts_by_the_chosen_clock(founder):
    founder.post("/start/", START | {"puzzles": "wordle", "time_zone": "America/Chicago"})
    reply = founder.post(Group.objects.get().url("paste_results"), {"text": "Wordle 1,817 4/6"})
    assert "Ann, 10 June 2026. 1st of 1. 10 points" in text_of(reply)


def test_the_time_zone_is_shown_and_is_londons_unless_given(founder):
    assert '<option value="Europe/London" selected>' in founder.get("/start/").text
    assert (
        founder.post("/start/", START | {"time_zone": "Mars"}).context["form"].errors["time_zone"]
    )
    founder.post("/start/", START)
    assert Group.objects.get().time_zone == "Europe/London"


def test_settings_ask_only_until_the_puzzles_are_first_switched_on(founder):
    founder.post("/start/", START | {"activities": "nights", "puzzles": "wordle"})
    group = Group.objects.get()
    with scope(group=group):
        assert not Rules.objects.exists()
    url, current = group.url("settings"), settings_of(group)
    assert "Which puzzles?" in founder.get(url).text

    sent = {"activities": "dailies", "puzzles": "mini", "started_from": json.dumps(current)}
    assert "Which puzzles?" not in founder.post(url, current | sent, follow=True).text
    assert line_up() == ["mini"]
