"""One import, and one undo, across the activities."""

from backgammon.models import Game, Match
from dailies.models import DailyResult, LineUpPeriod
from groups.models import Player
from groups.nights.models import Seat
from tests.backgammon.test_importer import GAMES, match_file
from tests.groups.imports.import_page import plays_csv
from tests.helpers import board, column

BACKGAMMON = "date,winner,loser\n2026-06-10,Annie,Bo\n2026-06-10,Annie,Zed\n"


def wordle(date, *names):
    return "\n".join(["date,player,puzzle,result", *(f"{date},{name},Wordle,3" for name in names)])


def test_a_choice_holds_in_every_activity_and_a_guest_can_be_brought_in_later(import_page, group):
    files = plays_csv("Annie Zed"), BACKGAMMON, wordle("2026-06-10", "Annie", "Zed")
    import_page.upload(*files)
    preview = import_page.choose(Annie="Ada", Zed="guest")
    assert "This will add 1 play, 1 game and 1 result" in preview
    assert "Row 3, Zed: a guest's game is not kept" in preview
    assert "To add 1 game Already here 0 Skipped 1" in preview
    import_page.confirm()
    assert [seat.name for seat in Seat.objects.order_by("place")] == ["Ada", "Guest (Zed)"]
    assert column(board(group, "backgammon"), "points") == {"Ada": 1, "Bo": -1}
    assert DailyResult.objects.get().player.name == "Ada"

    import_page.upload(*files)
    assert "This will add 1 game and 1 result" in import_page.choose(Zed="keep")


def test_a_match_with_a_guest_is_left_out(import_page):
    import_page.upload(match_file(GAMES))
    assert "To add 0 games Already here 0 Skipped 3" in import_page.choose(Bo="guest")
    import_page.confirm()
    assert (Match.objects.count(), Player.objects.count()) == (0, 1)


def test_undoing_a_longer_copy_of_a_match_puts_its_score_back(import_page, group):
    import_page.bring(match_file(GAMES[:2]))
    first = import_page.url
    import_page.upload(match_file(GAMES))
    assert "here already as Ada v Bo" in import_page.choose(Bo="Cy")
    import_page.choose(Bo="keep")
    import_page.confirm()
    assert Match.objects.get().score.points == (0, 3)
    import_page.undo()
    assert (Match.objects.get().score.points, Game.objects.count()) == ((0, 2), 2)

    assert "1 game added" in import_page.bring(match_file(GAMES))
    import_page.url = first
    import_page.undo()
    assert board(group, "backgammon") == []
    assert "3 games added" in import_page.bring(match_file(GAMES))


def test_a_puzzle_played_since_stays_in_the_line_up(import_page):
    import_page.bring(wordle("2026-06-10", "Ann"))
    first = import_page.url
    import_page.bring(wordle("2026-06-11", "Bo"))
    import_page.url = first
    import_page.undo()
    assert LineUpPeriod.objects.filter(puzzle__slug="wordle").exists()
    assert DailyResult.objects.get().player.name == "Bo"
