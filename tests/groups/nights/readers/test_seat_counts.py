"""A play with too many seats is found before any other is read, and no other is taken for one."""

import json

import pytest

from groups.errors import Refused
from groups.imports.options import Question
from tests.groups.nights.readers.reading import read

NAMES = [
    f"{first}{rest}" for first in "BCDFGHJKLMZ" for rest in ["ada", "edo", "ilo", "ona", "ubi"]
]
NAMES += [f"{name}n" for name in NAMES]
SEAT_ROWS = "date,game,player,score\n"


def seats(names, start="2026-01-06,Azul"):
    return "".join(f"{start},{name},{len(name)}\n" for name in names)


def sizes(text, **options):
    return [len(play.seats) for play in read(text, **options).plays]


def bgstats(count):
    players = [{"id": n, "name": name} for n, name in enumerate(NAMES)]
    scores = [{"playerRefId": n} for n in range(count)]
    play = {"uuid": "a", "gameRefId": 1, "playDate": "2026-01-06", "playerScores": scores}
    plays = [{**play, "playDate": "soon", "playerScores": []}, play]
    return json.dumps({"games": [{"id": 1, "name": "Azul"}], "players": players, "plays": plays})


def bgg(count):
    players = "".join(f'<player name="{name}"/>' for name in NAMES[:count])
    play = '<play id="{}" date="{}"><item name="Azul"/><players>{}</players></play>'
    return f"<plays>{play.format(1, 'soon', '')}{play.format(2, '2026-01-06', players)}</plays>"


# Each begins with a play whose date is a fault, which reading would meet first.
SHEETS = {
    "seat rows": lambda n: SEAT_ROWS + "soon,Go,Ann,1\n" + seats(NAMES[:n]),
    "guests": lambda n: SEAT_ROWS + "soon,Go,Ann,1\n" + seats(["Guest"] * n),
    "written once": lambda n: (
        SEAT_ROWS + "soon,Go,Ann,1\n" + seats(NAMES[:1]) + seats(NAMES[1:n], start=",")
    ),
    "scattered": lambda n: (
        f"play,{SEAT_ROWS}1,soon,Go,Ann,1\n"
        + "".join(seats([name], f"{play},2026-01-06,Go") for name in NAMES[:n] for play in "23")
    ),
    "one cell": lambda n: (
        f"date,game,players,winner\nsoon,Go,Ann;Bo,Bo\n2026-01-06,Azul,{';'.join(NAMES[:n])},Bada"
    ),
    "player columns": lambda n: (
        f"date,game,{','.join(NAMES)}\nsoon,Go,61,44\n2026-01-06,Azul{',50' * n}\n"
    ),
}


@pytest.mark.parametrize(
    ("written", "where"),
    [
        *(pytest.param(written, "row 3", id=name) for name, written in SHEETS.items()),
        (bgstats, r"play 2 \(Azul, 6 Jan"),
        (bgg, r"play 2 \(Azul, 6 Jan"),
    ],
)
def test_a_play_with_too_many_seats_is_refused_before_those_above_are_read(written, where):
    with pytest.raises(Refused, match="“soon” is not a date"):
        read(written(100))
    with pytest.raises(Refused, match=f"In {where}.*: A play can have at most 100 players"):
        read(written(101))


def test_a_play_that_is_spelt_in_two_ways_is_refused_before_any_score_is_read():
    text = SEAT_ROWS + "2026-01-05,Go,Ann,lots\n" + seats(NAMES[:55])
    with pytest.raises(Refused, match="In row 3: A play can have at most 100"):
        read(text + seats(NAMES[55:], "2026-01-06,AZUL"))


def test_many_plays_of_one_game_on_one_day_are_not_taken_for_one():
    again = seats(name.upper() for name in NAMES[:60])
    assert sizes(SEAT_ROWS + seats(NAMES[:60]) + again) == [60, 60]
    tables = [NAMES[:55], NAMES[55:]]
    written_once = "".join(seats(table[:1]) + seats(table[1:], start=",") for table in tables)
    assert sizes(SEAT_ROWS + written_once) == [55, 55]
    numbered = "".join(seats(table, f"{n},2026-01-06,Azul") for n, table in enumerate(tables))
    assert sizes(f"play,{SEAT_ROWS}{numbered}") == [55, 55]
    dittos = "".join(
        seats(table[:1], f"{n},2026-01-06,Azul") + seats(table[1:], "”,”,”")
        for n, table in enumerate(tables)
    )
    assert sizes(f"play,{SEAT_ROWS}{dittos}") == [55, 55]


def test_a_column_that_may_part_the_plays_is_asked_about_first():
    text = "date,what,player,score\n" + seats(NAMES[:55]) + seats(NAMES[55:], "2026-01-06,Hive")
    with pytest.raises(Question, match="Does “what” give the game"):
        read(text)
    assert sizes(text, named_columns={"what": "game"}) == [55, 55]


def test_totals_and_headings_take_no_seats():
    assert sizes(SEAT_ROWS + seats(NAMES[:100]) + ",,Total,9\n" + seats(NAMES, "Total,")) == [100]
    assert sizes(SEAT_ROWS + "2026-01-06,Azul,,\n" + seats(NAMES[:100], start=",")) == [100]
    header = f"date,game,{','.join(NAMES)}\n"
    plays = f"2026-01-05,Go{',50' * 55}\n2026-01-06,Go{',' * 55}{',50' * 55}\n"
    assert sizes(f"{header}{plays}{header}Total,{',50' * 110}\n") == [55, 55]
