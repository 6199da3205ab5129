import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given, settings

from groups.errors import Refused
from groups.imports.options import Question
from tests.groups.imports.damage import damaged
from tests.groups.nights.readers.reading import is_sound_or_refused, places, read

TABLE = ('name="Ann" score="3" win="1"', 'name="Bo" score="9"', 'name="Cy" score="5 stars"')
COLLECTION = """\
objectname,objectid,weight,comment,avgweight,originalname
Flügelschlag,7,5,"On the
top shelf",2.470588,Wingspan
Alas,7,0,,2.470588,Wingspan
Anomia,8,1,,0,Anomia
"""


def play(number, players=TABLE, date="2024-03-19", more=""):
    seats = "".join(f"<player {player}/>" for player in players)
    item = '<item name="Q &amp; A" objectid="7"/><comments>Close</comments>'
    return f'<play id="{number}" date="{date}" {more}>{item}<players>{seats}</players></play>'


def page(*plays, total=0):
    opening = f'<?xml version="1.0" encoding="utf-8"?><plays username="Meeple" total="{total}">'
    return f"{opening}{''.join(plays)}</plays>\n"


def test_the_winner_comes_first_and_a_score_in_words_is_noted():
    found = read(page(play(12)))
    (only,) = found.plays
    assert places(only) == [("Ann", 1), ("Bo", 2), ("Cy", 3)]
    assert (only.game.name, only.game.bgg_id, only.source_ids) == ("Q & A", 7, ("bgg:12",))
    assert (only.scoring, only.rated, only.note) == (None, True, "Close")
    assert "5 stars" in found.notes[0]


def test_a_game_that_the_lowest_score_seems_to_win_is_pointed_out():
    found = read(page(play(1, [*TABLE[:2], 'name="Cy" score="12"'])))
    assert found.notes[0].startswith("The winners have the lowest scores in Q & A,")
    assert found.plays[0].game.scoring == "lowest"


def test_a_nought_for_everybody_is_no_score():
    table = ['name="Ann" score="0" win="1"', 'name="Bo" score="0"', 'name="Cy" score="0"']
    assert read(page(play(1, table))).plays[0].scoring == "winner-only"


def test_pasted_pages_give_each_play_once_and_say_when_more_remain():
    found = read(page(play(10), play(9), total=5) + page(play(9), play(11, date="2024-01-01")))
    assert [each.source_ids[0] for each in found.plays] == ["bgg:11", "bgg:9", "bgg:10"]
    assert "3 of 5 plays" in found.notes[-1]


@pytest.mark.parametrize("flag", ["nowinstats", "incomplete"])
def test_a_play_left_out_of_statistics_is_kept_unrated(flag):
    assert [each.rated for each in read(page(play(1, more=f'{flag}="1"'))).plays] == [False]


def test_a_quantity_with_one_result_is_one_play():
    found = read(page(play(1, TABLE[:2], more='quantity="3"')))
    assert len(found.plays) == 1
    assert "3 plays share one result" in found.notes[0]


def test_people_are_known_by_username_and_stand_ins_are_guests():
    first = ['username="meeple" name="Ann"', 'username="other" name="Ann"']
    second = ['name="Me!"', 'name="Anonymous player"', 'name=""', 'name="Bo"', 'name="bo"']
    found = read(page(play(1, first), play(2, second)))
    assert [[seat.player for seat in each.seats] for each in found.plays] == [
        ["Ann", "Ann (other)"],
        ["Ann", None, None, "Bo", None],
    ]


def test_plays_with_no_date_or_no_players_are_reported():
    undated = play(2, date="0000-00-00")
    found = read(page(play(1), undated, play(3, [])))
    assert [line.split(": ")[1] for line in found.skipped] == [
        "its date is not known.",
        "it lists no players.",
    ]
    assert len(read(page(play(1), undated), date=dt.date(2020, 1, 1)).plays) == 2
    with pytest.raises(Question):
        read(page(undated))


def test_a_page_past_the_end_has_no_plays():
    assert read(page()).plays == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<div class='messagebox error'>Invalid object or user</div>", "error page"),
        ('<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "entities"),
        (page(play(1))[:-30], "cut short"),
        (page(play(1, date="2024-02-30")), "play 1: .* is not a date"),
        (COLLECTION.replace(",0,Anomia", ",7,Anomia"), "row 4: Complexity runs from 1 to 5"),
    ],
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        read(text)


def test_a_collection_gives_each_game_s_average_weight_once():
    found = read(COLLECTION)
    (game,) = found.games
    assert (game.name, game.bgg_id, game.aliases) == ("Flügelschlag", 7, ("Wingspan", "Alas"))
    assert game.complexity == Decimal("2.4705")
    assert found.skipped == ("row 4: BoardGameGeek has no complexity for Anomia.",)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(damaged(page(play(1, more='quantity="2"')).encode()) | damaged(COLLECTION.encode()))
def test_damage_never_gives_a_traceback(data):
    assert is_sound_or_refused(data)
