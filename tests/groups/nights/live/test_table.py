import pytest

from groups.errors import Conflict, Refused
from tests.groups.nights.live.factories import (
    arrive,
    finish,
    mark,
    saved,
    score,
    scores_of,
    start,
    totals,
)


def post(client, sheet, **data):
    return client.post(sheet.group.url("sheet_table", sheet.public_id), data)


def test_a_latecomer_is_scored_and_saved(group, as_member):
    score(sheet := start(group), 0, 5)
    post(as_member, sheet, name="Cy", seats_seen=2)
    score(sheet, 2, 8)
    assert saved(finish(sheet)) == [("Ann", 5, 2), ("Bo", 0, 3), ("Cy", 8, 1)]


def test_a_double_tap_seats_one_guest_and_a_later_tap_another(group, as_member):
    sheet = start(group)
    for picked, seen in [("Guest", 2), ("Guest", 2), ("Guest", 3), ("ann", 4)]:
        post(as_member, sheet, picked=picked, seats_seen=seen)
    assert scores_of(sheet).setup.names == ["Ann", "Bo", "Guest 1", "Guest 2"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"seats_seen": 1}, "Who has arrived?"),
        ({"seat": 5, "becomes": "left"}, "not on this sheet"),
        ({"seat": 0, "becomes": "left"}, "Somebody must stay"),
    ],
)
def test_a_bad_change_says_why(group, as_member, data, message):
    assert message in post(as_member, start(group, "Ann"), **data).text


def test_a_leaver_comes_last_even_with_the_best_score(group):
    sheet = start(group, "Ann Bo Cy", scoring="lowest")
    for seat, amount in enumerate([2, 30, 20]):
        score(sheet, seat, amount)
    mark(sheet, 0, "left")
    assert [row.place for row in scores_of(sheet).rows] == [3, 2, 1]
    assert saved(finish(sheet)) == [("Ann", None, 3), ("Bo", 30, 2), ("Cy", 20, 1)]


def test_somebody_taken_off_is_not_in_the_play_unless_they_come_back(group):
    score(sheet := start(group, "Ann Bo Cy"), 0, 9)
    mark(sheet, 0, "removed")
    assert totals(sheet) == [0, 0]
    arrive(sheet, "Ann")
    assert totals(sheet) == [9, 0, 0]
    mark(sheet, 1, "removed")
    assert saved(finish(sheet)) == [("Ann", 9, 1), ("Cy", 0, 2)]


def test_a_team_keeps_its_score_as_its_people_come_and_go(group):
    score(sheet := start(group, "Ann:Red Bo:Red Cy:Blue Di:Red"), 0, 9)
    mark(sheet, 0, "removed")
    mark(sheet, 1, "left")
    arrive(sheet, "Ed:red")
    with pytest.raises(Refused, match="Ann must stay on it"):
        arrive(sheet, "Ann:Blue")
    arrive(sheet, "Di:Blue")
    assert saved(finish(sheet)) == [("Bo", 9, 1), ("Cy", 0, 2), ("Di", 0, 2), ("Ed", 9, 1)]


def test_finishing_asks_again_if_somebody_left_meanwhile(group):
    score(sheet := start(group, "Ann Bo Cy"), 0, 9)
    seen = scores_of(sheet).totals
    mark(sheet, 0, "left")
    with pytest.raises(Conflict):
        finish(sheet, totals=seen)


def test_a_finished_sheet_seats_nobody(group):
    score(sheet := start(group), 0, 9)
    finish(sheet)
    with pytest.raises(Refused, match="had been finished"):
        arrive(sheet, "Cy")


def test_an_older_page_is_sent_only_the_seats_that_it_has_rows_for(group, as_member):
    arrive(sheet := start(group), "Cy")
    score(sheet, 2, 8)
    url = group.url("sync_sheet", sheet.public_id)
    tap = {"key": "old", "kind": "score", "seat": 0, "line": 1, "amount": "3"}
    state = as_member.post(url, [tap], content_type="application/json").json()["state"]
    assert (state["names"], [tap["key"] for tap in state["done"]]) == (["Ann", "Bo"], ["old"])
    assert "Reload" in state["notes"][0]
    assert as_member.get(f"{url}?table").json()["state"]["names"] == ["Ann", "Bo", "Cy"]
