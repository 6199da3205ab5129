"""An undo puts every table back as it was, and keeps what was done meanwhile."""

import datetime as dt
from decimal import Decimal
from itertools import permutations

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from dailies.reset import midnight_reset
from groups.access.actors import OPERATOR
from groups.errors import NeedsConfirming
from groups.imports.models import Alias, Batch
from groups.imports.undoing import undo_import
from groups.models import Change, GroupRow, Player, Progress
from groups.nights.models import Game, Play
from groups.nights.services.plays import correct_play
from groups.replay.recalculation import catch_up_all, differences
from groups.services import group_export
from groups.services.merges import PlayerMerging
from seasons.models import Revision
from seasons.rollover import roll_over
from tests.backgammon.factories import game
from tests.backgammon.test_importer import GAMES, match_file
from tests.dailies.factories import solve
from tests.groups.imports.import_page import plays_csv
from tests.groups.imports.test_activities import wordle
from tests.groups.imports.test_former_names import change_game, names, rename
from tests.groups.nights.factories import described, play
from tests.helpers import board, import_text, text_of

JANUARY = dt.date(2026, 1, 1)
NOW = dt.datetime(2026, 6, 20, 12, tzinfo=dt.UTC)
# The first two tell of the import and its undoing, and the others count changes of any kind.
BOOKKEEPING = (Batch, Change, Progress)
COUNTERS = ("id", "version", "reset_at")


@pytest.fixture(autouse=True)
def _now(time_machine):
    time_machine.move_to(NOW)


@pytest.fixture
def history(group, admin):
    """An archived season with two revisions, and something in each activity."""
    for order in ("Ann Bo", "Bo Ann Ada"):
        play(group, order, date=JANUARY)
        catch_up_all(group)
    play(group, "Ann Ada")
    game(group, "Ann", "Bo")
    solve(group, "Ann", 100, "pipes")
    catch_up_all(group)


def everything():
    return {
        model._meta.label: sorted(
            str({name: value for name, value in row.items() if name not in COUNTERS})
            for row in model.objects.values()
        )
        for model in apps.get_models()
        if issubclass(model, GroupRow) and model not in BOOKKEEPING
    }


def figured(points, day):
    rows = (f"2026-01-{day},Azul,{name},{n},{points}" for n, name in enumerate(["Ed", "Bo"], 1))
    return "\n".join(["date,game,player,place,points_per_player", *rows])


FIRST = [
    plays_csv(*["Cy Ann Di"] * 5, game="Go"),
    plays_csv("Cy Di").replace("2026-01", "2025-05"),
    figured(2, 20),
    wordle("2026-06-10", "Cy", "Ann"),
    match_file(GAMES[:2]),
]
SECOND = [
    plays_csv("Di Cy", "Flo Cy", game="Go").replace("2026-01-0", "2025-05-1"),
    figured(3, 21),
    wordle("2026-06-05", "Cy", "Flo") + "\n2026-06-11,Di,Wordle,4",
    match_file(GAMES),
]
THIRD = [figured(4, 22), wordle("2026-06-12", "Flo"), "date,winner,loser\n2026-06-10,Cy,Flo"]


def bring(import_page, *files):
    import_page.bring(*files)
    return Batch.objects.latest("pk")


def undo(batch):
    undo_import(batch, by=OPERATOR)
    catch_up_all(batch.group)
    connection.check_constraints()
    assert differences(batch.group) == []


def revisions(start=JANUARY):
    found = Revision.objects.filter(start=start).order_by("number")
    return list(found.values_list("number", flat=True))


def warnings(batch):
    with pytest.raises(NeedsConfirming) as question:
        undo_import(batch, by=OPERATOR, confirmed=False)
    return question.value.warnings


def test_every_table_is_as_it_was_however_often_the_files_come_and_go(import_page, group, history):
    before = everything()
    for _ in range(2):
        batch = bring(import_page, *FIRST)
        assert (revisions(), Revision.objects.count()) == ([1, 2, 3], 4)
        undo(batch)
        assert everything() == before
    assert "Wordle: from 10 June 2026" in text_of(import_page.client.get(group.url("log")))


def test_the_confirmation_says_what_the_archive_will_lose(import_page, history):
    assert warnings(bring(import_page, *FIRST)) == [
        "The winner of Jan–Mar 2026 would change from Ann to Ann and Bo.",
        "The Go champion of Jan–Mar 2026 would change from Cy to nobody.",
        "1 archived season will go, having no other plays.",
        "The archive will lose 1 revision that it caused.",
    ]


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_imports_that_build_on_each_other_are_undone_in_any_order(import_page, history, order):
    before = everything()
    batches = [bring(import_page, *files) for files in (FIRST, SECOND, THIRD)]
    for number in order:
        undo(batches[number])
    assert everything() == before


def test_undoing_the_first_of_two_leaves_what_the_second_alone_would_have(import_page, group):
    first = bring(import_page, plays_csv("Cy Di", game="Go"))
    bring(import_page, plays_csv("Ed Cy"))
    undo(first)
    assert (names(Player), names(Game), revisions()) == (["Ada", "Cy", "Ed"], ["Azul"], [1])
    assert board(group, "winners")[0]["players"] == ["Ed"]


def test_changes_to_what_it_brought_go_with_it(import_page, group, history):
    before = everything()
    batch = bring(import_page, *FIRST)
    imported = Play.objects.filter(game__name="Go").earliest("pk")
    elsewhere = described("Di Cy", date=dt.date(2024, 2, 2), game="Go")
    players = {player.name: player for player in Player.objects.all()}
    for change in (
        lambda: correct_play(imported, elsewhere, version=None, by=OPERATOR),
        lambda: rename("Cy", "Cyril"),
        lambda: change_game("Go", name="Baduk", points_per_player=Decimal(5)),
        lambda: PlayerMerging().merge(players["Ed"], players["Ann"], by=OPERATOR),
    ):
        change()
        catch_up_all(group)
    assert revisions() == [1, 2, 3, 4, 5, 6]
    undo(batch)
    assert everything() == before
    assert import_page.client.get(group.url("log")).status_code == 200


def test_a_revision_that_another_correction_caused_keeps_its_address(import_page, group, history):
    batch = bring(import_page, *FIRST)
    own = Play.objects.earliest("pk")
    correct_play(own, described("Bo Ann", date=JANUARY), version=None, by=OPERATOR)
    catch_up_all(group)
    assert "3 players will be retired and not deleted" in warnings(batch)[-1]
    undo(batch)

    assert (revisions(), Revision.objects.count()) == ([1, 2, 4, 5], 4)
    kept = text_of(import_page.client.get(group.url("revision", JANUARY, 4)))
    assert all(words in kept for words in ("Revision 4 of 5", "4 revisions", "Cy"))
    retired = Player.objects.filter(is_retired=True)
    assert sorted(player.name for player in retired) == ["Cy", "Di", "Ed"]
    assert board(group, "winners") == [
        {"season": "Jan–Mar 2026", "last_day": "2026-03-31", "players": ["Bo"]}
    ]

    before = everything()
    again = bring(import_page, *FIRST)
    assert not retired.all().exists()
    undo(again)
    assert everything() == before


def test_an_archive_that_lost_its_first_revision_is_still_an_archive(import_page, group):
    batch = bring(import_page, plays_csv("Cy Di"))
    play(group, "Ann Bo", date=JANUARY)
    catch_up_all(group)
    undo(batch)
    assert revisions() == [2, 3]
    assert "Archived" in text_of(import_page.client.get(group.url("season", JANUARY)))


@pytest.mark.parametrize(("by_hand", "left"), [(False, []), (True, [1, 2])])
def test_a_season_that_has_ended_since_stays_only_if_it_has_other_plays(
    import_page, group, time_machine, by_hand, left
):
    if by_hand:
        play(group, "Ann Bo")
    batch = bring(import_page, plays_csv("Cy Di").replace("2026-01", "2026-06"))
    time_machine.move_to(NOW + dt.timedelta(20))
    roll_over(timezone.now())
    catch_up_all(group)
    undo(batch)
    assert revisions(dt.date(2026, 4, 1)) == left
    assert Player.objects.filter(name="Cy").exists() == by_hand


def test_a_day_finalised_for_an_imported_winner_is_forgotten(import_page, group, time_machine):
    solve(group, "Ann", 100, "pipes")
    batch = bring(import_page, "date,player,puzzle,result\n2026-06-20,Cy,pipes,50")
    time_machine.move_to(NOW + dt.timedelta(1))
    solve(group, "Ann", 100, "pipes")
    time_machine.move_to(NOW + dt.timedelta(2))
    midnight_reset(timezone.now())
    finalised = Change.objects.filter(verb="finalised").order_by("pk")
    assert finalised.count() == 2
    undo(batch)
    assert [entry.after["date"] for entry in finalised] == ["2026-06-21"]
    assert names(Player) == ["Ada", "Ann"]


@pytest.mark.parametrize("order", [(2, 1), (1, 2)], ids=str)
def test_the_choices_of_names_that_it_replaced_apply_again(import_page, order):
    batches = []
    for day, choice in enumerate(("Ada", "guest", "keep"), 1):
        import_page.upload(plays_csv("Zed Bo").replace("01-01", f"01-0{day}"))
        import_page.choose(Zed=choice)
        import_page.confirm()
        batches.append(Batch.objects.latest("pk"))
    undo(batches[order[0]])
    assert [alias.player for alias in Alias.objects.all()] == ([None] if order[0] == 2 else [])
    undo(batches[order[1]])
    assert Alias.objects.get().player.name == "Ada"


def test_an_import_in_an_export_of_the_first_release_is_undone_on_another_site(group, history):
    import_text(group, FIRST[0])
    export = "".join(group_export.export_group(group))
    old = export.replace(', "still_used": {}', "").replace(', "replaced_aliases": []', "")
    assert old != export
    with scope(group=group_export.import_group(old.encode(), "moved")):
        undo(Batch.objects.get())
        assert (names(Player), names(Game), revisions()) == (["Ada", "Ann", "Bo"], ["Azul"], [1, 2])
