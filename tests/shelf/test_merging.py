"""Copies, expansions and votes through merges, deletions and undone imports."""

from groups.access.actors import OPERATOR
from groups.imports.models import Batch
from groups.imports.undoing import undo_import
from groups.nights.models import Copy, Expansion, Game
from groups.nights.planning.models import Answer
from groups.nights.services.games import MERGING
from groups.services.deleting import delete_named
from groups.services.merges import PlayerMerging
from shelf import services
from shelf.boxes import boxes, expansions_of
from shelf.models import Vote
from shelf.suggestions import Suggestions
from tests.groups.nights.planning.factories import say
from tests.helpers import import_text, text_of
from tests.shelf.factories import acting, night, player, shelve, vote


def state(plan):
    """Each game's owners, expansions and voters."""
    voters = {each.box.game: each.voters for each in Suggestions(plan).ranked}
    return {
        box.game.name: tuple(
            " ".join(map(str, part))
            for part in (box.owners, expansions_of(box.game), voters[box.game])
        )
        for box in boxes()
    }


def two_games(group):
    azul = shelve(group, "Azul", owners="Ann Bo", expansions=["Mosaic"])
    typo = shelve(group, "Azool", owners="Bo Cy", expansions=["mosaic", "Jokers"])
    plan = night(group, "Ann Bo Cy")
    vote(plan, azul, "Ann Bo")
    vote(plan, typo, "Bo Cy")
    return azul, typo, plan


def test_merged_games_pool_everything_once_and_undoing_gives_it_back(group):
    azul, typo, plan = two_games(group)
    before, last = state(plan), shelve(group, "Azul Deluxe")
    first = MERGING.merge(typo, azul, by=OPERATOR)
    assert state(plan)["Azul"] == ("Ann Bo Cy", "jokers mosaic", "Ann Bo Cy")
    second = MERGING.merge(azul, last, by=OPERATOR)
    assert state(plan) == {"Azul Deluxe": ("Ann Bo Cy", "jokers mosaic", "Ann Bo Cy")}
    MERGING.undo(second, by=OPERATOR)
    MERGING.undo(first, by=OPERATOR)
    assert state(plan) == before | {"Azul Deluxe": ("", "", "")}


def test_the_record_form_offers_a_merged_games_expansions(group, as_member):
    azul, typo, _ = two_games(group)
    MERGING.merge(typo, azul, by=OPERATOR)
    form = as_member.get(group.url("record_play")).context["form"]
    assert "Jokers" in dict(form.offers["by_game"]["expansions"])["Azul"]


def test_what_came_with_a_merge_can_be_taken_away(group):
    azul, typo, plan = two_games(group)
    MERGING.merge(typo, azul, by=OPERATOR)
    PlayerMerging().merge(player(group, "Cy"), player(group, "Bo"), by=OPERATOR)
    services.set_owned(azul, owned=False, by=acting(group, "Bo"))
    vote(plan, typo, "Bo", wanted=False)  # from a page opened before the merge
    mosaic = Expansion.objects.get(name="Mosaic")
    services.edit_box(azul, services.BoxEdit({}, renamed={mosaic.public_id: ""}), by=OPERATOR)
    assert state(plan) == {"Azul": ("Ann", "jokers", "Ann")}


def test_merged_players_own_and_vote_as_one_until_it_is_undone(group):
    _, _, plan = two_games(group)
    before = state(plan)
    merge = PlayerMerging().merge(player(group, "Bo"), player(group, "Ann"), by=OPERATOR)
    assert state(plan) == {
        "Azool": ("Ann Cy", "jokers mosaic", "Ann Cy"),
        "Azul": ("Ann", "mosaic", "Ann"),
    }
    PlayerMerging().undo(merge, by=OPERATOR)
    assert state(plan) == before


def test_deleting_takes_only_its_own_and_leaves_the_log_readable(group, as_admin):
    _, typo, plan = two_games(group)
    delete_named(typo, MERGING, by=OPERATOR)
    Answer.objects.filter(player__name="Bo").delete()
    delete_named(player(group, "Bo"), PlayerMerging(), by=OPERATOR)
    assert state(plan) == {"Azul": ("Ann", "mosaic", "Ann")}
    assert (Copy.objects.count(), Expansion.objects.count(), Vote.objects.count()) == (1, 1, 1)
    log = text_of(as_admin.get(group.url("log")))
    assert "changed Azool on the shelf" in log
    assert "Owned by Bo and Cy" in log


def test_undoing_an_import_keeps_the_games_that_members_have_since_shelved_or_voted_for(group):
    games = ("Owned", "Timed", "Wanted", "Unwanted")
    rows = [
        f"2024-01-0{n + 1},{game},{seat}"
        for n, game in enumerate(games)
        for seat in ("Ann,2", "Bo,1")
    ]
    import_text(group, "\n".join(["date,game,player,score", *rows]))
    shelve(group, "Owned", owners="Ann")
    shelve(group, "Timed", minutes=30)
    plan = night(group, "Cy Di")
    vote(plan, Game.objects.get(name="Wanted"), "Cy")
    undo_import(Batch.objects.get(), by=OPERATOR)
    assert state(plan) == {
        "Owned": ("Ann", "", ""),
        "Timed": ("", "", ""),
        "Wanted": ("", "", "Cy"),
    }


def test_a_no_that_a_merged_player_s_later_answer_replaces_costs_no_vote(group):
    azul, plan = shelve(group, "Azul"), night(group, days=1)
    say(plan, "Annie", "no")
    say(plan, "Ann", "maybe")
    vote(plan, azul, "Ann")
    PlayerMerging().merge(player(group, "Annie"), player(group, "Ann"), by=OPERATOR)
    assert state(plan) == {"Azul": ("", "", "Ann")}
