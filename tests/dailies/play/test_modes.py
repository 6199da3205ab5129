import datetime as dt

import pytest
from django_scopes import scope

from dailies.models import DailyResult
from dailies.play import for_you
from dailies.play.catch_up import Month
from dailies.play.models import Attempt, GroupBoard
from dailies.play.stats import PuzzleStats
from dailies.puzzles.house import PLAYABLE
from dailies.rulebook import Rulebook
from dailies.services.rules import change_rules, set_line_up
from groups.access.actors import OPERATOR
from scoring.days import DAY
from tests.dailies.factories import import_csv, utc
from tests.dailies.play.playing import CRANE, MISSES, Tab, played, set_daily
from tests.factories import GroupFactory
from tests.helpers import board, command, import_text, text_of

MARCH_9 = dt.date(2026, 3, 9)


def test_a_catch_up_has_the_days_board_and_says_where_they_would_have_come(group, member):
    set_daily(group, "five-letters", CRANE, date=MARCH_9)
    import_csv(group, "2026-03-09,Ann,five-letters,2", "2026-03-09,Bo,five-letters,1")
    tab = played(member, "moist", "crane", date=MARCH_9)
    assert "you would have come joint 2nd of 3, for 9.25 points" in tab.state["finish"]
    assert [row["player"] for row in board(group, "day", MARCH_9)] == ["Bo", "Ann"]


def test_the_calendar(group, member):
    import_csv(group, "2026-03-02,Mo,five-letters,2")
    tab = Tab(member)
    tab.start(date=dt.date(2026, 3, 3))
    tab.send("give-up")
    tab.start(date=dt.date(2026, 3, 4))
    rulebook = Rulebook(group)
    month = Month(rulebook, member.player, rulebook.puzzle("five-letters"), group.today())
    states = [day.state for week in month.weeks for day in week if day]
    assert states[:5] == ["not played", "finished", "finished", "in progress", "not played"]
    assert (states[9:11], month.later) == (["not played", ""], None)


def test_tomorrow_and_a_puzzle_outside_the_line_up_cannot_be_started(group, member, clock):
    tab, tomorrow = Tab(member), group.today() + DAY
    assert "opens at midnight" in tab.start(date=tomorrow).json()["refusal"]
    set_line_up(group, ["five-letters"], since=group.today(), by=OPERATOR)
    assert "not in the line-up" in tab.start("pipes").json()["refusal"]
    assert not GroupBoard.objects.exists()

    change_rules(group, grace_hours=2, by=OPERATOR)
    clock.move_to(utc("2026-03-10T22:00"), tick=False)
    assert tab.start(date=tomorrow).json()["state"]["title"] == "Daily, 11 March 2026"


def practise(tab, clock, seconds):
    tab.start_at("practise", "pipes", "easy")
    clock.shift(seconds)
    tab.hint_to_the_end()
    return tab.state["finish"]


def test_practice_can_be_paused_and_reaches_no_board(group, member, clock):
    tab = Tab(member)
    tab.start_at("practise", "pipes", "easy")
    clock.shift(20)
    tab.send("pause")
    clock.shift(3600)
    assert tab.send("hint").json()["refusal"] == "The puzzle is paused."
    tab.send("resume")
    practise(tab, clock, 5)
    assert list(DailyResult.objects.values_list("mode", "figure")) == [("practice", 25)]
    assert board(group, "day") == []


def test_practice_keeps_bests(group, member, clock):
    change_rules(group, hint_costs={"pipes": 0}, by=OPERATOR)
    tab = Tab(member)
    assert "your first at easy" in practise(tab, clock, 70)
    assert "A new best at easy. The old one was 1:10." in practise(tab, clock, 65)
    assert "Your best at easy is 1:05." in practise(tab, clock, 90)
    assert (
        "Your best at easy is 1:05." in tab.client.get(group.url("practise", "pipes", "easy")).text
    )
    assert GroupBoard.objects.count() == 3


def test_just_for_fun_has_no_limit_and_its_result_survives_a_csv(group, member):
    tab = Tab(member)
    tab.start_at("play_for_fun", "five-letters", "easy")
    GroupBoard.objects.update(solution="crane")
    tab.play(*MISSES, "plumb", "crane")
    assert DailyResult.objects.get().figure == 8

    exported = command("export_results", group.slug, "dailies")
    other = GroupFactory()
    with scope(group=other):
        import_text(other, exported)
        assert DailyResult.objects.get().figure == 8


def picks(member):
    found = for_you.picks(Rulebook(member.group), member.player)
    return [(pick.puzzle.slug, pick.difficulty, pick.reason) for pick in found]


def test_for_you_picks_the_worst_placed_and_the_least_played(group, member):
    set_line_up(group, ["five-letters", "equation", "lattice", "pipes"], since=MARCH_9, by=OPERATOR)
    results = {"five-letters": (2, 3), "equation": (5, 3), "lattice": ("failed", 12)}
    import_csv(
        group,
        *(
            f"2026-03-0{day},{name},{slug},{figure}"
            for day in (7, 8, 9)
            for slug, figures in results.items()
            for name, figure in zip(("Mo", "Ann"), figures, strict=True)
        ),
    )
    assert picks(member) == [
        (
            *("lattice", "easy"),
            "You left the daily unsolved 3 times in the 30 days before today. "
            "It is easy, as you solved 0 of your last 3 without a hint.",
        ),
        (
            *("equation", "hard"),
            "You place worst here: about 2nd, over 3 dailies in the 30 days before today. "
            "It is hard, as you solved 3 of your last 3 without a hint.",
        ),
        ("pipes", "easy", "You did not play it in the 30 days before today. So it starts easy."),
    ]


def test_for_you_has_three_boards_a_day_which_hold_as_they_are_played(group, member, clock):
    tab, before = Tab(member), picks(member)
    slugs = [slug for slug, _, _ in before]
    for slug in slugs * 2:
        tab.start_at("play_for_you", slug)
        tab.send("give-up")
    assert (picks(member), Attempt.objects.count()) == (before, 3)
    other = next(slug for slug in PLAYABLE if slug not in slugs)
    assert "not one of your three" in tab.start_at("play_for_you", other).json()["refusal"]
    clock.shift(DAY)
    assert not {*slugs} & {slug for slug, _, _ in picks(member)}


@pytest.mark.parametrize(
    ("results", "streak", "best"),
    [
        ({7: 3, 8: 4, 9: 2}, 3, 3),
        ({5: 3, 6: 3, 7: 3, 9: 2, 10: 4}, 2, 3),
        ({7: 3, 8: 4}, 0, 2),
        ({8: 3, 9: 4, 10: "failed"}, 0, 2),
        ({}, 0, 0),
    ],
)
def test_streaks(group, member, results, streak, best):
    rows = [f"2026-03-{day:02},Mo,five-letters,{figure}" for day, figure in results.items()]
    import_csv(group, "2026-03-01,Ann,pipes,60", *rows)
    rulebook = Rulebook(group)
    stats = PuzzleStats(rulebook, member.player, rulebook.puzzle("five-letters"))
    assert (stats.streak, stats.best_streak) == (streak, best)


def test_a_players_page_for_a_puzzle(group, member, as_member):
    import_csv(
        group,
        *("2026-03-08,Mo,pipes,1:40", "2026-03-09,Mo,pipes,50,1", "2026-03-09,Ann,pipes,45"),
        "2026-03-07,Mo,pipes,30,0,,catch-up",
    )
    page = text_of(as_member.get(group.url("player_puzzle", member.player.public_id, "pipes")))
    assert "Played 2 2 solved Streak 2 best 2 Best 1:20" in page
    assert "The group's record: 0:45 First set by Ann, on 9 March 2026" in page
    assert "Catch-up 1 1 0:30" in page


def test_the_days_set_shows_how_each_puzzle_stands(group, admin, tab):
    url = group.url("puzzle_poll")
    played(admin, "crane")
    tab.play("moist", "crane")
    stamp = tab.client.get(url).text.partition('"Board-Stamp": "')[2].partition('"')[0]
    assert tab.client.get(url, headers={"Board-Stamp": stamp}).status_code == 204
    tab.start("equation")
    page = tab.client.get(url, headers={"Board-Stamp": stamp})
    assert "Five Letters 2 guesses 2nd Equation In progress Colour Code Not started" in text_of(
        page
    )
    assert "Finished by Ada" in page.text
