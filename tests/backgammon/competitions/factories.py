import datetime as dt

from backgammon.competitions import queries
from backgammon.competitions.models import Title
from backgammon.competitions.services import setting_up
from groups.access.actors import OPERATOR
from groups.models import Player
from groups.replay.recalculation import catch_up_all, differences
from tests.backgammon.factories import match

FOUR = ("Ann", "Bo", "Cy", "Di")


def competition(group, names=FOUR, *, name, kind, length=5, sign_up=False, **terms):
    plan = setting_up.Plan(name, kind, length, **terms)
    return setting_up.create(group, plan, names, by=OPERATOR, sign_up=sign_up)


def cup(group, names=FOUR, **options):
    return competition(group, names, **{"name": "The Cup", "kind": "knockout", **options})


def league(group, names=FOUR, **options):
    return competition(group, names, **{"name": "The League", "kind": "round-robin", **options})


def beat(group, winner, loser, points=0, *, length=5, **options):
    return match(group, length, score=(length, points), players=(winner, loser), **options)


def days_ago(group, days):
    return group.today() - dt.timedelta(days=days)


def player(name):
    return Player.objects.get(name=name)


def results(of):
    """Each fixture's players and winner, once they are up to date and equal to a replay."""
    catch_up_all(of.group)
    assert [str(wrong) for wrong in differences(of.group)] == []
    return [
        tuple(each and each.name for each in (fixture.first, fixture.second, fixture.winner))
        for fixture in queries.fixtures(of).exclude(outcome="bye")
    ]


def champions(of):
    results(of)
    return sorted(title.player.name for title in Title.objects.filter(competition=of))
