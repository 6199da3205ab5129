"""Old files go on using names that have since been changed, or taken off."""

from decimal import Decimal

import pytest
from django_scopes import scope

from backgammon.models import Game as BackgammonGame
from dailies.models import DailyResult
from groups.access.actors import OPERATOR
from groups.imports.models import Alias
from groups.models import Player
from groups.nights.models import Game
from groups.nights.services.games import save_game
from groups.services import group_export
from groups.services.accounts import delete_account
from groups.services.merges import PlayerMerging
from groups.services.players import add_players
from groups.services.renaming import edit_player
from tests.groups.imports.import_page import plays_csv
from tests.groups.imports.test_matching import tables
from tests.groups.nights.test_importing import bgstats
from tests.helpers import import_text


def rename(old, new):
    player = Player.objects.get(name=old)
    edit_player(player, name=new, is_retired=False, was_called=old, by=OPERATOR)


def change_game(old, **changes):
    game = Game.objects.get(name=old)
    facts = {name: getattr(game, name) for name in game.snapshot()}
    save_game(game.group, game, **facts | changes, by=OPERATOR)


def names(model):
    return sorted(model.objects.values_list("name", flat=True))


def test_a_former_name_finds_its_player_in_every_activity(group):
    import_text(group, plays_csv("Zoë Bo"))
    rename("Zoë", "Zed")
    rename("Zed", "Zelda")
    report = import_text(group, plays_csv("Zoë Bo", "Bo ZOE", "Zed Bo"))
    import_text(group, "date,winner,loser\n2026-06-10,Zoë,Bo")
    import_text(group, "date,player,puzzle,result\n2026-06-10,Zoë,Wordle,3")

    assert tables() == ["Zelda, Bo", "Bo, Zelda", "Zelda, Bo"]
    assert names(Player) == ["Bo", "Zelda"]
    assert BackgammonGame.objects.get().winner == DailyResult.objects.get().player
    assert report.notes == ["ZOE is now called Zelda.", "Zed is now called Zelda."]


def test_a_rename_and_back_leaves_both_names_leading_to_one_player(group):
    import_text(group, plays_csv("Ann Bo"))
    rename("Ann", "Annie")
    rename("Annie", "Ann")
    report = import_text(group, plays_csv("Bo Ann", "Annie Bo"))
    assert tables() == ["Ann, Bo", "Bo, Ann", "Ann, Bo"]
    assert report.notes == ["Annie is now called Ann."]


def test_a_former_name_follows_a_merge(group):
    import_text(group, plays_csv("Ann Bo", "Cy Bo"))
    rename("Ann", "Annie")
    PlayerMerging().merge(*(Player.objects.get(name=n) for n in ("Annie", "Cy")), by=OPERATOR)
    import_text(group, plays_csv("Di Ann"))
    assert "Di, Cy" in tables()


def test_somebody_who_takes_a_former_name_has_it_and_the_other_is_offered(import_page, group):
    import_page.bring(plays_csv("Sam Bo"))
    rename("Sam", "Samuel")
    add_players(group, ["Sam"], by=OPERATOR)
    assert "it was once the name of Samuel" in import_page.upload(plays_csv("Sam Bo", "Bo Sam"))
    assert "Sam 1 result Sam Samuel Guest" in import_page.read("players/")
    import_page.confirm()
    rename("Sam", "Samantha")
    import_text(group, plays_csv("Sam Bo", "Bo Sam", "Sam Cy"))
    assert tables() == ["Samuel, Bo", "Bo, Samantha", "Samantha, Cy"]


def test_a_former_name_can_be_given_to_somebody_new_in_the_preview(import_page):
    import_page.bring(plays_csv("Sam Bo"))
    rename("Sam", "Samuel")
    assert "Sam is now called Samuel" in import_page.upload(plays_csv("Bo Sam"))
    assert "Sam 1 result · since renamed New Samuel" in import_page.read("players/")
    import_page.choose(Sam="keep")
    import_page.confirm()
    assert tables() == ["Samuel, Bo", "Bo, Sam"]


def test_a_former_name_finds_its_game(group):
    import_text(group, plays_csv("Ann Bo", game="Siedler"))
    change_game("Siedler", name="Catan")
    change_game("Catan", complexity=Decimal(2))
    import_text(group, plays_csv("Bo Ann", game="siedler"))
    assert names(Game) == ["Catan"]


def test_another_game_with_a_former_name_is_told_apart_by_its_id(group):
    import_text(group, bgstats([(1, 2, 1)]))
    change_game("Azul", name="Tiles")
    games = [{"id": 1, "name": "Azul", "bggId": 7}, {"id": 2, "name": "Azul", "bggId": 8}]
    import_text(group, bgstats([(1, 2, 1), (1, 3, 1), (2, 2, 1)], games))
    assert {game.name: game.plays.count() for game in Game.objects.all()} == {"Tiles": 2, "Azul": 1}


@pytest.mark.parametrize("written", ["Mo", "Maureen", "Momo"])
def test_a_name_that_was_taken_off_finds_its_player_and_is_kept_nowhere(
    import_page, group, member, written
):
    import_page.upload(plays_csv("Momo Bo"))
    import_page.choose(Momo="Mo")
    import_page.confirm()
    rename("Mo", "Maureen")
    delete_account(member.user, anonymous=True)
    former = Player.objects.get(pk=member.player_id).name

    import_page.upload(plays_csv(f"Bo {written}"))
    import_page.choose(**{written: former})
    import_page.confirm()
    import_text(group, plays_csv(f"Cy {written}"))

    assert tables() == [f"{former}, Bo", f"Bo, {former}", f"Cy, {former}"]
    assert not Alias.objects.exists()
    export = "".join(group_export.export_group(group))
    assert not any(name in export.lower() for name in ('"mo"', "maureen", "momo"))
    with scope(group=(moved := group_export.import_group(export.encode(), "moved"))):
        assert import_text(moved, plays_csv(f"Di {written}")).new_players == ["Di"]


def test_a_name_that_was_taken_off_leaves_the_names_of_imported_files(group, member, as_admin):
    import_text(group, plays_csv("Mo Bo"), name="mo_v_Bo on Monday.csv")
    delete_account(member.user, anonymous=True)
    for route in ("log", "import"):
        assert "someone_v_Bo on Monday.csv" in as_admin.get(group.url(route)).text
    assert "mo_v" not in "".join(group_export.export_group(group))
