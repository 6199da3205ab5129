"""Taps that reach the database together, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from backgammon.play.lobby.against_computer import play_computer
from backgammon.play.lobby.challenges import Closed, accept, withdraw
from backgammon.play.lobby.rematches import rematch
from backgammon.play.models import Challenge, Contest
from backgammon.play.terms import Terms
from groups.access.actors import Actor
from scoring.backgammon import Level
from tests.backgammon.play.factories import challenge, contest, send

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*taps):
    """What each (member, service, *arguments) returned, or the `Closed` that it raised."""
    barrier = threading.Barrier(len(taps))

    def tap(member, service, *arguments):
        try:
            with scope(group=member.group):
                connection.ensure_connection()
                barrier.wait()
                return service(*arguments, now=timezone.now(), by=Actor.of(member))
        except Closed as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(taps)) as pool:
        return [future.result() for future in [pool.submit(tap, *each) for each in taps]]


def test_of_two_who_accept_one_gets_the_game_and_the_other_is_told(member, admin, owner):
    for games in range(1, 6):
        made = challenge(member)
        outcomes = at_once((admin, accept, made), (owner, accept, made))

        [started] = [each for each in outcomes if isinstance(each, Contest)]
        [told] = [each for each in outcomes if isinstance(each, Closed)]
        assert str(told) == f"{started.first} accepted it."
        assert Contest.objects.count() == games


def test_a_challenge_is_accepted_or_withdrawn_and_never_both(member, admin):
    for length in range(1, 6):
        made = challenge(member, length=length)
        outcomes = at_once((admin, accept, made), (member, withdraw, made))

        made.refresh_from_db()
        assert sum(isinstance(each, Closed) for each in outcomes) == 1
        assert Contest.objects.filter(length=length).count() == (made.answer == "accepted")


def test_both_asking_for_a_rematch_gives_one_game(member, admin):
    for _ in range(5):
        over = send(contest(member, admin), 0, "leave")
        outcomes = at_once((member, rematch, over), (admin, rematch, over))

        offer = Challenge.objects.get(rematch_of=over)
        assert set(outcomes) == {offer, offer.contest}


def test_a_double_tap_starts_one_game_against_the_computer(group, member):
    for level in Level:
        tap = member, play_computer, group, level, Terms()
        assert set(at_once(tap, tap)) == {Contest.objects.get(level=level)}
