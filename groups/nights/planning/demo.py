"""The demo group's plans: a weekly night that is full, and a poll for a longer day."""

import datetime as dt

from groups.access.actors import OPERATOR, Actor
from groups.models import Group, Player, Role
from groups.nights.planning import queries
from groups.nights.planning.models import Reply
from groups.nights.planning.schedule import WEEK, Every, Rule
from groups.nights.planning.services import answers, polls, repeats
from groups.nights.planning.services.checks import DetailsInput
from groups.services.demo import REGULARS

# For each regular in turn. The last have not answered.
REPLIES = (*[Reply.YES] * 4, Reply.MAYBE, Reply.YES, Reply.NO, Reply.YES)
SATURDAY = 5


def add_plans(group: Group) -> None:
    by_name = {player.name: player for player in Player.objects.filter(name__in=REGULARS)}
    players, today = [by_name[name] for name in REGULARS], group.today()
    details = DetailsInput(place="The back room", host=players[0], limit=6, minutes=210)
    rule = Rule(Every.WEEK, today + WEEK)
    plan = repeats.start_repeat(group, rule, dt.time(19, 30), details, by=OPERATOR)
    for number, (player, reply) in enumerate(zip(players, REPLIES, strict=False)):
        answers.answer(plan, player, reply, guests=int(number == 2), by=_as(player))

    saturday = today + WEEK * 2 + dt.timedelta((SATURDAY - today.weekday()) % 7)
    dates = {(saturday + WEEK * n, dt.time(11)): "" for n in range(3)}
    details = DetailsInput("The long games day", "Tom’s kitchen", players[1], minutes=480)
    poll = polls.offer_dates(group, dates, details, by=OPERATOR)
    for step, tally in zip((3, 1, 2), queries.tallies(poll), strict=True):
        for player in players[1:8:step]:
            polls.tick(tally.option, player, can=True, by=_as(player))


def _as(player: Player) -> Actor:
    return Actor(Role.MEMBER, player=player)
