import datetime as dt
import re

import pytest

from backgammon.play.lobby.challenges import MOST_CHALLENGES
from backgammon.play.lobby.seats import MOST_AGAINST_PEOPLE
from backgammon.play.models import Challenge, Contest
from backgammon.play.terms import Clock, Terms
from groups.access.actors import OPERATOR
from groups.models import Group, Membership, Player
from groups.services import members
from groups.services.accounts import delete_account
from groups.services.deleting import delete_named
from groups.services.merges import PlayerMerging
from tests.backgammon.factories import game
from tests.backgammon.play.factories import challenge, contest
from tests.backgammon.play.lobby.steps import address_of, answer, page_of, press, visit
from tests.factories import GroupFactory, MembershipFactory, PlayerFactory
from tests.helpers import client_for, text_of

FORM = {"length": "5", "with_cube": "on", "with_hints": "on", "clock": "3-days"}


def send(member, opponent="", **changes):
    return press(member, "backgammon_challenge", **{**FORM, "opponent": opponent, **changes})


def test_a_challenge_sent_twice_and_accepted_twice_is_one_game_on_its_terms(member, admin):
    pages = [send(member, admin.player.public_id) for _ in range(2)]
    made = Challenge.objects.get()
    assert {address_of(page) for page in pages} == {made.get_absolute_url()}
    assert f"http://testserver{made.get_absolute_url()}</textarea>" in pages[0].text

    boards = [answer(admin, "accept", made) for _ in range(2)]

    started = Contest.objects.get()
    assert {address_of(page) for page in boards} == {started.get_absolute_url()}
    assert started.players == (admin.player, member.player)
    assert started.terms == Terms(5, with_cube=True, with_hints=True, clock=Clock.THREE_DAYS)


@pytest.mark.parametrize(
    ("offered", "pressed", "agreed"),
    [(True, {}, True), (True, {"without_hints": ""}, False), (False, {"with_hints": "on"}, False)],
)
def test_hints_need_both_to_agree(member, admin, offered, pressed, agreed):
    answer(admin, "accept", challenge(member, admin, with_hints=offered), **pressed)
    assert Contest.objects.get().with_hints is agreed


def test_the_waiting_page_reloads_into_the_board_and_an_onlookers_does_not(member, admin, owner):
    made, waiting = challenge(member), client_for(member.user)
    url, htmx = made.get_absolute_url(), {"HX-Request": "true"}
    assert "HX-Refresh" not in waiting.get(url, headers=htmx)

    answer(admin, "accept", made)

    assert waiting.get(url, headers=htmx)["HX-Refresh"] == "true"
    assert waiting.get(url).url == Contest.objects.get().get_absolute_url()
    assert "Ada accepted it. Watch" in page_of(made, owner)
    assert "Too late" in text_of(answer(owner, "accept", made))


def test_only_the_right_player_can_give_each_answer(member, admin, owner):
    direct, to_anyone = challenge(member, admin), challenge(member)
    for who, verb, which, why in [
        (owner, "accept", direct, "for somebody else"),
        (member, "accept", to_anyone, "for somebody else"),
        (owner, "decline", direct, "Only the player who was challenged"),
        (admin, "decline", to_anyone, "Only the player who was challenged"),
        (admin, "withdraw", direct, "Only the challenger"),
    ]:
        assert why in text_of(answer(who, verb, which))
    assert Challenge.objects.filter(answer="").count() == 2


def test_declining_and_withdrawing_are_harmless_twice_and_final(member, admin):
    declined, withdrawn = challenge(member, admin), challenge(member, admin, length=3)
    for _ in range(2):
        assert "Challenge declined." in text_of(answer(admin, "decline", declined))
        assert "Challenge withdrawn." in text_of(answer(member, "withdraw", withdrawn))

    assert "Ada declined it." in text_of(answer(admin, "accept", declined))
    assert "Mo withdrew it." in text_of(answer(admin, "accept", withdrawn))
    assert not Contest.objects.exists()


@pytest.mark.parametrize(("kind", "minutes"), [(Clock.LIVE, 30), (Clock.ONE_DAY, 7 * 24 * 60)])
def test_it_lapses_by_the_clock(clock, member, admin, kind, minutes):
    made = challenge(member, admin, clock=kind)
    clock.shift(dt.timedelta(minutes=minutes, seconds=-1))
    assert "Lapses in under a minute" in visit(admin, "backgammon_play")

    clock.shift(1)

    assert "Mo challenges" not in visit(admin, "backgammon_play")
    assert "It lapsed" in text_of(answer(admin, "accept", made))
    assert challenge(member, admin, clock=kind) != made


def test_a_live_game_withdraws_both_players_other_live_challenges(member, admin, owner):
    others = [challenge(each, owner, clock=Clock.LIVE) for each in (member, admin)]
    by_post = challenge(member, owner)

    answer(admin, "accept", challenge(member, admin, clock=Clock.LIVE))

    assert all("began another live game" in page_of(each, owner) for each in others)
    assert "Accept" in page_of(by_post, owner)


def retire(member):
    Player.objects.filter(pk=member.player_id).update(is_retired=True)


@pytest.mark.parametrize("is_challenger", [True, False])
@pytest.mark.parametrize(
    ("befall", "why"),
    [
        (retire, "Mo has retired."),
        (lambda member: members.remove(member, by=OPERATOR), "Mo no longer has an account"),
        (lambda member: delete_account(member.user, anonymous=True), "no longer has an account"),
    ],
)
def test_losing_a_player_closes_it_and_says_why(member, admin, owner, is_challenger, befall, why):
    made = challenge(member, admin) if is_challenger else challenge(admin, member)

    befall(member)

    assert why in page_of(made, admin)
    assert "Lapses in" not in visit(admin, "backgammon_play")
    assert why in text_of(answer(admin, "accept", made))


def test_it_follows_a_merged_player_until_its_two_are_one(member, admin):
    made, kept = challenge(member, admin), PlayerFactory(group=member.group, name="Maureen")
    PlayerMerging().merge(member.player, kept, by=OPERATOR)
    assert "Maureen challenges you" in visit(admin, "backgammon_play")
    assert "You challenged Ada" in visit(member, "backgammon_play")

    members.undo_claim(Membership.objects.get(pk=member.pk), by=OPERATOR)
    PlayerMerging().merge(kept, admin.player, by=OPERATOR)

    assert "merged into one" in text_of(answer(admin, "accept", made))


def test_it_is_deleted_with_its_player(member, admin):
    challenge(member, admin)
    player = member.player
    members.undo_claim(member, by=OPERATOR)
    delete_named(player, PlayerMerging(), by=OPERATOR)
    assert not Challenge.objects.exists()


def test_its_link_says_that_backgammon_is_off(group, member, admin):
    made = challenge(member, admin)
    Group.objects.update(activities=["nights"])
    assert "Backgammon has been switched off" in page_of(made, admin)
    assert answer(admin, "accept", made).status_code == 404


def test_the_form_says_who_cannot_be_challenged_before_and_after_it_is_sent(group, member, admin):
    retire(admin)
    for player, why in [
        (admin.player, "Ada has retired, so cannot be challenged."),
        (PlayerFactory(group=group, name="Gran"), "Gran has no account in this group"),
        (member.player, "You cannot challenge yourself."),
        (PlayerFactory(group=GroupFactory()), "That player is not in this group."),
    ]:
        assert why in visit(member, "backgammon_challenge", opponent=player.public_id)
        assert why in text_of(send(member, player.public_id))
    assert "between 1 and 25" in visit(member, "backgammon_challenge", length="26")
    assert "between 1 and 25" in text_of(send(member, length="0"))
    assert not Challenge.objects.exists()


def test_the_form_starts_from_its_address_and_then_from_last_time(group, member, admin, as_member):
    challenge(member, length=7, with_cube=False, clock=Clock.ONE_DAY)
    query = {"opponent": admin.player.public_id, "length": "3"}

    page = as_member.get(group.url("backgammon_challenge"), query).text

    assert f'value="{admin.player.public_id}" selected' in page
    assert 'value="3" selected' in page
    assert re.findall(r'value="([\w-]+)"[^>]* checked|(with_\w+)"[^>]* checked', page) == [
        ("1-day", "")
    ]


def test_the_stakes_are_those_that_the_result_then_moves(group, member, admin):
    game(group, "Mo", "Ada")  # 1516 to 1484
    page = page_of(challenge(member, admin, length=4), admin)

    assert "If Ada wins a game Ada +1 pt +17.5 Elo Mo −1 pt −17.5 Elo" in page
    assert "If Mo wins a game Mo +1 pt +14.5 Elo Ada −1 pt −14.5 Elo" in page
    assert "If Ada wins the match Ada +20.0 match rating Mo −20.0 match rating" in page
    assert "4 × K 5 × √4 × (1 − 0.5) = 20.0 gained" in page


def test_there_is_a_limit_to_challenges_and_to_games(group, member, admin, owner):
    made = [challenge(member, length=length + 1) for length in range(MOST_CHALLENGES)]
    assert "You have 10 challenges waiting" in text_of(send(member))

    for _ in range(MOST_AGAINST_PEOPLE):
        contest(member, owner)

    assert "Mo has 20 unfinished games" in text_of(answer(admin, "accept", made[0]))
    assert "You have 20 unfinished games" in text_of(send(owner))


def test_a_member_with_no_player_is_asked_to_claim_one(group, member):
    made, newcomer = challenge(member), MembershipFactory(group=group, player=None)
    assert "Claim your player" in visit(newcomer, "backgammon_play")
    assert "Claim your player" in visit(newcomer, "backgammon_challenge")
    assert "Claim your player first" in text_of(answer(newcomer, "accept", made))
    assert "Claim your player" in text_of(press(newcomer, "backgammon_start", level="easy"))
    assert not Contest.objects.exists()
