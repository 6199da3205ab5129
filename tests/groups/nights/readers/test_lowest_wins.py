import pytest

from groups.nights.models import Game, Play
from tests.groups.nights.readers.reading import read
from tests.helpers import import_text


def plays_csv(*plays):
    """Each play is its scores, with a star on the winner's."""
    rows = [
        f"2024-03-{day:02},Hearts,{name},{score.strip('*')},{'yes' if '*' in score else 'no'}"
        for day, scores in enumerate(plays, 1)
        for name, score in zip(("Ann", "Bo", "Cy"), scores.split(), strict=False)
    ]
    return "\n".join(["date,game,player,score,winner", *rows])


@pytest.mark.parametrize(
    ("plays", "scoring"),
    [
        (["12* 30 55"], "lowest"),
        (["12* 30", "9 4*"], "lowest"),
        (["12* 30"], None),
        (["30* 12 55"], None),
        (["12* 30 55", "60* 30 55"], None),
        (["30* 30 30"], None),
    ],
)
def test_the_winners_scores_show_that_the_lowest_wins(plays, scoring):
    assert read(plays_csv(*plays)).plays[0].game.scoring == scoring


def test_the_losers_and_plays_with_no_winner_follow_the_lowest_score(group):
    report = import_text(group, plays_csv("12* 30 55", "40 20 30"))
    assert report.first_results == [
        "Hearts on 1 March 2024 (lowest wins): 1st Ann (12), 2nd Bo (30), 3rd Cy (55)",
        "Hearts on 2 March 2024 (lowest wins): 1st Bo (20), 2nd Cy (30), 3rd Ann (40)",
    ]
    assert Game.objects.get().scoring == "lowest"


def test_a_game_played_here_keeps_its_own_scoring_and_the_report_says_so(group):
    import_text(group, plays_csv("60* 30 55"))
    report = import_text(group, plays_csv("12* 30 55"))
    assert {play.scoring for play in Play.objects.all()} == {"highest"}
    assert report.notes[0].startswith("The winners have the lowest scores in Hearts, so")


def test_a_game_that_a_collection_added_still_goes_by_the_winners(group):
    import_text(group, "objectid,objectname,avgweight\n6887,Hearts,1.7")
    import_text(group, plays_csv("12* 30 55"))
    assert Play.objects.get().scoring == "lowest"


@pytest.mark.parametrize(
    ("header", "cell", "scoring"),
    [
        ("Low wins?", "yes", "lowest"),
        ("Low wins?", "no", "highest"),
        ("High wins", "no", "lowest"),
        ("Notes", "lowest wins", "lowest"),
        ("Notes", "Close. Low score wins!", "lowest"),
        ("Notes", "Bo thought lowest wins", None),
    ],
)
def test_a_column_or_a_note_can_say_that_the_lowest_wins(header, cell, scoring):
    found = read(f"Date,Game,Ann,Bo,{header}\n2024-03-19,Hearts,12,30,{cell}")
    assert found.plays[0].scoring == scoring


def test_a_play_imported_before_its_note_was_understood_is_not_doubled(group):
    text = "Date,Game,Ann,Bo,Notes\n2024-03-19,Hearts,12,30,"
    import_text(group, text)
    assert import_text(group, f"{text}lowest wins").already == 1
