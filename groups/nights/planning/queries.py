"""Reading plans and who is coming."""

from collections import defaultdict
from collections.abc import Sequence

from groups.models import Player
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import Answer, Plan


def attendances(plans: Sequence[Plan]) -> list[Attendance]:
    """For each plan, in the same few queries however many there are."""
    answers = defaultdict(list)
    rows = Answer.objects.filter(plan__in=plans).select_related("player__merged_into")
    for answer in rows.prefetch_related("guests"):
        answers[answer.plan_id].append(answer)
    return [Attendance(plan, answers[plan.pk]) for plan in plans]


def attendance(plan: Plan) -> Attendance:
    return attendances([plan])[0]


def coming(plan: Plan) -> tuple[list[Player], int]:
    """The players with a place, and how many guests have one."""
    found = attendance(plan)
    return found.players, found.guests
