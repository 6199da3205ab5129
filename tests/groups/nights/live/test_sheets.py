import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import time_machine
from django.db import connection
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.errors import Conflict, Refused
from groups.models import Player
from groups.nights.live import queries
from groups.nights.live.finishing import finish_sheet
from groups.nights.live.models import Sheet
from groups.nights.live.services import abandon_sheet
from groups.nights.models import Game, Play
from groups.nights.services.games import MERGING
from groups.services.merges import PlayerMerging
from groups.services.renaming import edit_player
from tests.factories import GroupFactory
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import finish, score, scores_of, start
from tests.helpers import board, column


def result(saved):
    return [(seat.name, seat.score, seat.place) for seat in saved.seat_list()]


def scored(group, names, *amounts, **options):
    sheet = start(group, names, **options)
    for seat, amount in enumerate(amounts):
        score(sheet, seat, amount)
    return sheet


def merge(model, name, into):
    merging = MERGING if model is Game else PlayerMerging()
    merging.merge(model.objects.get(name=name), model.objects.get(name=into), by=OPERATOR)


def test_a_form_sent_twice_starts_one_sheet(group):
    assert start(group, form_token="once") == start(group, form_token="once")
    with pytest.raises(Conflict, match="already started"):
        start(group, "Ann Cy", form_token="once")
    assert Sheet.objects.count() == 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"names": ""}, "Who is playing"),
        ({"names": "Ann ANN"}, "Ann is at this table twice"),
        ({"scoring": "places"}, "highest or the lowest"),
        ({"categories": []}, "no categories yet"),
        ({"categories": ["Eggs", "eggs"]}, "same name"),
        ({"categories": ["x" * 41]}, "longer than 40"),
        ({"categories": [str(n) for n in range(31)]}, "up to 30"),
    ],
)
def test_a_refused_start_leaves_nothing_behind(group, options, reason):
    with pytest.raises(Refused, match=reason):
        start(group, **options)
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)


def test_a_game_remembers_its_categories_through_a_sheet_of_rounds_and_a_merge(group):
    start(group, game="Wingspan", categories=["Birds", "Eggs"])
    assert start(group, game="wingspan").categories == []
    assert [layout.in_use for layout in queries.layouts().values()] == [False]
    start(group, game="Flügelschlag")
    merge(Game, "Wingspan", into="Flügelschlag")
    assert start(group, game="Flügelschlag", categories=[]).categories == ["Birds", "Eggs"]


def test_guests_with_no_name_are_numbered(group):
    assert scores_of(start(group, "Guest Ann Guest")).setup.names == ["Guest 1", "Ann", "Guest 2"]


def test_finishing_saves_an_ordinary_play(group):
    saved = finish(scored(group, "Ann Bo Guest", 12, -3, scoring="lowest"))
    assert result(saved) == [("Ann", 12, 3), ("Bo", -3, 1), ("Guest", 0, 2)]
    assert column(board(group, "league", saved.date), "points") == {"Bo": 3, "Ann": 1}
    assert not queries.unfinished()


def test_the_play_is_dated_the_evening_the_sheet_began(group):
    with time_machine.travel(dt.datetime(2025, 3, 8, 1, tzinfo=dt.UTC)):
        sheet = scored(group, "Ann Bo", 1)
    play(group)
    assert finish(sheet).date == dt.date(2025, 3, 7)
    assert column(board(group, "rating"), "rating") == {"Ann": 1031, "Bo": 969}


@pytest.mark.parametrize(
    ("began", "ended", "date"),
    [
        ("2025-07-04 23:30", "2025-07-05 00:30", "2025-07-04"),
        ("2025-07-05 04:59", "2025-07-05 05:30", "2025-07-04"),
        ("2025-07-05 05:00", "2025-07-07 12:00", "2025-07-05"),
    ],
)
@pytest.mark.parametrize("zone", ["Europe/London", "America/Los_Angeles", "Pacific/Auckland"])
def test_a_sheet_keeps_its_evening_across_midnight_and_five(group, zone, began, ended, date):
    def at(moment):
        return time_machine.travel(dt.datetime.fromisoformat(moment).replace(tzinfo=group.zone))

    group.time_zone = zone
    group.save()
    with at(began):
        sheet = scored(group, "Ann Bo", 1)
    with at(ended):
        assert finish(sheet).date.isoformat() == date


@pytest.mark.parametrize(("winners", "places"), [([1], [2, 1, 3]), ([0, 1], [1, 1, 3])])
def test_a_tie_for_the_lead_must_be_settled(group, winners, places):
    sheet = scored(group, "Ann Bo Cy", 5, 5, 1)
    for unsettled in ([], [2]):
        with pytest.raises(Refused, match="tie"):
            finish(sheet, winners=unsettled)
    assert [seat.place for seat in finish(sheet, winners=winners).seat_list()] == places


def test_with_no_tie_nobody_can_be_named_the_winner(group):
    assert finish(scored(group, "Ann Bo", 5, 1), winners=[1]).verdict() == "won by Ann"


def test_totals_that_changed_since_the_finisher_looked_are_not_saved(group):
    sheet = scored(group, "Ann Bo", 5, 1)
    seen = scores_of(sheet).totals
    score(sheet, 1, 9)
    with pytest.raises(Conflict, match="totals changed"):
        finish(sheet, totals=seen)
    assert not Play.objects.exists()


def test_an_empty_or_abandoned_sheet_saves_nothing(group):
    with pytest.raises(Refused, match="Nothing has been scored"):
        finish(start(group))
    abandon_sheet(sheet := scored(group, "Ann Bo", 1), by=OPERATOR)
    with pytest.raises(Refused, match="abandoned"):
        finish(sheet)


def test_a_finished_sheet_cannot_be_abandoned(group):
    finish(sheet := scored(group, "Ann Bo", 1))
    with pytest.raises(Refused, match="finished"):
        abandon_sheet(sheet, by=OPERATOR)


def test_renaming_and_merging_meanwhile_are_followed(group):
    start(group, "Robert", game="Azul (2017)")
    sheet = scored(group, "Ann Bo Annie", 3, 2, 1)
    merge(Player, "Bo", into="Robert")
    merge(Player, "Annie", into="Ann")
    merge(Game, "Azul", into="Azul (2017)")
    ann = Player.objects.get(name="Ann")
    edit_player(ann, name="Anne", is_retired=True, was_called="Ann", by=OPERATOR)
    saved = finish(sheet)
    assert saved.game.name == "Azul (2017)"
    assert result(saved) == [("Anne", 3, 1), ("Robert", 2, 2), ("Guest (Annie)", 1, 3)]
    assert Player.objects.count() == 4


@pytest.mark.django_db(transaction=True)
def test_phones_finishing_at_once_save_one_play():
    group, together = GroupFactory(), Barrier(3)

    def press(_):
        try:
            with scope(group=group):
                own = Sheet.objects.get()
                together.wait()
                return finish_sheet(own, totals="5 1", by=OPERATOR)
        finally:
            connection.close()

    with scope(group=group), ThreadPoolExecutor(3) as phones:
        scored(group, "Ann Bo", 5, 1)
        plays, saved_it = zip(*phones.map(press, range(3)), strict=True)
        assert set(plays) == {Play.objects.get()}
        assert sorted(saved_it) == [False, False, True]
