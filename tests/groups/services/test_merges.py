import pytest

from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.models import Membership, Player
from groups.nights.models import Game
from groups.nights.services.games import MERGING
from groups.services.merges import PlayerMerging
from tests.groups.nights.factories import play
from tests.helpers import board, column, text_of


def named(name):
    return Player.objects.get(name=name)


def merge_url(source, target):
    route = f"merge_{source._meta.model_name}"
    return f"{source.group.url(route, source.public_id)}?into={target.public_id}"


def ratings(group):
    return column(board(group, "rating"), "rating")


def test_players_are_merged_after_a_preview_and_parted_again(group, as_admin):
    play(group, "Tom Bo")
    play(group, "Thomas Bo")
    apart, tom, thomas = ratings(group), named("Tom"), named("Thomas")
    assert "Tom 1 play, to be moved" in text_of(as_admin.get(merge_url(tom, thomas)))
    as_admin.post(merge_url(tom, thomas))
    assert ratings(group) == {"Thomas": 1031, "Bo": 969}
    assert as_admin.get(tom.get_absolute_url()).url == thomas.get_absolute_url()

    play(group, "tom=Bo")
    undo = group.url("unmerge_player", tom.public_id)
    assert undo in as_admin.get(group.url("edit_player", thomas.public_id)).text
    as_admin.post(undo)
    assert ratings(group) == apart
    assert column(board(group, "league"), "plays") == {"Tom": 1, "Thomas": 2, "Bo": 3}
    assert "undid the merge of Tom into Thomas" in text_of(as_admin.get(group.url("log")))


def test_two_who_sat_in_one_play_are_not_merged(group, as_admin):
    play(group, "Tom Thomas")
    for request in (as_admin.get, as_admin.post):
        page = text_of(request(merge_url(named("Tom"), named("Thomas"))))
        assert "were both in one play" in page
    assert len(ratings(group)) == 2


def test_a_claim_follows_a_merge_and_its_undoing(group, member, admin):
    play(group, "Maureen Bo")
    with pytest.raises(Refused, match="claimed by different members"):
        PlayerMerging().merge(member.player, admin.player, by=OPERATOR)
    merge = PlayerMerging().merge(named("Mo"), named("Maureen"), by=OPERATOR)
    assert Membership.objects.get(pk=member.pk).player.name == "Maureen"
    PlayerMerging().undo(merge, by=OPERATOR)
    assert Membership.objects.get(pk=member.pk).player.name == "Mo"


def test_a_chain_of_merges_is_undone_from_its_end(group):
    for name in "ABC":
        play(group, f"{name} Bo")
    apart, merging = ratings(group), PlayerMerging()
    first = merging.merge(named("A"), named("B"), by=OPERATOR)
    second = merging.merge(named("B"), named("C"), by=OPERATOR)
    with pytest.raises(Refused, match="First undo the later merge"):
        merging.undo(first, by=OPERATOR)
    merging.undo(second, by=OPERATOR)
    merging.undo(first, by=OPERATOR)
    assert ratings(group) == apart


def test_merged_games_share_the_survivors_figures_and_champion(group, as_admin):
    for name in ["Azul", "Azul", "Azule", "Azule"]:
        play(group, "Ann Bo", game=name)
    wrong, right = Game.objects.get(name="Azule"), Game.objects.get(name="Azul")
    as_admin.post(merge_url(wrong, right))
    assert board(group, "champions") == [{"game": "Azul", "players": ["Ann"]}]
    assert MERGING.merged_into(right) == [wrong]
    assert "merged Azule into Azul" in text_of(as_admin.get(group.url("log")))
    as_admin.post(group.url("unmerge_game", wrong.public_id))
    assert board(group, "champions") == []


def test_renaming_is_previewed(group, as_admin):
    game = play(group, "Tom Bo").game
    url, form = (
        group.url("edit_player", named("Tom").public_id),
        {"name": "Thomas", "was_called": "Tom"},
    )
    assert "Tom will become Thomas in 1 play" in text_of(as_admin.post(url, form))
    assert "merge them" in text_of(as_admin.post(url, {**form, "name": "bo"}))
    assert "Tom" in ratings(group)
    as_admin.post(url, {**form, "confirmed": ""})
    assert "Thomas" in ratings(group)

    url, form = (
        group.url("edit_game", game.public_id),
        {**game.snapshot(), "name": "Tiles", "version": 1},
    )
    assert "Azul will become Tiles in 1 play" in text_of(as_admin.post(url, form))
    as_admin.post(url, {**form, "confirmed": ""})
    assert Game.objects.get().name == "Tiles"


def test_a_retired_player_leaves_the_pickers_and_ratings_and_stays_in_history(group, as_admin):
    play(group, "Tom Bo")
    form = {"name": "Tom", "was_called": "Tom", "is_retired": "on"}
    as_admin.post(group.url("edit_player", named("Tom").public_id), form)
    assert board(group, "rating") == [
        {"position": 1, "player": "Bo", "rating": 984, "rank": "Shuffler"}
    ]
    assert "Tom" in column(board(group, "league"), "points")
    assert named("Tom") not in as_admin.get(group.url("record_play")).context["pickers"].players
