import datetime as dt

from groups.access.actors import OPERATOR, Actor
from groups.models import Player, Role
from groups.nights.planning import queries
from groups.nights.planning.models import Reply
from groups.nights.planning.schedule import WEEK, Every, Rule
from groups.nights.planning.services import answers, plans, polls, repeats
from groups.nights.planning.services.checks import DetailsInput
from tests.factories import PlayerFactory

EVENING = dt.time(19, 30)


def named(group, name):
    return Player.objects.filter(name=name).first() or PlayerFactory(group=group, name=name)


def plan(group, date=None, time=EVENING, by=OPERATOR, **details):
    date = date or group.today() + WEEK
    return plans.plan_night(group, date, time, DetailsInput(**details), by=by)


def repeat(group, first=None, every=Every.WEEK, until=None, time=EVENING, **details):
    rule = Rule(every, first or group.today() + WEEK, until)
    return repeats.start_repeat(group, rule, time, DetailsInput(**details), by=OPERATOR).repeat


def poll(group, **details):
    dates = {(group.today() + WEEK * n, EVENING): "" for n in (1, 2)}
    return polls.offer_dates(group, dates, DetailsInput(**details), by=OPERATOR)


def say(night, names, reply="yes", guests=None):
    for name in names.split():
        player = named(night.group, name)
        by = Actor(Role.MEMBER, player=player)
        answers.answer(night, player, Reply(reply), guests=guests, by=by)


def tick(option, names, can=True):
    for name in names.split():
        player = named(option.group, name)
        polls.tick(option, player, can=can, by=Actor(Role.MEMBER, player=player))


def queue(night):
    """Those with a place, and those waiting."""
    night.refresh_from_db()
    found = queries.attendance(night)
    return [str(each) for each in found.placed], [str(each) for each in found.waiting]
