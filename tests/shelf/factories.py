import datetime as dt

from groups.access.actors import OPERATOR, Actor
from groups.models import Player, Role
from groups.nights.planning.models import Answer, Guest, Plan
from shelf import services
from tests.factories import PlayerFactory


def player(group, name):
    return Player.objects.filter(name=name).first() or PlayerFactory(group=group, name=name)


def acting(group, name):
    return Actor(Role.MEMBER, player=player(group, name))


def shelve(group, name, counts=(None, None), minutes=None, owners="", expansions=()):
    """`owners` is names, in which "group" is the group."""
    figures = dict(zip(services.FIGURES, (*counts, minutes), strict=True))
    copies = {None if who == "group" else player(group, who): True for who in owners.split()}
    edit = services.BoxEdit(figures, copies, {}, expansions)
    return services.add_game(group, name, edit, by=OPERATOR)[0]


def night(group, coming="", *, guests=0, days=0, **details):
    date, time = group.today() + dt.timedelta(days), dt.time(19)
    starts_at = dt.datetime.combine(date, time, group.zone)
    plan = Plan.objects.create(group=group, date=date, time=time, starts_at=starts_at, **details)
    for turn, name in enumerate(coming.split()):
        answer = Answer.objects.create(
            group=group, plan=plan, player=player(group, name), reply="yes", turn=turn
        )
    for turn in range(guests):
        Guest.objects.create(group=group, answer=answer, turn=100 + turn)
    return plan


def vote(plan, game, names, *, wanted=True):
    for name in names.split():
        services.vote(plan, game, wanted=wanted, by=acting(plan.group, name))
