import pytest
from django.core.exceptions import PermissionDenied

from groups.access.actors import OPERATOR, Actor
from groups.errors import Refused
from groups.replay.recalculation import catch_up_all
from scoring.seasons import Schedule
from seasons.services import change_schedule, end_season, name_season
from seasons.tables import Season
from tests.helpers import board, column, text_of
from tests.seasons.helpers import D, a_minute_of_serving, archive, move, played

FIRST = "0001-01-01"


@pytest.fixture
def by_hand(group):
    change_schedule(group, Schedule.MANUAL, by=OPERATOR)
    played(group, "2019-03-01", "Ann Bo", "Ann Bo")
    played(group, "2026-05-20", "Bo Ann")


def name_on(group, date):
    return Season.holding(group, D(date)).name


def test_a_new_schedule_leaves_ended_seasons_alone(group):
    played(group, "2026-02-01", "Ann Bo")
    change_schedule(group, Schedule.YEARLY, by=OPERATOR)
    catch_up_all(group)

    assert archive() == [("2026-01-01", "2026-03-31", 1, ["Ann"])]
    assert [name_on(group, date) for date in ("2026-03-31", "2026-04-01", "2027-05-01")] == [
        *("Jan–Mar 2026", "Apr–Dec 2026", "2027")
    ]


def test_a_schedule_that_ends_a_season_at_once_asks_first(group, as_admin):
    played(group, "2026-04-10", "Ann Bo")
    url, data = group.url("season_schedule"), {"schedule": "monthly", "was": "quarterly"}

    assert "This ends April 2026 at once" in text_of(as_admin.post(url, data))
    assert name_on(group, "2026-04-10") == "Apr–Jun 2026"

    as_admin.post(url, {**data, "confirmed": ""})
    catch_up_all(group)
    assert archive() == [("2026-04-01", "2026-04-30", 1, ["Ann"])]
    assert "Ada changed the seasons to monthly" in text_of(as_admin.get(group.url("log")))


def test_a_schedule_changed_meanwhile_is_a_conflict(group, as_admin):
    change_schedule(group, Schedule.YEARLY, by=OPERATOR)
    data = {"schedule": "monthly", "was": "quarterly"}

    response = as_admin.post(group.url("season_schedule"), data)

    assert response.status_code == 409
    assert response.context["form"]["was"].value() == "yearly"


def test_the_season_in_progress_keeps_its_name_under_a_new_schedule(group):
    name_season(group, group.today(), "Spring cup", by=OPERATOR)
    change_schedule(group, Schedule.MANUAL, by=OPERATOR)

    assert name_on(group, "2026-05-20") == "Spring cup"


def test_a_season_can_be_named_and_given_back_its_usual_name(group, as_admin):
    url = group.url("name_season", "2026-05-01")

    page = as_admin.post(url, {"name": " <b>Cup ", "was": "Apr–Jun 2026"}, follow=True)
    assert "<h1>&lt;b&gt;Cup</h1>" in page.text
    assert as_admin.post(url, {"name": "Shield", "was": "Apr–Jun 2026"}).status_code == 409
    assert "at most 80" in text_of(as_admin.post(url, {"name": "x" * 81, "was": "<b>Cup"}))

    as_admin.post(url, {"name": "", "was": "<b>Cup"})
    assert name_on(group, "2026-05-20") == "Apr–Jun 2026"
    assert "renamed the season <b>Cup to Apr–Jun 2026" in text_of(as_admin.get(group.url("log")))


def test_a_season_ended_by_hand_waits_for_an_admin(group, by_hand, clock):
    move(clock, "2030-01-01")
    a_minute_of_serving()

    assert archive() == []
    assert column(board(group, "league"), "points") == {"Ann": 5, "Bo": 4}


def test_ending_yesterday_leaves_todays_plays_to_the_next_season(group, by_hand, as_admin):
    url = group.url("end_season", "2026-05-19")
    assert (
        "Today, 20 May 2026 Ann wins it, with 5 points. "
        "Yesterday, 19 May 2026 Ann wins it, with 4 points. "
        "1 later play will be in the next season."
    ) in text_of(as_admin.get(url))
    assert archive() == []

    page = as_admin.post(url, {"last_day": "2026-05-19"}, follow=True)

    assert "Winner Ann 4 points, 2 wins" in text_of(page)
    assert archive() == [(FIRST, "2026-05-19", 1, ["Ann"])]
    assert column(board(group, "league"), "points") == {"Bo": 2, "Ann": 1}
    assert name_on(group, "2026-05-20") == "Season 2"


def test_a_season_ends_only_as_the_page_said_it_would(group, by_hand, as_admin):
    url = group.url("end_season", "2026-05-19")
    shown = as_admin.get(url).context["form"].outcomes[D("2026-05-20")]
    played(group, "2026-05-20", "Bo Cy Di")

    page = as_admin.post(url, {"last_day": "2026-05-20", "shown-2026-05-20": shown})

    assert "has changed since you opened this page. Bo wins it, with 7 points." in text_of(page)
    assert archive() == []
    assert 'name="shown-2026-05-20" value="Bo wins it, with 7 points."' in page.text


def test_a_second_tap_ends_no_second_season(group, by_hand, as_admin):
    url = group.url("end_season", "2026-05-19")
    as_admin.post(url, {"last_day": "2026-05-20"})

    assert "already ended" in text_of(as_admin.post(url, {"last_day": "2026-05-20"}))
    assert "only begins on 21 May" in text_of(as_admin.get(group.url("end_season", "2026-05-21")))
    assert archive() == [(FIRST, "2026-05-20", 1, ["Ann"])]


def test_a_play_later_on_the_last_day_revises_the_season(group, by_hand):
    end_season(group, D(FIRST), group.today(), by=OPERATOR)
    catch_up_all(group)
    played(group, "2026-05-20", "Bo Ann")

    assert archive()[-1] == (FIRST, "2026-05-20", 2, ["Ann", "Bo"])
    assert "seasons-1" in column(board(group, "badges"), "badges")["Bo"]


@pytest.mark.parametrize("last_day", ["2026-05-18", "2026-05-21"])
def test_the_last_day_is_today_or_yesterday(group, by_hand, as_admin, last_day):
    with pytest.raises(Refused, match="today or yesterday"):
        end_season(group, D(FIRST), D(last_day), by=OPERATOR)
    page = as_admin.post(group.url("end_season", "2026-05-19"), {"last_day": last_day})
    assert "must be today or yesterday" in text_of(page)


def test_a_calendar_season_cannot_be_ended_by_hand(group):
    with pytest.raises(Refused, match="ends by itself"):
        end_season(group, D("2026-04-01"), group.today(), by=OPERATOR)


def test_a_member_may_not_run_the_seasons(group, by_hand, member):
    by = Actor.of(member)
    with pytest.raises(PermissionDenied):
        end_season(group, D(FIRST), group.today(), by=by)
    with pytest.raises(PermissionDenied):
        change_schedule(group, Schedule.YEARLY, by=by)
    with pytest.raises(PermissionDenied):
        name_season(group, group.today(), "Mine", by=by)
