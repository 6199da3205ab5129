import datetime as dt
import io

import pytest
from PIL import Image

from groups.access.actors import OPERATOR
from groups.activities import every_activity
from groups.models import Group, Player
from groups.writes.results import delete_result
from scoring.seasons import Schedule
from seasons import race, sharing
from seasons.models import RaceMark
from seasons.services import change_schedule
from seasons.tables import Season
from tests.groups.nights.factories import play
from tests.helpers import board, text_of
from tests.seasons.helpers import D, a_minute_of_serving, archive, move, played


@pytest.fixture
def read(group, client):
    """A page's words, as the public sees them."""
    Group.objects.update(is_public=True)
    return lambda *route: text_of(client.get(group.url(*route)))


@pytest.fixture
def revised(group, clock):
    """Ann won the winter until one of her plays was deleted."""
    move(clock, "2026-02-01 20:00")
    first, _ = played(group, "2026-02-01", "Ann Cy Di Ed", "Bo Flo Gus")
    move(clock, "2026-05-20 19:00")
    a_minute_of_serving()
    move(clock, "2026-06-02 12:00")
    delete_result(first, by=OPERATOR)
    board(group, "league")


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ("2026-05-20 19:00", "42 days left"),
        ("2026-06-30 22:59", "Last day"),
        ("2026-06-30 23:30", "Closes at 05:00"),
    ],
)
def test_the_league_counts_down(group, read, clock, now, words):
    played(group, "2026-05-20", "Ann Bo")
    move(clock, now)

    assert f"1 April to 30 June 2026 Apr–Jun 2026 {words}" in read("league")


def test_an_open_season_shows_the_race_and_provisional_champions(group, read):
    played(group, "2026-05-01", "Ann Bo", "Bo Ann", "Ann Bo")
    assert "No game has a champion" in read("league")

    played(group, "2026-05-02", "Ann Bo")
    assert "Azul 3 wins in 4 plays Ann" in read("league")
    assert "The points race" in read("league")


def test_a_long_race_keeps_few_marks_and_each_is_a_true_total(group):
    change_schedule(group, Schedule.MANUAL, by=OPERATOR)
    board(group, "league")
    first = D("2026-01-01")
    for night in range(36):
        play(group, "Ann Bo", date=first + dt.timedelta(night))
    board(group, "league")
    ann = Player.objects.get(name="Ann")

    [line] = race.lines(Season.holding(group, first).span, [ann], ann)

    nights = [*range(0, 36, 2), 35]
    assert line.points == [(first, 0), *((first + dt.timedelta(n), 2 * n + 2) for n in nights)]
    assert RaceMark.objects.count() == 2 * len(nights)


def test_the_race_shows_the_leaders_and_the_reader(group):
    played(group, "2026-05-01", "A B C D E F G H")
    season = Season.holding(group, group.today())
    table = [line.player for _, line in season.table]

    lines = race.lines(season.span, table, table[-1])

    assert [line.name for line in lines] == [*"ABCDEFH"]
    assert [line.name for line in lines if line.highlight] == ["H"]


def test_a_total_opens_to_the_plays_that_paid_it(group, read, client):
    played(group, "2026-03-31", "Ann Bo")
    played(group, "2026-04-01", "Ann Bo Cy")
    played(group, "2026-04-02", "Bo Ann=Cy Di", game="Hive")
    ann = Player.objects.get(name="Ann").public_id

    words = read("season_points", "2026-04-01", ann)

    assert group.url("season_points", "2026-04-01", ann) in client.get(group.url("league")).text
    assert "Points 5 Plays 2" in words
    assert "2 from Hive 2 Apr 2026 · 2nd equal · 1 × (1 + 1) 3 from Azul 1 Apr 2026" in words
    assert "Azul 1 3 Hive 1 2" in words


def test_an_archive_gives_a_line_to_cite_its_revision_by(read, revised):
    assert (
        "The Club, Jan–Mar 2026 (1 January to 31 March 2026). Won by Bo with 3 points. "
        "Revision 2, 2 June 2026. http://testserver/g/club/seasons/2026-01-01/revisions/2/"
    ) in read("season", "2026-01-01")


def test_an_earlier_revision_stays_readable(group, read, revised, client):
    old = read("revision", "2026-01-01", 1)

    assert "as it stood on 20 May 2026" in old
    assert "Winner Ann 4 points, 1 win" in old
    assert "as it stood" not in read("revision", "2026-01-01", 2)
    assert "Revision 1 20 May 2026, 20:00 · Won by Ann" in read("revisions", "2026-01-01")
    for number in (0, 3, 10**30):
        assert client.get(group.url("revision", "2026-01-01", number)).status_code == 404


def test_a_revisions_link_preview_is_its_own_card(group, read, revised, client):
    card = group.url("revision_card", "2026-01-01", 1)

    assert f'"http://testserver{card}"' in client.get(group.url("revision", "2026-01-01", 1)).text
    assert Image.open(io.BytesIO(client.get(card).content)).size == (1200, 630)
    shown = sharing.card(Season.holding(group, D("2026-01-01"), 1))
    assert (shown.subtitle, shown.rows[0].name) == ("Won by Ann with 4 points", "Ann")


def test_previous_and_next_pass_over_seasons_nobody_played_in(group, read):
    played(group, "2024-08-01", "Ann Bo")
    played(group, "2025-08-01", "Ann Bo")

    assert "← Jul–Sep 2024 Apr–Jun 2026 →" in read("season", "2025-08-01")
    assert "No play counted in this season" in read("season", "2025-01-01")


@pytest.mark.parametrize(
    ("date", "status"), [("0001-01-01", 200), ("2026-07-01", 404), ("8999-12-31", 404)]
)
def test_a_season_yet_to_come_has_no_page(group, as_member, date, status):
    assert as_member.get(group.url("season", date)).status_code == status


def test_the_hall_of_fame_and_the_all_time_table_follow_the_latest_revisions(group, read):
    assert "No season has ended yet" in read("hall_of_fame")
    played(group, "2025-08-01", "Ann=Bo")
    played(group, "2026-02-01", "Bo Ann")
    played(group, "2026-02-02", *["Ann Bo"] * 3)
    played(group, "2026-05-01", *["Bo Cy"] * 4)

    assert (
        "Jan–Mar 2026 Final table Winner Ann 7 points, 3 wins Azul 3 wins in 4 plays Ann "
        "Jul–Sep 2025 Final table No winner Nobody won a play."
    ) in read("hall_of_fame")
    assert "1 Bo 14 9 5 0 0 2 Ann 8 5 3 1 1 3 Cy 4 4 0 0 0" in read("all_time_league")


def test_the_demo_has_several_ended_seasons_and_their_badges(group):
    every_activity()["nights"].add_demo(group)

    slugs = {slug for row in board(group, "badges") for slug in row["badges"]}

    assert len([winners for *_, winners in archive() if winners]) >= 4
    assert {"seasons-1", "champion-5", "streak-3", "upsets-1", "spoon-5"} <= slugs
