"""The midnight reset, which logs each day's winners. Days close by the clock even without it."""

import datetime as dt
from collections import defaultdict
from functools import partial

from django.db.models import F, Q
from django_scopes import scopes_disabled

from dailies.models import DAILIES, Leader, Rules
from dailies.rulebook import Rulebook
from groups.access.actors import CLOCK
from groups.background.jobs import for_each
from groups.models import Group, Progress
from groups.writes.writing import writing
from scoring.days import DAY


def midnight_reset(now: dt.datetime) -> None:
    """The job: finalise each day that has closed, and name its winner in the change log."""
    with scopes_disabled():
        due = Rules.objects.filter(Q(reset_at__lte=now) | ~Q(reset_zone=F("group__time_zone")))
        groups = list(Group.objects.filter(pk__in=due.values("group")))
    for_each(groups, "midnight_reset", partial(_finalise, now=now))


def _finalise(group: Group, now: dt.datetime) -> None:
    with writing(group, CLOCK) as write:
        if Progress.objects.filter(activity=DAILIES, stale_from__isnull=False).exists():
            return  # the leaders may be about to change, so leave it for the next minute
        rulebook = Rulebook(group)
        last = rulebook.last_final_day(now)
        leaders = Leader.objects.filter(date__gt=rulebook.rules.finalised_to, date__lte=last)
        winners = defaultdict(list)
        for date, player in leaders.order_by("date").values_list("date", "player__public_id"):
            winners[date].append(player)
        for date, players in winners.items():
            write.log(
                "day", "finalised", activity=DAILIES, after={"date": date, "winners": players}
            )
        Rules.objects.update(
            finalised_to=max(last, rulebook.rules.finalised_to),
            reset_at=rulebook.final_at(last + DAY),
            reset_zone=group.time_zone,
        )
