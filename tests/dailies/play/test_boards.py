import json

import pytest
from django.core.management import CommandError
from django.utils import timezone

from dailies.play import boards
from dailies.play.models import GroupBoard, StockBoard
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Board as Dealt
from dailies.puzzles.puzzle import DealtPuzzle, Difficulty, least_seen
from scoring.days import DAY
from tests.dailies.play.playing import Tab
from tests.helpers import command


def test_a_group_shares_one_board_which_is_stored_at_first_opening(group, member, admin):
    assert not GroupBoard.objects.exists()
    tabs = Tab(member), Tab(admin)
    for tab in tabs:
        tab.start("pipes")
    assert tabs[0].state["position"] == tabs[1].state["position"]
    assert GroupBoard.objects.get().clues == tabs[0].state["position"]["clues"]


def test_the_job_fills_the_stock_and_a_board_drawn_leaves_it(group, settings, monkeypatch):
    monkeypatch.setattr(boards, "STOCKING_SECONDS", 600)
    settings.PUZZLE_STOCK = 1
    boards.top_up_stock(timezone.now())
    made = sum(not isinstance(puzzle, DealtPuzzle) for puzzle in PLAYABLE.values())
    assert StockBoard.objects.count() == 3 * made
    stocked = StockBoard.objects.get(slug="pipes", difficulty="medium")

    assert boards.daily_board(group, PLAYABLE["pipes"], group.today()).clues == stocked.clues
    assert StockBoard.objects.count() == 3 * made - 1
    boards.top_up_stock(timezone.now())
    assert StockBoard.objects.count() == 3 * made


def test_no_daily_repeats_until_the_list_is_used_up_however_much_is_practised(group, monkeypatch):
    puzzle, words = PLAYABLE["five-letters"], ["crane", "moist", "build", "jumpy", "fight"]

    def deal(rng, difficulty, seen):
        word = least_seen(rng, words, seen)
        return Dealt({}, word, word)

    monkeypatch.setattr(puzzle, "deal", deal)
    answers = []
    for days in range(10):
        answers.append(boards.daily_board(group, puzzle, group.today() + DAY * days).solution)
        for _ in range(3):
            boards.new_board(group, puzzle, Difficulty.MEDIUM).save()
    assert sorted(answers[:5]) == sorted(answers[5:]) == sorted(words)


@pytest.mark.parametrize("slug", PLAYABLE)
def test_make_boards(slug):
    def made(seed):
        return command("make_boards", slug, "--difficulty", "easy", "--count", 2, "--seed", seed)

    first, second = map(json.loads, made(1).splitlines())
    assert list(first) == ["puzzle", "difficulty", "board", "solution"]
    assert (first["puzzle"], first["difficulty"]) == (slug, "easy")
    assert first != second
    assert made(1) == made(1) != made(2)


@pytest.mark.parametrize("args", [["wordle"], ["pipes", "--count", "-1"]])
def test_make_boards_refuses_plainly(args):
    with pytest.raises(CommandError, match=r"invalid choice|1 or more"):
        command("make_boards", *args)
