import datetime as dt
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.errors import Refused
from tests.groups.imports.damage import damaged
from tests.groups.nights.readers.reading import is_sound_or_refused, places, read

PLAYERS = [
    {"id": 1, "name": "Ann "},
    {"id": 2, "name": "Bo"},
    {"id": 3, "name": "Cy"},
    {"id": 4, "name": "Joueur anonyme", "isAnonymous": 1},
    {"id": 5, "name": "Automa", "metaData": '{"isNpc":1,"cut'},
    {"id": 6, "name": "ann"},
]
GAME = {"id": 1, "name": "Flügelschlag", "bggName": "Wingspan", "bggId": 7, "highestWins": True}


def seat(ref, score=None, **more):
    return {"playerRefId": ref, "score": score, "rank": 0, "team": "0", "winner": False, **more}


def play(*seats, **more):
    usual = {"uuid": "AB", "playDate": "2024-03-19 01:00:00", "gameRefId": 1}
    return {**usual, "playerScores": seats, **more}


def export(*plays):
    return json.dumps({"players": PLAYERS, "games": [GAME], "plays": plays})


def test_if_one_team_s_scores_differ_every_team_s_are_summed():
    seats = seat(1, "30"), seat(2, "30"), seat(3, "20", team="1"), seat(4, "15", team="1")
    (found,) = read(export(play(*seats, usesTeams=True))).plays
    assert places(found) == [("Ann", 1), ("Bo", 1), ("Cy", 2), (None, 2)]


def test_a_play_keeps_its_date_game_ids_and_note():
    (found,) = read(export(play(seat(1), bggId=99, ignored=1, comments="Close\nthing"))).plays
    assert found.date == dt.date(2024, 3, 19)
    assert (found.game.bgg_id, found.game.aliases) == (7, ("Wingspan",))
    assert found.source_ids == ("bgstats:ab", "bgg:99")
    assert (found.rated, found.note) == (False, "Close\nthing")


@pytest.mark.parametrize(
    ("seats", "more", "scoring", "expected"),
    [
        ([seat(1, "20+16"), seat(2, "35,5"), seat(3, "")], {}, "highest", [1, 2, 3]),
        ([seat(1, "3"), seat(2, "2"), seat(3, "1")], {"scoringSetting": 10}, "lowest", [3, 2, 1]),
        ([seat(1, "1", winner=True), seat(2, "2"), seat(3, "3")], {}, "highest", [1, 3, 2]),
        ([seat(1, winner=True, rank=2), seat(2, rank=1), seat(3, rank=3)], {}, "places", [2, 1, 3]),
        ([seat(1, rank=1), seat(2, rank=2), seat(3, rank=2)], {}, "winner-only", [1, 2, 2]),
        ([seat(1), seat(2)], {}, "winner-only", [None, None]),
        ([seat(1, "1,250"), seat(2, "900")], {}, "highest", [1, 2]),
        ([seat(1, "0", winner=True), seat(2, "0"), seat(3, "0")], {}, "winner-only", [1, 2, 2]),
        ([seat(1, winner=True), seat(2, rank=2), seat(3)], {}, "places", [1, 2, 3]),
        ([seat(1, winner=True), seat(2)], {"scoringSetting": 6}, "co-op-won", [1, 1]),
        ([seat(1), seat(2)], {"scoringSetting": 4}, "co-op-lost", [1, 1]),
        (
            [seat(1, "5"), seat(2, "5"), seat(3, "7", team="1")],
            {"usesTeams": True},
            "highest",
            [2, 2, 1],
        ),
    ],
)
def test_each_kind_of_result_gets_its_places(seats, more, scoring, expected):
    (found,) = read(export(play(*seats, **more))).plays
    assert (found.scoring, [place for _, place in places(found)]) == (scoring, expected)


def test_guests_sit_bots_do_not_and_namesakes_stay_two_people():
    found = read(export(play(seat(6), seat(1), seat(4), seat(4, anonymousName="Di"), seat(5))))
    seats = [(seat.player, seat.guest_name) for seat in found.plays[0].seats]
    assert seats == [("ann (2)", ""), ("Ann", ""), (None, ""), (None, "Di")]
    assert ["ann (2)" in found.notes[0], "Automa" in found.notes[1]] == [True, True]


def test_the_order_of_the_file_changes_nothing():
    plays = [
        play(seat(1), uuid="b"),
        play(seat(1), uuid="A"),
        play(seat(1), uuid="c", playDate="2024-03-18 10:00:00"),
    ]
    for order in (plays, plays[::-1]):
        assert [found.source_ids[0][-1] for found in read(export(*order)).plays] == ["c", "a", "b"]


def test_of_two_copies_of_a_play_the_later_edit_is_kept():
    newer = play(seat(2), uuid="ab", modificationDate="2024-05-01 10:00:00")
    found = read(export(newer, play(seat(1), modificationDate="2024-04-01 10:00:00")))
    assert ([p.seats[0].player for p in found.plays], len(found.skipped)) == (["Bo"], 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (export(play(seat(1)))[:-20], "cut short"),
        (export(play(seat(1), seat(1))), r"play 1 \(Flügelschlag, 19 March 2024\): Ann .* twice"),
        (export(play(seat(9))), "a player that the file does not list"),
        (export(play(seat(1), playDate=None)), "play 1: The date is missing"),
    ],
)
def test_a_damaged_export_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        read(text)


WHOLE = play(seat(1, "3"), seat(2, "4"), scoringSetting=1, bggId=3, usesTeams=True)
JUNK = st.sampled_from([None, [], {}, [1], [{}], "x", -1, 1e400, True, "\ud800"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    damaged(export(WHOLE).encode())
    | st.dictionaries(st.sampled_from(list(WHOLE)), JUNK).map(lambda junk: export(WHOLE | junk))
    | st.dictionaries(st.sampled_from(list(seat(1))), JUNK).map(lambda j: export(play(seat(1) | j)))
)
def test_damage_never_gives_a_traceback(data):
    assert is_sound_or_refused(data)


def test_a_date_that_has_been_rewritten_with_its_year_last_is_read_or_asked_about():
    def date_of(written, **options):
        play = {"uuid": "a", "gameRefId": 1, "playDate": written}
        play["playerScores"] = [{"playerRefId": 1}]
        named = [{"id": 1, "name": "Ra"}]
        text = json.dumps({"games": named, "players": named, "plays": [play]})
        return str(read(text, **options).plays[0].date)

    assert date_of("15/01/2026") == date_of("01/15/2026") == "2026-01-15"
    with pytest.raises(Refused, match="could be 3 February or 2 March"):
        date_of("03/02/2026")
    assert date_of("03/02/2026", date_order="mdy") == "2026-03-02"
