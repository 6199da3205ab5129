"""Tags that put plans on other apps' pages, and filters for planning's own templates."""

import datetime as dt

from django import template
from django.utils.safestring import SafeString

from groups.models import Player
from groups.nights.planning import queries, wording
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import MAX_GUESTS
from groups.nights.queries import tonight
from groups.ui.fragments import fragment

register = template.Library()
register.filter(wording.headcount)
register.filter(wording.in_hours)
register.filter(wording.standing)
register.filter(wording.where)

POLLS_ON_HOME = 2


@register.simple_tag(takes_context=True)
def next_night(context: template.Context) -> SafeString:
    """For the Nights page: the next night, and any dates waiting for ticks."""
    group, is_member = context["group"], context["actor"].is_member
    night = tonight(group)
    plan = queries.upcoming(group).filter(is_cancelled=False).first()
    if plan and plan.night == night:
        plan = queries.plan_for(night)
    return fragment(
        context,
        "planning/next_night.html",
        plan=plan,
        attendance=queries.attendance(plan) if plan and is_member else None,
        polls=queries.open_polls(group)[:POLLS_ON_HOME] if is_member else (),
        tonight=night,
    )


@register.simple_tag(takes_context=True)
def plans_of_night(context: template.Context, night: dt.date) -> SafeString:
    return fragment(context, "planning/of_night.html", plans=queries.plans_on(night))


@register.filter
def reply_of(found: Attendance, player: Player) -> str:
    return found.replies.get(player, "")


@register.simple_tag
def guest_steps(found: Attendance, player: Player) -> dict[str, int | None]:
    """The totals that the buttons ask for. A tap that is sent twice then adds one guest."""
    now = len(found.guests_of(player))
    return {"fewer": now - 1 if now else None, "more": now + 1 if now < MAX_GUESTS else None}
