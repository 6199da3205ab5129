"""Nights and polls to answer, and the next night, for a group's home."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from django.db.models import Q

from groups.home_parts import Item, Reader
from groups.nights.planning import queries, wording
from groups.nights.planning.attendance import Attendance
from groups.nights.planning.models import Apology, Plan, Poll, Tick
from groups.nights.queries import tonight
from groups.queries import with_those_merged_in
from groups.ui.wording import isolated

MOST_PLANS = 40


class Diary:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def waiting(self) -> Iterator[Item]:
        for found in self._unanswered:
            item, plan = self._item(found.plan, found), found.plan
            yield replace(
                item,
                title=f"Can you come {self._when(plan)}?",
                due=plan.starts_at,
                # Only the soonest has buttons, to keep the list short.
                buttons="planning/home_replies.html" if found is self._unanswered[0] else "",
                subject=found,
            )
        for poll in self._unanswered_polls():
            url = self.reader.group.url("poll", poll.public_id)
            yield Item("calendar", "Which dates can you make?", poll.name, url)

    def also_on(self) -> Iterator[Item]:
        """The next night, unless it is waiting for an answer."""
        if self._plans:
            found = self._attendances[0] if self.reader.is_member else None
            if found not in self._unanswered:
                yield self._item(self._plans[0], found)

    @cached_property
    def _plans(self) -> list[Plan]:
        """Those that have not ended, with only the next of each repeat."""
        found: dict[object, Plan] = {}
        for plan in queries.upcoming(self.reader.group).filter(is_cancelled=False)[:MOST_PLANS]:
            if plan.ends_at > self.reader.now:
                found.setdefault(plan.repeat or plan, plan)
        return list(found.values())

    @cached_property
    def _attendances(self) -> list[Attendance]:
        return queries.attendances(self._plans) if self._plans else []

    @cached_property
    def _unanswered(self) -> list[Attendance]:
        player = self.reader.active_player
        return [each for each in self._attendances if player not in each.replies] if player else []

    def _unanswered_polls(self) -> list[Poll]:
        player = self.reader.active_player
        if not (player and (polls := list(queries.open_polls(self.reader.group)))):
            return []
        own = Q(player__in=with_those_merged_in(player))
        ticked = Tick.objects.filter(own, option__poll__in=polls).values_list("option__poll")
        sorry = Apology.objects.filter(own, poll__in=polls).values_list("poll")
        answered = {poll for [poll] in [*ticked, *sorry]}
        return [poll for poll in polls if poll.pk not in answered]

    def _when(self, plan: Plan) -> str:
        day = f"on {plan.date:%a} {plan.date.day} {plan.date:%b}"
        if plan.night == tonight(self.reader.group):
            day = "today" if plan.is_by_day else "tonight"
        return f"{day} at {plan.time:%H:%M}"

    def _item(self, plan: Plan, found: Attendance | None) -> Item:
        """`found` is given for members only. The public sees no place and no names."""
        details, player = [isolated(plan.title)], self.reader.active_player
        if found and player and player in found.replies:
            details = [wording.standing(found, player).removesuffix("."), wording.where(plan)]
        elif found:
            details += [wording.where(plan), wording.headcount(found)]
        return Item(
            "calendar",
            f"Next night: {self._when(plan).removeprefix('on ')}",
            " · ".join(filter(None, details)),
            self.reader.group.url("plan", plan.public_id),
        )
