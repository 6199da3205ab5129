import pytest
from django.test import Client

from groups.nights.queries import tonight
from tests.factories import GroupFactory
from tests.groups.api.calling import PLAY, Caller, pick, writer
from tests.helpers import board, column


def seats(**facts):
    [(key, values)] = facts.items()
    return [{"player": name, key: v} for name, v in zip(("Ann", "Bo", "Cy"), values, strict=False)]


def test_a_plays_answer_has_the_figures_that_reach_the_boards(group):
    table = [*seats(score=[0.1, 64]), {"player": "guest", "guest_name": "Di", "score": -3}]
    play = writer(group).post("plays", {"game": "Azul", "seats": table})
    assert pick(play["seats"], "player", "guest_name", "score", "place") == [
        ("Ann", None, 0.1, 2),
        ("Bo", None, 64, 1),
        (None, "Di", -3, 3),
    ]
    *players, guest = play["seats"]
    assert column(players, "points") == column(board(group, "league", tonight(group)), "points")
    assert column(players, "rating") == column(board(group, "rating"), "rating")
    assert players[1]["rating_change"] > 0
    assert (guest["points"], guest["rating"], guest["rating_change"]) == (None, None, None)


@pytest.mark.parametrize(
    ("body", "scoring", "places"),
    [
        ({"seats": seats(place=[2, 1, 2])}, "places", [2, 1, 2]),
        ({"seats": seats(winner=[False, True, None])}, "winner-only", [2, 1, 2]),
        ({"seats": seats(score=[0, 0])}, "highest", [1, 1]),
        ({"seats": seats(score=[1, 2, None]), "scoring": "lowest"}, "lowest", [1, 2, 3]),
        ({"seats": seats(team=["", ""]), "scoring": "co-op-lost"}, "co-op-lost", [1, 1]),
        ({"seats": seats(team=["", ""]), "rated": False}, "winner-only", [None, None]),
    ],
)
def test_the_scoring_follows_from_what_is_given(group, body, scoring, places):
    play = writer(group).post("plays", {"game": "Azul", **body})
    assert (play["scoring"], [seat["place"] for seat in play["seats"]]) == (scoring, places)


def test_scores_mean_what_they_usually_do_in_that_game(group):
    bot = writer(group)
    bot.post("plays", PLAY | {"game": "Golf", "scoring": "lowest"})
    assert bot.post("plays", PLAY | {"game": "golf"})["summary"].endswith("won by Bo")


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"scoring": "places"}, "seats"),
        ({"seats": seats(team=["", ""])}, "seats"),
        ({"seats": seats(score=[1, "2"])}, "seats[1].score"),
        ({"seats": seats(score=[1, 0.12345])}, "seats[1].score"),
        ({"seats": seats(guest_name=["Di"])}, "seats[0].guest_name"),
    ],
)
def test_a_play_that_could_be_misread_is_refused(group, change, field):
    assert writer(group).refusal("POST", "plays", PLAY | change) == (422, field)


def test_a_correction_needs_the_latest_version(group):
    bot = writer(group)
    play = bot.post("plays", PLAY)
    address = f"plays/{play['id']}"
    fixed = PLAY | {"seats": seats(score=[1, 2]), "date": play["date"], "version": 1}
    assert bot.put(address, fixed)["version"] == 2
    assert board(group, "rating")[0]["player"] == "Bo"
    assert bot.refusal("PUT", address, fixed | PLAY) == (409, "version")
    assert bot.refusal("PUT", address, PLAY) == (422, "date", "version")
    bot.delete(address)
    bot.delete(address)
    assert board(group, "rating") == []
    assert bot.refusal("PUT", address, fixed | {"version": 3}) == (409, "version")


@pytest.mark.django_db(transaction=True)
def test_a_back_dated_play_is_answered_with_its_ratings():
    group = GroupFactory()
    bot = Caller(group, writer(group).token, Client())
    first = bot.post("plays", PLAY)
    assert bot.post("plays", PLAY | {"date": "2024-05-01"}, key="k")["seats"] == first["seats"]
