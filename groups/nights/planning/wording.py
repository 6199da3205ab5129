"""Plans in words: the texts for the chat, and where a player stands."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal

from groups.models import Player
from groups.nights.planning.attendance import Attendance, Person
from groups.nights.planning.models import Details, Poll, Reply
from groups.nights.planning.queries import Tally
from groups.ui.wording import counted, isolated, listed, number


def in_hours(minutes: int) -> str:
    return "1 hour" if minutes == 60 else f"{number(minutes / 60, 2)} hours"


def headcount(found: Attendance) -> str:
    """Such as "6 coming · full · 2 waiting"."""
    parts = [f"{len(found.placed)} coming" if found.placed else "Nobody coming yet"]
    if (left := found.places_left) is not None:
        parts.append(f"{counted(left, 'place')} left" if left else "full")
    if found.waiting:
        parts.append(f"{len(found.waiting)} waiting")
    if found.maybe:
        parts.append(f"{len(found.maybe)} maybe")
    return " · ".join(parts)


def standing(found: Attendance, player: Player) -> str:
    """What their answer has got them, said to them."""
    reply = found.replies.get(player)
    if reply is None:
        return "It is full, so a yes joins the waiting list." if found.places_left == 0 else ""
    if reply != Reply.YES:
        return (
            "You might come. No place is kept for you."
            if reply == Reply.MAYBE
            else "You can’t come."
        )
    guests, waiting = len(found.guests_of(player)), found.waiting.count(Person(player, True))
    party = f", with {counted(guests, 'guest')}" if guests else ""
    if Person(player) in found.waiting:
        position = ordinal(found.waiting.index(Person(player)) + 1)
        return f"You are {position} on the waiting list{party}."
    if waiting:
        whom = "your guest" if guests == 1 else f"{waiting} of your {guests} guests"
        return f"You are coming, but {whom} {'is' if waiting == 1 else 'are'} on the waiting list."
    return f"You are coming{party}."


def where(row: Details) -> str:
    """For members only."""
    if not row.host:
        return isolated(row.place)
    host = isolated(row.hosted_by)
    return f"{isolated(row.place)}, hosted by {host}" if row.place else f"Hosted by {host}"


def plan_text(found: Attendance, link: str) -> str:
    plan = found.plan
    heading = f"{isolated(plan.name)}, {plan.when}"
    if plan.is_cancelled:
        return f"Cancelled: {heading}\n{link}"
    coming = [f"{isolated(player)}{f' +{n}' if n else ''}" for player, n in found.parties]
    lists = {
        "Coming": coming,
        "Waiting": [isolated(person) for person in found.waiting],
        "Maybe": [isolated(player) for player in found.maybe],
    }
    lines = [heading, where(plan), plan.note]
    lines += [f"{label}: {listed(names)}" for label, names in lists.items() if names]
    if found.places_left:
        lines.append(f"{counted(found.places_left, 'place')} left")
    return "\n".join(filter(None, [*lines, f"Can you come? {link}"]))


def poll_text(poll: Poll, tallies: Sequence[Tally], link: str) -> str:
    lines = [f"{isolated(poll.name)}: which dates can you make?", where(poll)]
    lines += [f"• {each.option}" for each in tallies]
    return "\n".join(filter(None, [*lines, f"Tick yours: {link}"]))
