import json

import pytest

from groups.errors import Refused
from groups.nights.readers.minutes import parse_minutes
from tests.groups.nights.readers.reading import read


def details(play):
    own = (play.location, play.minutes, play.variant, play.expansions)
    roles = {seat.player: seat.role for seat in play.seats if seat.role}
    return (*(each or None for each in own), roles, [s.player for s in play.seats if s.started])


def boxes(found):
    return [
        (box.game.name, box.least_players, box.most_players, box.minutes, box.is_owned)
        for box in found.boxes
    ]


def export(**play):
    owned = {"copies": [{"statusOwned": 1}]}
    box = {"minPlayerCount": 2, "maxPlayerCount": 4, "minPlayTime": 60, "maxPlayTime": 90}
    scores = [
        {"playerRefId": 1, "score": "30", "role": "Cats", "startPlayer": True},
        {"playerRefId": 2, "score": "21", "role": "Birds", "teamRole": "Despot"},
    ]
    return json.dumps(
        {
            "userInfo": {"meRefId": 2},
            "players": [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}],
            "locations": [{"id": 1, "name": " The  Crown "}],
            "games": [
                {"id": 1, "name": "Root", **box, **owned},
                {"id": 2, "name": "Riverfolk", "isExpansion": 1, **owned},
                {"id": 3, "name": "Hive", "minPlayerCount": 0, "minPlayTime": 20, **owned},
                {"id": 4, "name": "Heat", **box, "copies": [{"statusWishlist": 1}]},
            ],
            "plays": [
                {
                    "uuid": "one",
                    "playDate": "2026-01-08 20:00:00",
                    "gameRefId": 1,
                    "playerScores": scores,
                    "locationRefId": 1,
                    "durationMin": 95,
                    "board": "Winter",
                    "expansionPlays": [{"gameRefId": 2}],
                    **play,
                }
            ],
        }
    )


def test_bg_stats_gives_every_detail_and_the_games_played_or_owned():
    found = read(export())
    roles = {"Ann": "Cats", "Bo": "Birds / Despot"}
    assert details(found.plays[0]) == ("The Crown", 95, "Winter", ("Riverfolk",), roles, ["Ann"])
    assert boxes(found) == [("Root", 2, 4, 90, True), ("Hive", None, None, 20, True)]
    assert found.owner == "Bo"


def test_a_damaged_detail_does_not_stop_a_bg_stats_file():
    damaged = {"locationRefId": 9, "durationMin": -5, "board": [], "expansionPlays": [7, {}]}
    found = read(export(**damaged))
    assert details(found.plays[0])[:4] == (None, None, None, None)
    assert "“-5” is not a length" in found.notes[0]
    assert read(export(board="x" * 300)).plays[0].variant == "x" * 199 + "…"


def test_boardgamegeek_gives_the_place_length_colours_and_starter():
    [play] = read(
        '<plays><play id="1" date="2026-01-08" length="45" location="Home">'
        '<item name="Root" objectid="7"/><players>'
        '<player name="Ann" startposition="2" color="red" win="1"/>'
        '<player name="Bo" startposition="1" color=""/></players></play></plays>'
    ).plays
    assert details(play) == ("Home", 45, None, None, {"Ann": "red"}, ["Bo"])


def test_a_collection_gives_player_counts_lengths_and_copies():
    found = read(
        "objectname,objectid,avgweight,own,minplayers,maxplayers,playingtime,itemtype\n"
        "Azul,1,1.8,1,2,4,45,standalone\nInvaders,2,3.4,1,1,7,0,expansion\n"
        "Anomia,3,0,1,6,3,soon,standalone\n"
    )
    assert boxes(found) == [
        ("Azul", 2, 4, 45, True),
        ("Invaders", 1, 7, None, False),
        ("Anomia", None, None, None, True),
    ]
    assert not found.skipped


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "date,game,player,score,location,minutes,variant,expansions,role,started\n"
            "2026-01-08,Root,Ann,30,Home,95,,B | A,Cats,no\n"
            "2026-01-08,Root,Bo,21,home,,Winter,A|B,-,yes",
            ("Home", 95, "Winter", ("A", "B"), {"Ann": "Cats"}, ["Bo"]),
        ),
        (
            "Date,Game,Name,Points,Place,Faction,Board\n2026-01-08,Root,,,Home,,Fen\n"
            ",,Ann,30,,Cats,\n,,Bo,21,,Birds,",
            ("Home", None, "Fen", None, {"Ann": "Cats", "Bo": "Birds"}, []),
        ),
        (
            "Date,Game,Ann,Bo,Venue,Duration,First player\n2026-01-08,Root,30,21,Pub,1h 35,bo",
            ("Pub", 95, None, None, {}, ["Bo"]),
        ),
        (
            "Date,Game,Player 1,Faction 1,Score 1,Player 2,Faction 2,Score 2,"
            "Player 3,Faction 3,Score 3\n2026-01-08,Root,Ann,Cats,30,,,,Bo,Birds,21",
            (None, None, None, None, {"Ann": "Cats", "Bo": "Birds"}, []),
        ),
        (
            "Date,Game,Ann,Bo,Duration,Started,Expansion\n2026-01-08,Root,30,21,1.5,19:30,yes",
            (None, None, None, None, {}, []),
        ),
    ],
)
def test_a_sheet_gives_its_details_in_any_layout(sheet, expected):
    [play] = read(sheet).plays
    assert details(play) == expected
    assert [(seat.player, seat.entry.score) for seat in play.seats] == [("Ann", 30), ("Bo", 21)]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Player 1,Score 1,Player 2,Score 2", "Ann,30,Bo,21"),
        ("Player 1,Place 1,Player 2,Place 2", "Ann,1,Bo,2"),
        ("Player 1,Player 2,Winner", "Ann,Bo,Ann"),
        ("Ann,Bo", "30,21"),
        ("1st,2nd", "Ann,Bo"),
        ("Players,Winner", '"Ann, Bo",Ann'),
        ("Players", '"Ann (30), Bo (21)"'),
    ],
)
def test_a_place_column_of_words_is_the_venue_in_any_layout(headers, cells):
    [play] = read(f"Date,Game,Place,{headers}\n2026-01-08,Root,Hall,{cells}").plays
    assert (play.location, [seat.player for seat in play.seats]) == ("Hall", ["Ann", "Bo"])


def test_one_number_does_not_lose_a_column_of_starters():
    rows = (f"2026-01-08,Root,30,21,{starter}" for starter in ("Bo", "2", "Ann"))
    found = read("Date,Game,Ann,Bo,First player\n" + "\n".join(rows))
    assert [details(play)[-1] for play in found.plays] == [["Bo"], [], ["Ann"]]
    assert "In row 3: Who started, “2”" in found.notes[0]


def two_rows(header, first, second):
    return (
        f"date,game,player,score,{header}\n"
        f"2026-01-08,Root,Ann,30,{first}\n2026-01-08,Root,Bo,21,{second}"
    )


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("minutes", "", "ages"), "row 3: “ages” is not a length"),
        (("minutes", "20000", ""), "row 2: “20000” is over 10,080 minutes"),
        (("location", "Home", "Pub"), "row 3: “location” is “Pub”, but “Home” in row 2"),
        (("started", "yes", "maybe"), "row 3: Who started, “maybe”, is not yes, no or one of"),
        (("role", "x" * 201, ""), "row 2: .* is longer than 200 characters"),
    ],
)
def test_a_bad_cell_under_our_own_header_stops_the_file(cells, message):
    with pytest.raises(Refused, match=message):
        read(two_rows(*cells))


def test_under_another_header_it_is_left_blank_with_a_note():
    found = read(two_rows("Board", "Giza", "Rhodes"))
    assert found.plays[0].variant is None
    assert "“Rhodes”, but “Giza” in row 2 of the same play. It was left blank." in found.notes[0]


@pytest.mark.parametrize(
    "text",
    ["90", "90.0", "90 mins", "1.5 h", "1,5 hours", "1h30", "1 hr 30 min", "1:30", "1:30:10"],
)
def test_ways_to_write_an_hour_and_a_half(text):
    assert parse_minutes(text) == 90


@pytest.mark.parametrize("text", ["45:00", "19:30", "1,200", "-3", "60-90", "h"])
def test_a_doubtful_length_is_not_guessed(text):
    with pytest.raises(Refused):
        parse_minutes(text)
