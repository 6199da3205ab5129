import datetime as dt
from itertools import zip_longest

import pytest
from hypothesis import given, settings

from backgammon.readers import matchfiles
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options, Question
from scoring.backgammon import CUBES
from tests.damage import damaged

DATED = '; [EventDate "2025.10.24"]\n'
# Fifteen checkers home and off, without touching the other side's.
RACE = [
    *["66: 24/18(2) 13/7(2)", "55: 18/8(2)", "55: 13/8(3) 8/3", "44: 8/4(4)", "44: 8/4(3) 7/3"],
    *["66: 7/1 6/off(3)", "66: 6/0 6/0 4/0 4/0", "44: 4/Off(4)", "44: 4/off 3/off(2) 1/off"],
]


def game(rows, number=1, scores=(0, 0), names=("Ada", "Bo")):
    lines = [f" Game {number}", f" {names[0]} : {scores[0]:<20} {names[1]} : {scores[1]}"]
    lines += [f"{n:3}) {left:27} {right}" for n, (left, right) in enumerate(rows, 1)]
    return "\n".join(lines) + "\n\n"


def read(*games, length=0, head=DATED, name="match.txt", **options):
    text = f"{head}\n {length} point match\n\n{''.join(games)}"
    (match,) = matchfiles.read(File(name, text.encode()), Options(**options))
    return match


def summary(match):
    return [(match.players[each.winner], each.cube, each.result) for each in match.games]


def played(losers_turns, wins, opening=()):
    """Ada runs home and bears off while Bo plays the turns given."""
    return [*opening, *zip_longest(RACE, losers_turns, fillvalue="21:"), (wins, "")]


RUNS = ["44: 24/20(2) 20/16(2)"]
BEARS_OFF = [*RUNS, "65: 6/off"]
TAKEN = [("Doubles => 2", "Takes")]
SINGLE = [("31: 8/5 6/5", "Wins 1 point")]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("Doubles => 2", "Drops"), ("Wins 1 point", "")], ("Ada", 1, "single")),
        (
            [*TAKEN, ("31: 8/5 6/5", "Doubles ==> 4"), ("Drops", "Wins 2 point")],
            ("Bo", 2, "single"),
        ),
        ([*TAKEN, ("65: ????", "Wins 4 points")], ("Bo", 2, "gammon")),
        ([*TAKEN, ("Wins 6 points", "Losses 6 point")], ("Ada", 2, "backgammon")),
        ([("Doubles => 2", "Wins 1 point")], ("Bo", 1, "single")),
        ([("Doubles => 2", "Beavers => 4"), ("31:", "Wins 4 points")], ("Bo", 4, "single")),
        ([("Doubles => 2", "Beavers => 4"), ("Drops", "Wins 2 points")], ("Bo", 2, "single")),
        ([("Doubles => 2", "Beavers => 4"), ("", "Wins 4 points")], ("Bo", 4, "single")),
        (
            [("Doubles => 2", "Beavers => 4"), ("Beavers => 8", "31:"), ("Wins 16 points", "")],
            ("Ada", 8, "gammon"),
        ),
        ([("11: 24/23 24/23 23/22 23/22", "Wins 2 points")], ("Bo", 1, "gammon")),
        ([("Resigned Game", " 1)" + " " * 60 + "Wins 1 point")], ("Bo", 1, "single")),
    ],
)
def test_the_cube_and_points_give_the_result(rows, expected):
    match = read(game(rows))
    assert (summary(match), match.notes) == ([expected], [])


@pytest.mark.parametrize(
    ("turns", "result"), [(BEARS_OFF, "single"), (RUNS, "gammon"), (["11: 24/23(2)"], "backgammon")]
)
def test_a_capped_last_game_is_replayed(turns, result):
    match = read(game(played(turns, "Wins 1 points", TAKEN), scores=(4, 2)), length=5)
    assert (summary(match), match.notes, match.winner) == ([("Ada", 2, result)], [], 0)


def test_a_hit_with_no_mark_puts_a_checker_on_the_bar():
    # Bo's 7 is Ada's 18, where her first move lands. He never comes in.
    hit = read(game(played(RUNS, "Wins 1 point", [("", "65: 13/7 13/8")])), length=1)
    assert summary(hit) == [("Ada", 1, "backgammon")]


@pytest.mark.parametrize(
    ("turns", "head"),
    [
        (["44: 23/19"], DATED),
        (["44: 24/2o"], DATED),
        (["44: Illegal play (1;0;1)"], DATED),
        (RUNS, DATED + '; [Variation "Nackgammon"]'),
        (RUNS, DATED + "; Set Pos=-b----E-C---eE"),
    ],
)
def test_a_spoiled_replay_falls_back_on_the_points_and_says_so(turns, head):
    match = read(game(played(turns, "Wins 1 point")), length=1, head=head)
    assert summary(match) == [("Ada", 1, "single")]
    assert "without being played out" in match.notes[0]


def test_an_undoubled_gammon_that_scored_one_is_a_single():
    match = read(game(played(RUNS, "Wins 1 point")))
    assert (summary(match), match.notes, match.for_money) == ([("Ada", 1, "single")], [], True)


def test_a_lone_galaxy_game_is_taken_for_money():
    head = DATED + '; [Site "BackgammonGalaxy"]'
    match = read(game(played(RUNS, "Wins 1 point")), length=8, head=head)
    assert (summary(match), match.for_money) == ([("Ada", 1, "single")], True)
    assert not read(game(SINGLE), length=8).for_money


@pytest.mark.parametrize(
    ("wins", "result", "note"),
    [
        ("Wins 3 points", "gammon", "without being played out"),
        ("Wins 4016 point", "single", "forfeit"),
    ],
)
def test_a_resigned_last_game_is_ambiguous(wins, result, note):
    match = read(game([*TAKEN, (wins, "")], scores=(4, 0)), length=7)
    assert summary(match) == [("Ada", 2, result)]
    assert note in match.notes[0]


def test_the_next_score_outranks_the_column():
    resigned = game([("65:       Wins 3 points", "")])
    assert summary(read(resigned, game(SINGLE, 2, (0, 3))))[0] == ("Bo", 1, "backgammon")
    assert "unclear about who won" in read(resigned).notes[0]


def test_points_that_disagree_with_the_score_or_the_moves_are_reported():
    assert "went up by 2" in read(game(SINGLE), game(SINGLE, 2, (0, 2))).notes[0]
    assert "moves show a gammon" in read(game(played(RUNS, "Wins 3 points"))).notes[0]


def test_a_truncated_file_keeps_its_earlier_games():
    match = read(game(SINGLE), game([*TAKEN, ("Wins 1", "")], 2, (0, 1)), length=5)
    assert (len(match.games), match.unfinished, match.winner) == (1, (2,), None)
    assert match.notes[0] == "Game 2 has no result, and was left out."


def test_players_may_change_sides():
    match = read(game(SINGLE), game(SINGLE, 2, (1, 0), ("Bo", "Ada")))
    assert ([each.winner for each in match.games], match.score) == ([1, 0], (1, 1))


@pytest.mark.parametrize(
    ("names", "tags", "players"),
    [
        (("Lee, Zoé,1760", "bo 42,1500"), "", ("Lee, Zoé", "bo 42")),
        (("", "Bo"), '; [Player 1 "Bo"]\n; [PLAYER 2 "Ada"]', ("Ada", "Bo")),
        (("Ada", ""), "", ("Ada", "Unnamed player")),
    ],
)
def test_names_come_from_the_score_line(names, tags, players):
    assert read(game(SINGLE, names=names), head=DATED + tags).players == players


def test_tight_unindented_tabbed_and_windows_files_are_read():
    text = "1 point match\r\nGame 1\r\nZoé: 0\tBo: 0\r\n1) 31: 8/5 6/5\r\n\t\t\t\tWins 1 points"
    (match,) = matchfiles.read(File("2025-10-24.mat", text.encode("cp1252")), Options())
    assert (match.players, match.winner) == (("Zoé", "Bo"), 1)


def test_joined_files_are_separate_matches():
    text = "".join(
        f'; [eventdate "2025.10.{day}"]\n; [EventTime "19.48"]\n1 point match\n{game(SINGLE)}'
        for day in (24, 25)
    )
    matches = matchfiles.read(File("two.txt", text.encode()), Options())
    assert [match.date.day for match in matches] == [24, 25]


@pytest.mark.parametrize("first", [SINGLE, [("31: 8/5 6/5", "")], [("Wins 1 point", "")]])
@pytest.mark.parametrize("second", [SINGLE, [("Wins 1 point", "")]])
@pytest.mark.parametrize("heading", ["Gme 2", "Game", "Game 2x", "; Game 2", ""])
def test_a_damaged_heading_is_refused_and_loses_no_game(first, second, heading):
    with pytest.raises(Refused, match=r"Line \d+: a game starts here"):
        read(game(first), game(second, 2).replace("Game 2", heading))


def test_a_game_with_neither_heading_nor_score_line_is_refused():
    with pytest.raises(Refused, match="a game starts here"):
        read(game([("31: 8/5 6/5", "")]), game(SINGLE, 2).split("\n", 2)[2])


def test_the_date_comes_from_a_tag_a_comment_the_name_or_the_importer():
    given_date = dt.date(2020, 1, 1)
    assert read(game(SINGLE), date=given_date).date == dt.date(2025, 10, 24)
    assert read(game(SINGLE), head="; played 3.4.2025").date == dt.date(2025, 4, 3)
    assert read(game(SINGLE), head="", name="a_2025-04-05.mat").date == dt.date(2025, 4, 5)
    assert read(game(SINGLE), head='; [EventDate "????.??.??"]', date=given_date).date == given_date
    for head in ("", '; [EventDate "2025.13.45"]'):
        with pytest.raises(Question) as asked:
            read(game(SINGLE), head=head)
        assert asked.value.field == "date"


@pytest.mark.parametrize(
    ("games", "reason"),
    [
        ([], "no finished game"),
        ([game([("31: 8/5 6/5", "")])], "no finished game"),
        ([game([("Doubles => 3", "Takes"), *SINGLE])], "Line 7: .* turned to 3"),
        ([game([("31:", "Takes"), *SINGLE])], "does not follow a double"),
        ([game(SINGLE * 2)], "play goes on"),
        ([game([("Wins 1 point", "Wins 1 point")])], "different result"),
        ([game(SINGLE, names=("Ada", "ada"))], "against themselves"),
        ([game(SINGLE, names=("", ""))], "Neither player"),
        ([game(SINGLE), game(SINGLE, 2, names=("Ada", "Cy"))], "not the players"),
        ([" Game 1\n  1) 31: 8/5 6/5"], "players are missing"),
    ],
)
def test_a_damaged_file_is_refused_with_the_reason(games, reason):
    with pytest.raises(Refused, match=reason):
        read(*games)


@pytest.mark.parametrize("text", ["", "date,winner,loser", "Fancy a\n5 point match\ntonight?"])
def test_other_files_are_not_matches(text):
    assert matchfiles.read(File("match.mat", text.encode()), Options()) is None


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    damaged(
        f"{DATED}5 point match\n{game(played(RUNS, 'Wins 4 points', TAKEN))}"
        + game([("Doubles => 2", "Drops"), ("Wins 1 point", "")], 2, (4, 0))
    )
)
def test_a_damaged_match_is_read_or_refused(text):
    try:
        matches = matchfiles.read(File("match.mat", text.encode()), Options()) or ()
    except Refused:
        return
    assert all(each.cube in CUBES for match in matches for each in match.games)
