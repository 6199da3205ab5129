from backgammon.inputs import GameInput, Side
from backgammon.models import Game
from backgammon.services.games import correct_game
from backgammon.services.matches import resume_match
from groups.access.actors import OPERATOR
from groups.models import Player
from groups.services.merges import PlayerMerging
from tests.backgammon.factories import game, match, sitting
from tests.factories import PlayerFactory


def merge_ann_into_annie(group):
    annie = PlayerFactory(group=group, name="Annie")
    return PlayerMerging().merge(Player.objects.get(name="Ann"), annie, by=OPERATOR)


def games():
    return [str(each) for each in Game.objects.order_by("pk")]


def test_a_match_resumed_since_a_merge_goes_back_with_all_its_games(group):
    begun = match(group, 5, [0], players=("Ann", "Cy"))
    merge = merge_ann_into_annie(group)
    resume_match(begun, sitting(group, [0, 1]), version=None, by=OPERATOR)
    game(group, "Annie", "Cy")

    PlayerMerging().undo(merge, by=OPERATOR)

    assert games() == ["Ann beat Cy", "Ann beat Cy", "Cy beat Ann", "Annie beat Cy"]


def test_a_game_turned_round_since_a_merge_goes_back(group):
    played = game(group, "Ann", "Cy")
    merge = merge_ann_into_annie(group)
    turned = GameInput(played.date, Side("Cy"), Side("Annie"))
    correct_game(played, turned, version=None, by=OPERATOR)

    PlayerMerging().undo(merge, by=OPERATOR)

    assert games() == ["Cy beat Ann"]


def test_an_undo_leaves_a_result_that_a_later_merge_brought(group):
    played = game(group, "Ann", "Cy")
    first = merge_ann_into_annie(group)
    corrected = GameInput(played.date, Side("Bo"), Side("Cy"))
    correct_game(played, corrected, version=None, by=OPERATOR)
    cy, annie = (Player.objects.get(name=name) for name in ("Cy", "Annie"))
    second = PlayerMerging().merge(cy, annie, by=OPERATOR)

    for merge in (first, second):
        PlayerMerging().undo(merge, by=OPERATOR)

    assert games() == ["Bo beat Cy"]
