"""A play's details, for its page."""

from django import template

from groups.nights.models import Play
from groups.ui.wording import counted, isolated, listed

register = template.Library()


@register.simple_tag(takes_context=True)
def details_of(context: template.Context, play: Play) -> dict[str, list[str]]:
    """The lines under each label that has any. Only members are told the place."""
    seats = play.seat_list()
    details = {
        "Where": [play.location] if context["actor"].is_member else [],
        "Length": [counted(play.minutes, "minute")] if play.minutes else [],
        "Variant": [play.variant],
        "Expansions": play.expansion_names(),
        "Went first": [listed(seat.name for seat in seats if seat.started)],
        "Roles": [f"{isolated(seat.name)}: {seat.role}" for seat in seats if seat.role],
    }
    return {label: lines for label, lines in details.items() if any(lines)}
