"""Reading plans, polls and who is coming."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from groups.models import Group, Player
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import Answer, Apology, Option, Plan, Poll, Repeat, Tick
from groups.nights.planning.schedule import moment
from groups.nights.queries import tonight
from groups.queries import current_players
from scoring.seasons import NIGHT_ENDS

DAY = dt.timedelta(days=1)


def plans() -> QuerySet[Plan]:
    return Plan.objects.select_related("host__merged_into", "repeat").order_by("starts_at", "pk")


def upcoming(group: Group) -> QuerySet[Plan]:
    """Tonight's and later, with those cancelled. Tonight runs on into the small hours."""
    return plans().filter(starts_at__gte=moment(tonight(group), NIGHT_ENDS, group.zone))


def listed_plans(group: Group) -> QuerySet[Plan]:
    """The upcoming nights, less those that an ended repeat leaves and nobody had answered."""
    return upcoming(group).exclude(
        ~Exists(Answer.objects.filter(plan=OuterRef("pk"))), is_dropped=True
    )


def plans_on(night: dt.date) -> list[Plan]:
    """Those not cancelled whose plays carry this date."""
    dates = [night, night + DAY] if night < dt.date.max else [night]
    near = plans().filter(date__in=dates, is_cancelled=False)
    return [plan for plan in near if plan.night == night]


def likeliest_first(night: dt.date) -> list[Plan]:
    """The night's plans: from the latest to have begun, and then from the next to begin."""
    now = timezone.now()
    return sorted(
        plans_on(night), key=lambda plan: (plan.starts_at > now, abs(plan.starts_at - now))
    )


def plan_for(night: dt.date, plan_id: str = "") -> Plan | None:
    """Of two on one date, the one asked for, or else the likelier."""
    return max(likeliest_first(night), key=lambda plan: plan.public_id == plan_id, default=None)


def running_repeats(group: Group) -> QuerySet[Repeat]:
    return Repeat.objects.exclude(until__lt=group.today()).select_related("host").order_by("pk")


def attendances(some: Sequence[Plan]) -> list[Attendance]:
    """For each plan, in the same few queries however many there are."""
    answers = defaultdict(list)
    rows = Answer.objects.filter(plan__in=some).select_related("player__merged_into")
    for answer in rows.prefetch_related("guests"):
        answers[answer.plan_id].append(answer)
    return [Attendance(plan, answers[plan.pk]) for plan in some]


def attendance(plan: Plan) -> Attendance:
    return attendances([plan])[0]


def coming(plan: Plan) -> tuple[list[Player], int]:
    """The players with a place, and how many guests have one."""
    found = attendance(plan)
    return found.players, found.guests


def without_accounts() -> QuerySet[Player]:
    """The players whom an admin may answer for."""
    return current_players().filter(membership=None)


def open_polls(group: Group) -> QuerySet[Poll]:
    """Those with a date still to come."""
    to_come = Option.objects.filter(poll=OuterRef("pk"), date__gte=tonight(group))
    return Poll.objects.filter(Exists(to_come), is_closed=False).order_by("pk")


@dataclass(frozen=True)
class Tally:
    """A date on offer, and who can make it, in the order that they said so."""

    option: Option
    players: list[Player]


def tallies(poll: Poll) -> list[Tally]:
    players: dict[int, dict[Player, None]] = defaultdict(dict)
    ticks = Tick.objects.filter(option__poll=poll).select_related("player__merged_into")
    for tick in ticks.order_by("pk"):
        players[tick.option_id].setdefault(tick.player.current)
    options = Option.objects.filter(poll=poll).order_by("date", "time")
    return [Tally(option, list(players[option.pk])) for option in options]


def sorry(poll: Poll, answers: Sequence[Tally]) -> list[Player]:
    """Those who can make no date. Of two players who were merged, the one with a tick stands."""
    apologies = Apology.objects.filter(poll=poll).select_related("player__merged_into")
    players = dict.fromkeys(each.player.current for each in apologies.order_by("pk"))
    return [player for player in players if not any(player in each.players for each in answers)]
