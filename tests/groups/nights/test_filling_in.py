"""Importing a file again fills in what is blank, and undoing that takes it out."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest

from groups.access.actors import OPERATOR
from groups.imports.models import Batch, Source
from groups.imports.undoing import undo_import
from groups.models import Player
from groups.nights.models import Copy, Expansion, Game, Play
from groups.nights.services.plays import correct_play
from groups.writes.results import delete_result
from tests.groups.imports.import_page import ImportPage
from tests.groups.nights.factories import described, details_of, play
from tests.groups.nights.readers.test_details import export
from tests.helpers import board, import_text, text_of

DATE = dt.date(2026, 1, 8)
BARE = "date,game,player,place\n2026-01-08,Root,Ann,1\n2026-01-08,Root,Bo,2\n"
FULL = """date,game,player,place,location,minutes,variant,expansions,role,started
2026-01-08,Root,Bo,2,Home,95,Winter,Riverfolk,Birds,yes
2026-01-08,Root,Ann,1,Home,95,Winter,Riverfolk,Cats,
"""
FILLED = (("Home", 95, "Winter", ["Riverfolk"]), [("Ann", "Cats", False), ("Bo", "Birds", True)])
BLANK = (("", None, "", []), [("Ann", "", False), ("Bo", "", False)])


def counts(report):
    return report.added, report.already, report.filled


def undo(batch=None):
    undo_import(batch or Batch.objects.latest("pk"), by=OPERATOR)


def correct(saved, order="Ann Bo", game="Root", seats=({}, {}), **details):
    given = described(order, date=DATE, game=game, **details)
    changed = tuple(replace(seat, **said) for seat, said in zip(given.seats, seats, strict=True))
    correct_play(saved, replace(given, seats=changed), version=None, by=OPERATOR)


def shelf():
    boxes = Game.objects.order_by("name").values_list("name", "most_players", "minutes")
    return list(boxes), sorted(Copy.objects.values_list("game__name", "owner__name"))


@pytest.fixture
def saved(group):
    import_text(group, BARE)
    return Play.objects.get()


def test_details_are_no_part_of_a_source_key(group):
    import_text(group, FULL)
    assert Source.objects.get().key == "content:05c12981502d52a1ddbc79619b9c9809:1"


def test_the_page_previews_the_filling_in_makes_it_and_undoes_it(group, saved, as_admin):
    tables = board(group, "league", DATE), board(group, "rating")
    page = ImportPage(group, as_admin)
    assert "It will fill in details on 1 play already here." in page.upload(FULL)
    assert details_of(saved) == BLANK
    assert "Details were filled in on 1 play already here." in page.confirm()
    assert (details_of(saved), saved.version) == (FILLED, 2)
    assert (board(group, "league", DATE), board(group, "rating")) == tables
    assert "imported the details of 1 play from 1.csv" in text_of(as_admin.get(group.url("log")))
    assert counts(import_text(group, FULL)) == (0, 1, 0)
    page.undo()
    assert (details_of(saved), saved.version) == (BLANK, 3)
    assert not Expansion.objects.exists()
    assert counts(import_text(group, FULL)) == (0, 1, 1)


def test_nothing_is_overwritten_and_an_undo_leaves_what_was_typed(group):
    saved = play(group, date=DATE, game="Root", location="The Crown", expansions=("Marauder",))
    correct(saved, seats=({"role": "Moles", "started": True}, {}))
    before = details_of(saved)
    assert counts(import_text(group, FULL)) == (0, 1, 1)
    assert details_of(saved) == (
        ("The Crown", 95, "Winter", ["Marauder"]),
        [("Ann", "Moles", True), ("Bo", "Birds", False)],
    )
    undo()
    assert details_of(saved) == before


def test_an_undo_leaves_what_has_been_changed_since(group, saved):
    import_text(group, FULL)
    correct(saved, "Bo Ann", seats=({}, {"role": "Moles"}), minutes=60)
    undo()
    assert details_of(saved) == (("", 60, "", []), [("Bo", "", False), ("Ann", "Moles", False)])


def test_a_play_corrected_to_another_game_gains_only_its_place_and_length(group, saved):
    correct(saved, game="Oath")
    import_text(group, FULL)
    assert details_of(saved) == (("Home", 95, "", []), BLANK[1])


def test_a_player_corrected_away_passes_nothing_on(group, saved):
    correct(saved, "Ann Cy")
    import_text(group, FULL)
    assert details_of(saved)[1] == [("Ann", "Cats", False), ("Cy", "", False)]


def test_a_deleted_play_is_left_alone(group, saved):
    delete_result(saved, by=OPERATOR)
    assert counts(import_text(group, FULL)) == (0, 1, 0)


def test_guests_are_told_apart_by_their_results(group):
    rows = ["2026-01-08,Root,Ann,1", "2026-01-08,Root,Guest,2", "2026-01-08,Root,Guest,3"]
    import_text(group, "\n".join(["date,game,player,place", *rows]))
    with_roles = [f"{row},Role {row[-1]}" for row in reversed(rows)]
    import_text(group, "\n".join(["date,game,player,place,role", *with_roles]))
    assert [role for _, role, _ in details_of(Play.objects.get())[1]] == [
        f"Role {place}" for place in (1, 2, 3)
    ]


def test_an_export_fills_the_shelf_once_and_an_undo_empties_it(group):
    report = import_text(group, export())
    assert "2 games marked as owned by Bo." in report.notes
    filled = [("Hive", None, 20), ("Root", 4, 90)], [("Hive", "Bo"), ("Root", "Bo")]
    assert shelf() == filled
    import_text(group, export())
    undo()
    assert shelf() == filled
    undo(Batch.objects.earliest("pk"))
    assert shelf() == ([], [])
    assert not Player.objects.exists()


def test_a_games_own_figures_stay(group, saved):
    Game.objects.update(least_players=5, minutes=45)
    import_text(group, export())
    assert Game.objects.filter(name="Root", least_players=5, most_players=None, minutes=45).exists()
    undo()
    assert shelf() == ([("Root", None, 45)], [])


def test_an_expansion_goes_with_the_last_import_that_used_it(group):
    import_text(group, FULL)
    import_text(group, FULL.replace("01-08", "01-09"))
    undo(Batch.objects.earliest("pk"))
    assert details_of(Play.objects.get())[0] == FILLED[0]
    undo()
    assert not Game.objects.exists()


def test_an_import_offers_to_set_the_complexity_of_the_most_played(group, as_admin):
    page = ImportPage(group, as_admin)
    later = [BARE.replace("01-08", day).replace("Root", "Skull") for day in ("01-09", "01-10")]
    assert "Skull and Root still count as middling" in page.bring(BARE, *later)
    root, skull = Game.objects.order_by("name")
    url, before = group.url("set_complexities"), board(group, "rating")
    assert "Complexity runs from 1 to 5." in text_of(as_admin.post(url, {skull.public_id: "6"}))
    as_admin.post(url, {skull.public_id: "1,1", root.public_id: "", "confirmed": ""})
    assert dict(Game.objects.values_list("name", "complexity")) == {
        "Root": 3,
        "Skull": Decimal("1.1"),
    }
    assert board(group, "rating") != before
    assert "Root still counts as middling" in page.read()
