import datetime as dt

import pytest

from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.models import Group
from groups.nights.planning.models import Answer
from groups.replay.recalculation import catch_up_all
from groups.services import members
from ladders.models import Standing
from scoring.plays import Scoring
from shelf.models import Vote
from shelf.suggestions import Suggestions
from shelf.tables import propose_tables
from tests.groups.nights.factories import play
from tests.helpers import board, text_of
from tests.shelf.factories import night, player, shelve, vote


@pytest.fixture(autouse=True)
def _in_august(time_machine):
    time_machine.move_to(dt.datetime(2026, 8, 14, 12, tzinfo=dt.UTC))


def shown(plan, part="reasons"):
    return {each.box.game.name: getattr(each, part) for each in Suggestions(plan).shown}


def tables(plan, *, by_rating=False):
    found = propose_tables(Suggestions(plan), by_rating=by_rating)
    return [(table.suggestion.box.game.name, " ".join(table.names)) for table in found]


def test_games_come_from_the_shelves_of_those_coming_and_fit_the_number_and_time(group):
    shelve(group, "Fits", (2, 4), 60, "Ann")
    shelve(group, "Ours", (4, 8), 20, "group")
    shelve(group, "A mystery", owners="Bo")
    shelve(group, "At home", (2, 4), 30, "Zed")
    shelve(group, "Too small", (2, 3), 30, "Ann")
    shelve(group, "Too big", (5, 9), 30, "Ann")
    shelve(group, "Too long", (2, 4), 61, "Ann")
    doubts = shown(night(group, "Ann Bo Cy", guests=1, minutes=60), "doubts")
    assert list(doubts) == ["Fits", "Ours", "A mystery"]
    assert doubts["A mystery"] == ["Player count not known", "Length not known"]


def test_each_suggestion_says_why(group):
    play(group, "Ann Bo", game="Old", date=dt.date(2025, 8, 20))
    play(group, "Ann Cy", game="Spring", date=dt.date(2026, 3, 2))
    for _ in range(3):
        play(group, "Ann Bo", game="Close")
        play(group, "Ann=Bo", game="Together", scoring=Scoring.CO_OP_WON)
    shelve(group, "Wrapped")
    catch_up_all(group)
    assert shown(night(group, "Ann Bo"))["Together"] == ["Already played tonight"]
    plan = night(group, "Ann Bo", days=1)
    assert list(shown(plan).items()) == [
        ("Close", ["One more play gives it a champion this season"]),
        ("Spring", ["Not played since March", "New to Bo"]),
        ("Wrapped", ["Never played"]),
        ("Old", ["Not played since August 2025"]),
        ("Together", ["Played 3 times"]),
    ]
    assert shown(night(group, "Ann Bo", days=50))["Close"] == ["Played 3 times"]  # next season
    assert board(group, "champions") == []
    play(group, "Bo Ann", game="Close")
    assert board(group, "champions") == [{"game": "Close", "players": ["Ann"]}]
    assert shown(plan)["Close"] == ["Played 4 times"]


def test_a_vote_counts_once_lifts_its_game_and_can_be_withdrawn(group, as_member):
    shelve(group, "Azul", (2, 4), owners="Ann")
    duel = shelve(group, "Duel", (2, 2), owners="Zed")
    plan = night(group, "Ann Bo Mo")
    url = group.url("vote_for_game", plan.public_id)
    for _ in range(2):
        page = as_member.post(url, {"game": duel.public_id}, headers={"HX-Request": "true"})
    assert "Nobody coming owns it. Seats only 2. 1 vote: Mo" in text_of(page)
    assert list(shown(plan)) == ["Duel", "Azul"]
    assert as_member.post(url, {"withdraw": duel.public_id}).url.endswith("#what-to-play")
    assert list(shown(plan)) == ["Azul"]
    for nothing in ({}, {"game": "a\0b"}):  # PostgreSQL cannot compare a null character
        page = as_member.post(url, nothing, headers={"HX-Request": "true"})
        assert "Choose a game" in text_of(page)


def test_only_members_see_it_on_the_plans_page(group, as_member, client):
    Group.objects.update(is_public=True)
    shelve(group, "Azul", (2, 4), owners="Ann")
    url = night(group, "Ann Bo").get_absolute_url()
    assert "What shall we play? For two. " in text_of(as_member.get(url))
    assert "Azul" not in client.get(url).text


def test_a_vote_is_set_aside_while_its_voter_says_no(group):
    azul, plan = shelve(group, "Azul"), night(group, "Ann Bo")
    vote(plan, azul, "Ann Bo")
    for reply, count in (("no", 1), ("maybe", 2)):
        Answer.objects.filter(player__name="Bo").update(reply=reply)
        assert len(shown(plan, "voters")["Azul"]) == count


def test_voting_runs_past_midnight_and_closes_in_the_morning(group, time_machine):
    azul, plan = shelve(group, "Azul"), night(group, "Ann Bo")
    time_machine.move_to(dt.datetime(2026, 8, 15, 1, tzinfo=dt.UTC))
    vote(plan, azul, "Ann")
    time_machine.move_to(dt.datetime(2026, 8, 15, 9, tzinfo=dt.UTC))
    with pytest.raises(Refused, match="is over"):
        vote(plan, azul, "Bo")
    with pytest.raises(Refused, match="is off"):
        vote(night(group, days=3, is_cancelled=True), azul, "Bo")
    assert Vote.objects.count() == 1


def test_too_many_for_one_game_are_split_by_their_votes_or_their_ratings(group):
    azul, heat = shelve(group, "Azul", (2, 3), 9, "Ann"), shelve(group, "Heat", (2, 3), 9, "Bo")
    play(group, "Ann Bo Cy Di")
    for name, rating in {"Ann": 1300, "Bo": 1200, "Cy": 1000, "Di": 900}.items():
        Standing.objects.filter(player__name=name).update(rating=rating)
    plan = night(group, "Ann Bo Cy Di")
    vote(plan, heat, "Ann Bo")
    vote(plan, azul, "Cy")
    assert Suggestions(plan).must_split
    assert tables(plan) == [("Heat", "Ann Bo"), ("Azul", "Cy Di")]
    assert tables(plan, by_rating=True) == [("Heat", "Ann Di"), ("Azul", "Bo Cy")]
    assert tables(night(group, "Ann Bo Cy")) == []


def test_a_game_has_only_as_many_tables_as_there_are_copies(group):
    shelve(group, "Duel", (2, 2), owners="Ann Zed")
    plan = night(group, "Ann Bo Cy", guests=1)
    assert tables(plan) == []
    shelve(group, "Duel", owners="group")
    assert tables(plan) == [("Duel", "Cy 1 guest"), ("Duel", "Ann Bo")]


def test_a_guest_sits_with_the_player_who_brought_them(group):
    azul, heat = shelve(group, "Azul", (2, 3), 9, "Ann"), shelve(group, "Heat", (2, 3), 9, "Bo")
    play(group, "Ann Bo Cy Di Ed")
    for name, rating in {"Ann": 1300, "Bo": 1200, "Cy": 1100, "Di": 1050, "Ed": 900}.items():
        Standing.objects.filter(player__name=name).update(rating=rating)
    plan = night(group, "Ann Bo Cy Di Ed", guests=1)
    vote(plan, heat, "Ann Bo")
    vote(plan, azul, "Cy Ed")
    assert dict(tables(plan)) == {"Heat": "Ann Bo Di", "Azul": "Cy Ed 1 guest"}
    balanced = {names for _, names in tables(plan, by_rating=True)}
    assert balanced == {"Ann Ed 1 guest", "Bo Cy Di"}


def test_the_votes_of_a_removed_member_stop_counting(group, member):
    azul, plan = shelve(group, "Azul"), night(group, "Ann Bo Mo", days=1)
    vote(plan, azul, "Ann Mo")
    members.remove(member, by=OPERATOR)
    assert [voter.name for voter in shown(plan, "voters")["Azul"]] == ["Ann"]


def test_deleting_says_what_goes_from_the_shelf_and_the_plans(group, as_admin):
    azul = shelve(group, "Azul", owners="Ann")
    assert "comes off every shelf" in text_of(as_admin.get(f"{azul.get_absolute_url()}delete/"))
    url = f"{player(group, 'Ann').get_absolute_url()}delete/"
    assert "their votes and their shelf go too" in text_of(as_admin.get(url))
