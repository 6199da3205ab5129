from backgammon.models import Game, Match
from backgammon.play.models import Challenge, Contest
from backgammon.play.terms import Clock, Terms
from groups.access.actors import OPERATOR
from groups.services import members
from groups.streams import nudges
from tests.backgammon.play.factories import challenge, contest, resigned, send, until
from tests.backgammon.play.lobby.steps import address_of, answer, press, visit
from tests.helpers import client_for, text_of


def ask(member, over):
    return press(member, "backgammon_rematch", over.public_id)


def finish_card(member, over):
    url = member.group.url("backgammon_moves", over.public_id)
    return client_for(member.user).get(url).json()["state"]["finish"]


def test_against_the_computer_it_starts_at_once_on_the_same_terms(member):
    over = send(contest(member, "hard", length=3, with_cube=False), 0, "leave")

    pages = [ask(member, over) for _ in range(2)]

    again = Contest.objects.get(ended_at=None)
    assert {address_of(page) for page in pages} == {again.get_absolute_url()}
    assert (again.level, again.terms) == ("hard", Terms(3, with_cube=False))


def test_between_people_it_is_offered_on_the_card_and_has_the_terms_first_agreed(
    member, admin, monkeypatch
):
    offered = challenge(member, admin, length=3, with_hints=True, clock=Clock.LIVE)
    answer(admin, "accept", offered, without_hints="")
    adjourned = send(send(Contest.objects.get(), 0, "adjourn"), 1, "adjourn")
    over, told = send(adjourned, 0, "leave"), []
    assert over.clock == Clock.THREE_DAYS
    monkeypatch.setattr(nudges, "nudge_now", lambda group, *said: told.append(said))

    assert "Waiting for Ada" in text_of(ask(member, over))
    assert "Waiting for Ada" in text_of(ask(member, over))
    assert (over.topic, None) in told
    assert "Rematch offered" in finish_card(member, over)
    assert "Mo wants a rematch" in finish_card(admin, over)

    pages = [ask(each, over) for each in (admin, admin, member)]

    again = Contest.objects.get(ended_at=None)
    assert {address_of(page) for page in pages} == {again.get_absolute_url()}
    assert again.terms == Terms(3, clock=Clock.LIVE)
    assert again.get_absolute_url() in finish_card(member, over)


def test_it_can_be_asked_for_again_once_declined_or_played(member, admin):
    over = send(contest(member, admin), 0, "leave")
    ask(member, over)
    answer(admin, "decline", Challenge.objects.get())
    assert "Waiting for Mo" in text_of(ask(admin, over))

    ask(member, over)
    send(Contest.objects.get(ended_at=None), 0, "leave")

    assert "Waiting for Ada" in text_of(ask(member, over))


def test_it_says_why_there_can_be_none(member, admin, owner):
    going = contest(member, admin)
    assert "Finish this one" in text_of(ask(member, going))
    over = send(going, 0, "leave")
    assert "Only its players" in text_of(ask(owner, over))

    members.remove(admin, by=OPERATOR)

    assert "Ada has no account" in finish_card(member, over)
    assert "Ada has no account" in text_of(ask(member, over))


def test_a_played_results_page_leads_to_its_board_and_then_offers_a_rematch(member, admin, owner):
    going = resigned(until(contest(member, admin, length=2), lambda each: each.events), 0)
    pages = [
        ("backgammon_game", Game.objects.get().public_id),
        ("backgammon_match", Match.objects.get().public_id),
    ]
    for page in pages:
        assert "Carry on with the match" in visit(member, *page)
        assert "Watch the match" in visit(owner, *page)

    send(going, 0, "leave")

    for page in pages:
        assert "Rematch" in visit(member, *page)
        assert "Rematch" not in visit(owner, *page)


def test_a_played_game_does_not_offer_to_type_in_another(member):
    send(contest(member), 0, "leave")
    page = visit(member, "backgammon_game", Game.objects.get().public_id)
    assert "Rematch" in page
    assert "Play again" not in page
