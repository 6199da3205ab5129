import datetime as dt
import re

import pytest

from backgammon.models import Standing
from backgammon.views import browsing
from groups.models import Player
from tests.backgammon.factories import game, match
from tests.helpers import board, column, import_text, text_of


@pytest.fixture
def club(group, member):
    """Ann and Cy are level, as are Bo and Mo. Di has met only the computer. Ed and Flo lapsed."""
    today, long_ago = group.today(), group.today() - dt.timedelta(91)
    rows = [f"{today},Cy,Mo,", f"{today},Ann,Bo,", f"{long_ago},Ed,Flo,gammon"]
    rows += [f"{today},Di,Computer (Expert),gammon"]
    import_text(group, "\n".join(["date,winner,loser,result", *rows]))


def listed(client, group, query=""):
    rows = client.get(f"{group.url('backgammon')}?{query}").text.partition("<tbody>")[2]
    words = [re.sub("<[^>]*>", " ", row).split() for row in rows.split("</tr>")[:-1]]
    return ", ".join(" ".join(row[:2]) for row in words)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "1 Ed, 2 Ann, 2 Cy, 4 Bo, 4 Mo, 6 Flo, – Di"),
        ("by=nonsense&tier=Wizard&page=x", "1 Ed, 2 Ann, 2 Cy, 4 Bo, 4 Mo, 6 Flo, – Di"),
        ("by=points", "1 Di, 2 Ed, 3 Ann, 3 Cy, 5 Bo, 5 Mo, 7 Flo"),
        ("q=D", "1 Ed, – Di"),
        ("q=mo", "4 Mo"),
        ("q=%25", ""),
        ("tier=Advanced", "1 Ed, 2 Ann, 2 Cy"),
        ("active=1", "2 Ann, 2 Cy, 4 Bo, 4 Mo, – Di"),
    ],
)
def test_a_filter_leaves_positions_as_they_are(club, group, as_member, query, expected):
    assert listed(as_member, group, query) == expected


def test_a_position_is_shared_across_pages_and_mine_is_found(club, group, as_member, monkeypatch):
    monkeypatch.setattr(browsing, "BOARD_PAGE", 2)
    assert listed(as_member, group, "page=2") == "2 Cy, 4 Bo"
    assert listed(as_member, group, "page=mine") == "4 Mo, 6 Flo"
    assert listed(as_member, group, "by=points&page=mine") == "5 Bo, 5 Mo"


def test_a_player_with_no_position_is_found_too(group, as_member, monkeypatch):
    monkeypatch.setattr(browsing, "BOARD_PAGE", 1)
    game(group)
    for name in ("Di", "Mo", "Zed"):
        game(group, name, "Computer (Easy)")
    assert listed(as_member, group, "page=mine") == "– Mo"


def test_the_tier_filter_goes_by_the_rating_as_shown(club, group, as_member):
    for name, rating in (("Ann", 1699.5), ("Cy", 1699.49)):
        Standing.objects.filter(player__name=name).update(rating=rating)
    assert listed(as_member, group, "tier=Expert") == "1 Ann"
    assert listed(as_member, group, "tier=Advanced") == "2 Cy, 3 Ed"


def test_a_retired_player_leaves_the_board_and_the_picker(club, group, as_member):
    Player.objects.filter(name="Cy").update(is_retired=True)
    positions = column(board(group, "backgammon"), "position")
    assert positions == {"Ed": 1, "Ann": 2, "Bo": 3, "Mo": 3, "Flo": 5, "Di": None}
    picker = text_of(as_member.get(group.url("record_backgammon_game")))
    assert "Opponent Ann Bo Di Ed Flo Someone else" in picker


def test_the_match_rating_appears_with_the_first_rated_match(club, group, as_member):
    assert "match rating" not in text_of(as_member.get(group.url("backgammon")))
    match(group, score=(2, 5))
    assert listed(as_member, group, "by=matches") == "1 Bo, 2 Ann"


def test_a_row_shows_the_tier_movement_and_rates(group, as_member):
    game(group, "Mo", "Bo", date=group.today() - dt.timedelta(1))
    game(group, "Mo", "Bo", "gammon")
    game(group, "Computer (Easy)", "Mo")
    page = text_of(as_member.get(group.url("backgammon")))
    assert "1 Mo Advanced 1538 ? +21.8 2 3 67% 50%" in page
