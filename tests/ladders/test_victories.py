"""The plaque on a play's page, and the lists that say who is ahead."""

import datetime as dt
from decimal import Decimal

import pytest

from groups.access.actors import OPERATOR
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.services.plays import record_play
from ladders.scorecards import scorecards
from ladders.victories import victory_in
from scoring.plays import Entry, Scoring
from tests.groups.nights.factories import play
from tests.helpers import text_of

MAY = dt.date(2024, 5, 3)


def said_of(saved):
    victory = victory_in(scorecards([saved])[0])
    return victory and (len(victory.winners), victory.headline, *victory.remarks)


@pytest.mark.parametrize(
    ("order", "scoring", "expected"),
    [
        ("Ann Bo", Scoring.PLACES, (1, "Ann won")),
        ("Guest Bo", Scoring.PLACES, (1, "Guest won")),
        ("Ann+Bo Cy+Di", Scoring.PLACES, (2, "Ann and Bo won")),
        ("Ann=Bo Cy", Scoring.PLACES, (2, "Ann and Bo shared the win")),
        ("Ann=Bo", Scoring.PLACES, (0, "A draw", "Nothing separated Ann and Bo.")),
        ("Ann=Bo", Scoring.CO_OP_WON, (2, "Ann and Bo won")),
        ("Ann=Bo", Scoring.CO_OP_LOST, (0, "The game won", "It beat Ann and Bo.")),
        ("Ann", Scoring.PLACES, None),
    ],
)
def test_the_plaque_says_who_won(group, order, scoring, expected):
    assert said_of(play(group, order, scoring=scoring)) == expected


def entry(score, place=None, team=""):
    return Entry(score=Decimal(score), place=place and Decimal(place), team=team)


@pytest.mark.parametrize(
    ("scoring", "entries", "remarks"),
    [
        (Scoring.HIGHEST, [entry(61), entry(12), entry("57.5")], ["By 3.5, with a score of 61."]),
        (Scoring.LOWEST, [entry(-2), entry(7)], ["By 9, with a score of −2."]),
        (Scoring.HIGHEST, [entry(9, 1), entry(9, 2)], ["On a tie-break, at 9 each."]),
        (Scoring.HIGHEST, [entry(3, 1), entry(9, 2)], []),
        (
            Scoring.HIGHEST,
            [entry(3, team="A"), entry(9, team="A"), entry(10)],
            ["By 2, with a score of 12."],
        ),
    ],
)
def test_the_plaque_gives_the_margin_only_where_the_scores_decided(
    group, scoring, entries, remarks
):
    seats = tuple(map(SeatInput, ["Ann", "Bo", "Cy"], entries))
    given = PlayInput("", MAY, GameInput("Azul"), seats, scoring)
    assert list(said_of(record_play(group, given, by=OPERATOR))[2:]) == remarks


def test_only_a_play_just_saved_is_celebrated(group, as_member):
    play(group, "Bo Ann")
    url = play(group, "Ann Bo").get_absolute_url()
    page = as_member.get(url + "?saved")
    assert "Ann won Ann goes up to Roller." in text_of(page)
    assert f"1st Ann\n2nd Bo\n\nhttp://testserver{url}</textarea>" in page.text
    assert "data-celebrate" in page.text
    assert "data-celebrate" not in as_member.get(url).text


def test_the_list_of_nights_and_the_recap_agree_on_who_had_most_points(group, as_member):
    play(group, "Ann Bo Cy", date=MAY)
    play(group, "Bo Cy", date=MAY, game="Root")
    play(group, "Cy Ann", date=MAY + dt.timedelta(30), rated=False)
    nights = text_of(as_member.get(group.url("nights")))
    assert "Sunday 2 June 2024 · 1 play Azul" in nights
    assert nights.count("Most points") == 1  # an unrated play earns none
    assert "Friday 3 May 2024 · 2 plays Azul, Root Most points: Bo" in nights
    recap = text_of(as_member.get(group.url("recap", MAY)))
    assert "Most points Bo 4 points" in recap
    assert "2 plays Azul Azul Won by Ann" in recap


def test_the_list_of_players_gives_each_ones_figures(group, as_member):
    play(group, "Ann Bo")
    page = text_of(as_member.get(group.url("players")))
    assert "Ann Nights 1016 Roller Bo Nights 984 Shuffler" in page
    assert "You Nights – no results" in page


def test_help_explains_the_patron_medal(group, as_member):
    page = as_member.get(group.url("scoring"))
    assert "The Patron medal is the one that you cannot win" in text_of(page)
    assert group.url("badge", "patron") in page.text
