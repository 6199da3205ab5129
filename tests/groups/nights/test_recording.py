import datetime as dt
from decimal import Decimal

import pytest

from groups.access.actors import OPERATOR
from groups.models import Change, Player, Progress
from groups.nights.models import Game, Play
from groups.nights.queries import tonight
from groups.nights.services.games import save_game
from tests.groups.nights.factories import form_data, play
from tests.helpers import board, column, text_of


@pytest.fixture
def record(group, as_member):
    def post(*seats, **fields):
        data = form_data(*seats, **{"date": group.today(), **fields})
        return as_member.post(group.url("record_play"), data, follow=True)

    return post


def seats(**columns):
    rows = zip("ABCDE", *columns.values(), strict=False)
    return [dict(zip(["name", *columns], row, strict=True)) for row in rows]


def saved_places():
    return [seat.place for seat in Play.objects.get().seat_list()]


@pytest.mark.parametrize(
    ("fields", "rows", "places"),
    [
        ({"scoring": "highest"}, seats(score=["20+16", "-3", "35,5"]), [1, 3, 2]),
        ({"scoring": "lowest"}, seats(score=["2.5", "−3", "2.5"]), [2, 1, 2]),
        ({"tie_break": "on"}, seats(score=[5, 5, 1], place=[2, 1, 3]), [2, 1, 3]),
        ({"scoring": "places"}, seats(place=[1, 1, 2]), [1, 1, 3]),
        ({"scoring": "winner-only"}, seats(won=["", "on", ""]), [2, 1, 2]),
        ({"scoring": "co-op-won"}, seats(score=["", ""]), [1, 1]),
        ({"scoring": "co-op-lost"}, seats(score=["", ""]), [1, 1]),
        ({"teams": "on"}, seats(score=[9, "", 5], team=["x", "x", ""]), [1, 1, 2]),
        ({"unrated": "on"}, seats(score=["", ""]), [None, None]),
        # What was typed under another kind of scoring is hidden, and must not count.
        ({}, seats(score=[1, 2], place=[1, 0], won=["on", ""], team=["x", "x"]), [2, 1]),
    ],
)
def test_every_kind_of_result(record, fields, rows, places):
    record(*rows, **fields)
    assert saved_places() == places


def test_the_next_screen_has_points_and_rating_changes(group, record):
    page = text_of(
        record(*seats(score=[30, 20]), {"name": "guest (Di)", "score": 10}, {"name": ""})
    )
    assert "1 A score 30 3 points rating +16" in page
    assert "2 B score 20 2 points rating +5" in page
    assert "3 Guest (Di) score 10 1 point rating 0" in page
    assert "Recalculating" not in page
    assert column(board(group, "rating"), "rating") == {"A": 1016, "B": 1005}


def test_a_back_dated_play_is_right_on_the_next_screen_too(group, record):
    play(group, "A B")
    page = text_of(record(*seats(score=[1, 2]), date=group.today() - dt.timedelta(1), confirmed=""))
    assert "B score 2 2 points rating +16" in page
    assert not Progress.objects.filter(stale_from__isnull=False).exists()
    assert column(board(group, "rating"), "rating") == {"A": 1001, "B": 999}


@pytest.mark.parametrize(
    ("fields", "rows", "message"),
    [
        (
            {},
            [{"name": "Ann", "score": 1}, {"name": " ANN", "score": 2}],
            "ANN is in this play twice",
        ),
        ({"scoring": "places"}, seats(place=[0, 1]), "Places start at 1"),
        ({"date": "2999-01-01"}, seats(score=[1, 2]), "1 January 2999 is in the future"),
        ({"date": "0026-01-01"}, seats(score=[1, 2]), "too long ago"),
        ({}, seats(score=["", ""]), "There is no result. Enter the scores"),
        ({"scoring": "winner-only"}, seats(won=["", ""]), "There is no result. Tick who won"),
        ({}, seats(score=[1, ""]), "This player has no score"),
        ({}, seats(score=[1, "2*3"]), "2*3"),
        ({}, [{"name": "A", "score": 1}, {"name": "", "score": 2}], "Whose result is this"),
        ({}, [], "Who played?"),
        ({"game": ""}, seats(score=[1, 2]), "Which game was it?"),
        ({}, [{"name": "x" * 61, "score": 1}], "longer than 60 characters"),
        (
            {"scoring": "places", "teams": "on"},
            seats(place=[1, 2, 3], team=["x", "x", ""]),
            "Team-mates share one place",
        ),
    ],
)
def test_bad_input_names_its_cause_keeps_what_was_typed_and_saves_nothing(
    record, fields, rows, message
):
    response = record(*rows, note="keep me", **fields)
    assert message in text_of(response)
    assert "keep me" in response.text
    assert all(f'value="{row["name"]}"' in response.text for row in rows)
    assert (Play.objects.count(), Game.objects.count(), Player.objects.count()) == (0, 0, 1)


@pytest.mark.parametrize(("answer", "second"), [("winner-only", 995), ("tied", 1005)])
def test_places_that_tell_only_who_won_are_asked_about(group, record, answer, second):
    rows = seats(place=[1, 2, 2, 2])
    assert "Did the others really tie?" in text_of(record(*rows, scoring="places"))
    assert not Play.objects.exists()
    record(*rows, scoring="places", losers=answer)
    assert column(board(group, "rating"), "rating")["B"] == second


def test_that_answer_is_forgotten_once_the_places_tell_more(record):
    record(*seats(place=[1, 2, 3]), scoring="places", losers="winner-only")
    assert (Play.objects.get().scoring, saved_places()) == ("places", [1, 2, 3])


def test_a_double_tap_saves_once_but_a_reused_form_loses_nothing(record):
    record(*seats(score=[1, 2]))
    record(*seats(score=[1, 2]))
    assert Change.objects.filter(kind="play").count() == Play.objects.count() == 1
    response = record(*seats(score=[5, 2]))
    assert response.status_code == 409
    record(*seats(score=[5, 2]), token=response.context["form"]["token"].value())
    assert Play.objects.count() == 2


@pytest.mark.parametrize(("utc", "date"), [("03:59", "2026-06-09"), ("04:00", "2026-06-10")])
def test_before_five_it_is_still_the_evening_before(time_machine, group, as_member, utc, date):
    time_machine.move_to(f"2026-06-10 {utc} +0000")
    assert f'value="{date}"' in as_member.get(group.url("record_play")).text


def test_recent_games_and_players_come_first_and_a_table_can_be_repeated(group, as_member):
    play(group, "Ann Bo", game="Azul")
    last = play(group, "Zed+Yan Guest", game="Root")
    page = as_member.get(group.url("record_play"))
    assert [game.name for game in page.context["pickers"].games] == ["Root", "Azul"]
    assert [each.name for each in page.context["pickers"].players][2:] == ["Ann", "Bo", "Mo"]
    assert f"?again={last.public_id}" in page.text
    form = as_member.get(group.url("record_play"), {"again": last.public_id}).context["form"]
    assert [seat["name"].value() for seat in form.seats][:4] == ["Zed", "Yan", "Guest", None]
    assert (form["game"].value(), form["teams"].value()) == ("Root", True)


def test_more_rows_without_a_script_keeps_what_was_typed(record):
    response = record(*seats(score=[7, 8]), more="", game="Root")
    form = response.context["form"]
    assert [seat["score"].value() for seat in form.seats] == ["7", "8", None, None, None, None]
    assert (form["game"].value(), Play.objects.count()) == ("Root", 0)


def test_plays_that_count_for_nothing_are_kept(group):
    play(group, "Ann")
    play(group, "Ann Bo", rated=False)
    assert (Play.objects.count(), board(group, "league"), board(group, "rating")) == (2, [], [])


def test_changing_a_games_figures_recalculates_its_plays(group, as_admin):
    game = play(group, "Ann Bo").game
    form = {**game.snapshot(), "complexity": 5, "points_per_player": "1.5", "version": game.version}
    as_admin.post(group.url("edit_game", game.public_id), form)
    assert column(board(group, "league"), "points") == {"Ann": 3, "Bo": 1.5}
    assert column(board(group, "rating"), "rating") == {"Ann": 1024, "Bo": 980}
    assert as_admin.post(group.url("edit_game", game.public_id), form).status_code == 409


def test_a_games_figures_are_checked(group, as_admin):
    figures = {"complexity": Decimal(3), "points_per_player": Decimal(1), "scoring": "lowest"}
    save_game(group, None, name="Golf", **figures, by=OPERATOR)
    for wrong, message in [
        ({"name": "GOLF"}, "already a game called Golf"),
        ({"complexity": 6}, "Complexity runs from 1 to 5"),
        ({"points_per_player": -1}, "Points per player run from 0"),
    ]:
        form = {"name": "New", "version": 1, **figures, **wrong}
        assert message in text_of(as_admin.post(group.url("add_game"), form))


def test_an_earlier_nights_page_adds_plays_to_that_night(group, as_member, record):
    night = group.today() - dt.timedelta(7)
    then = play(group, "Ann Bo", game="Root", date=night)
    play(group, "Cy Di")
    address = f"{group.url('record_play')}?date={night}"
    assert f'href="{address}"' in as_member.get(group.url("night", night)).text

    form = as_member.get(address)
    assert form.context["form"]["date"].value() == night
    assert "Make it tonight Same table again Root: Ann, Bo" in text_of(form)
    assert f'href="?date={night}&amp;again={then.public_id}"' in form.text
    assert f'href="{address}"' in record(*seats(score=[1, 2]), date=night).text


def test_a_date_that_cannot_be_read_means_tonight(group, as_member):
    form = as_member.get(group.url("record_play"), {"date": "2026-02-30"})
    assert form.context["form"]["date"].value() == tonight(group)
    assert "Make it tonight" not in form.text


def test_a_games_page_starts_a_play_of_it(group, as_member):
    game = play(group, "Ann Bo", game="Root").game
    address = f"{group.url('record_play')}?game={game.public_id}"
    assert f'href="{address}"' in as_member.get(game.get_absolute_url()).text
    form = as_member.get(address).context["form"]
    assert (form["game"].value(), form["scoring"].value()) == ("Root", "places")
