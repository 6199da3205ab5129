from groups.access.actors import OPERATOR
from groups.services.merges import PlayerMerging
from tests.backgammon.factories import game, match
from tests.backgammon.play.factories import contest, resigned, under_way
from tests.factories import PlayerFactory
from tests.helpers import text_of


def address(one, other):
    return one.group.url("backgammon_head_to_head", one.public_id, other.public_id)


def test_it_counts_only_what_the_two_won_from_each_other(group, member, admin, as_member):
    game(group, "Mo", "Ada", "gammon", 2)
    game(group, "Ada", "Mo")
    game(group, "Mo", "Gran", "gammon")
    game(group, "Gran", "Ada", "gammon")
    match(group, 3, score=(1, 3), players=("Mo", "Ada"))
    match(group, 3, score=(3, 0), players=("Ada", "Mo"))
    match(group, 5, score=(3, 0), players=("Mo", "Ada"))
    match(group, 3, score=(3, 0), players=("Mo", "Gran"))
    resigned(under_way(contest(member, admin)), 1, "backgammon")

    page = text_of(as_member.get(address(member.player, admin.player)))

    assert "Games won 2 1 Points +6 −6 Gammons 2 0 Matches won 0 2" in page
    assert "From 3 games, 1 of them played here" in page
    assert (page.count("Played here"), page.count("Recorded")) == (1, 2)
    assert "Challenge Ada" in page
    assert "Gran" not in page
    opponents = as_member.get(group.url("backgammon_opponents", member.player.public_id))
    assert address(member.player, admin.player) in opponents.text


def test_its_address_follows_a_merge(group, member, admin, as_member):
    old = PlayerFactory(group=group)
    PlayerMerging().merge(old, admin.player, by=OPERATOR)

    assert as_member.get(address(member.player, old)).url == address(member.player, admin.player)
    own_page = group.url("backgammon_player", admin.player.public_id)
    assert as_member.get(address(admin.player, old)).url == own_page
