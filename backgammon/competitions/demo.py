"""The invented club's cup, which is over, and its league, which is under way."""

import datetime as dt
from random import Random

from backgammon.competitions import queries
from backgammon.competitions.models import Competition, Format, Seeding
from backgammon.competitions.services import setting_up
from backgammon.competitions.services.common import catch_up
from backgammon.competitions.services.setting_up import Plan
from backgammon.inputs import MatchInput, Sitting
from backgammon.services.matches import record_match
from groups.access.actors import OPERATOR
from groups.models import Group
from groups.services.demo import REGULARS
from groups.writes.writing import writing

FORTNIGHT = dt.timedelta(days=14)


def add_competitions(group: Group) -> None:
    """Their lengths are ones that the club's other matches do not use."""
    dice, today = Random(7), group.today()  # noqa: S311
    seeds = [REGULARS[n] for n in (3, 4, 0, 2, 6, 1, 5)]
    for name, kind, growth, days_ago, players, unplayed in (
        ("The Anchor Cup", Format.KNOCKOUT, 2, 130, seeds, 0),
        ("The Club League", Format.ROUND_ROBIN, 0, 47, seeds[:6], 5),
    ):
        start = today - dt.timedelta(days=days_ago)
        plan = Plan(
            name,
            kind,
            11,
            Seeding.LISTED,
            growth=growth,
            starts_on=start,
            first_due=start + FORTNIGHT,
        )
        competition = setting_up.create(group, plan, players, by=OPERATOR)
        while queries.open_fixtures().filter(competition=competition).count() > unplayed:
            _play_next(competition, dice, start)


def _play_next(competition: Competition, dice: Random, start: dt.date) -> None:
    fixture = queries.fixtures(competition).filter(winner=None).select_related("first", "second")[0]
    date = start + (fixture.round - 1) * FORTNIGHT + dt.timedelta(days=fixture.number)
    score = fixture.length, dice.randrange(3, fixture.length)
    sitting = Sitting(date, score=score if dice.random() < 0.6 else score[::-1])
    group = competition.group
    with writing(group, OPERATOR) as write:
        record_match(
            group,
            MatchInput((str(fixture.first), str(fixture.second)), fixture.length, sitting),
            by=OPERATOR,
        )
        catch_up(write)
