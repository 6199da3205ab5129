"""Contests for tests, and ways to carry them on."""

from dataclasses import replace
from random import Random

from django.utils import timezone

from backgammon.engine.dice import Throw
from backgammon.engine.plays import legal_plays
from backgammon.engine.state import Phase
from backgammon.play import queries
from backgammon.play.lobby.challenges import make_challenge
from backgammon.play.models import Contest
from backgammon.play.moves import Request
from backgammon.play.requests import carry_out
from backgammon.play.starting import start_contest
from backgammon.play.stored import state_as_json
from backgammon.play.terms import Terms
from groups.access.actors import Actor
from groups.models import Membership
from scoring.backgammon import Level, Result


def contest(member, opponent="easy", *, seed="test", **terms):
    """Between a membership and another, or a level."""
    other = Level(opponent) if isinstance(opponent, str) else opponent.player
    return start_contest(
        member.group, member.player, other, Terms(**terms), now=timezone.now(), seed=seed
    )


def send(contest, side, action, *, version=None, **details):
    """One side's request, from the contest as it now stands. Returns it afterwards."""
    contest = queries.afresh(contest)
    by = Actor.of(Membership.objects.get(player=contest.players[side]))
    request = Request(version or contest.version, action, **details)
    return carry_out(contest, request, now=timezone.now(), by=by)


def step(contest, dice=None):
    """The side that is waited for rolls, takes or makes any legal play."""
    contest = queries.afresh(contest)
    state, side = contest.state, contest.waiting_for
    if state.phase is Phase.PLAY:
        plays = [*legal_plays(state.position, state.dice).values()]
        return send(contest, side, "play", moves=(dice or Random(0)).choice(plays))
    actions = {Phase.DOUBLED: "take", Phase.RESIGNING: "accept", Phase.OVER: "next"}
    return send(contest, side, actions.get(state.phase, "roll"))


def until(contest, is_there):
    dice = Random(0)
    contest = queries.afresh(contest)
    while not is_there(contest):
        contest = step(contest, dice)
    return contest


def under_way(contest):
    """Until both people have moved."""
    return until(contest, lambda each: each.game_counts)


def resigned(contest, side, result="single"):
    """The game in play, lost by `side` at its next turn."""
    contest = until(contest, lambda each: each.state.waiting_for == side)
    return step(send(contest, side, "resign", result=Result(result)))


def rearranged(contest, *, dice=None, **state):
    """With its state altered. Its events no longer lead there, so the game cannot be finished."""
    throw = Throw(1, dice) if dice else None
    state = replace(queries.afresh(contest).state, throw=throw, **state)
    Contest.objects.filter(pk=contest.pk).update(
        stored_state=state_as_json(state), waiting_for=state.waiting_for, throws=1
    )
    return queries.afresh(contest)


def challenge(member, opponent=None, **terms):
    """From a membership to another, or to anyone."""
    other = opponent and opponent.player
    return make_challenge(
        member.group, other, Terms(**terms), now=timezone.now(), by=Actor.of(member)
    )
