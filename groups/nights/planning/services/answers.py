"""Saying yes, maybe or no, and bringing guests."""

from django.db.models import Max

from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Player, Role
from groups.nights.models import NIGHTS
from groups.nights.planning import notices, queries
from groups.nights.planning.models import MAX_GUESTS, Answer, Guest, Plan, Reply
from groups.nights.planning.services import checks
from groups.nights.queries import tonight
from groups.queries import with_those_merged_in
from groups.streams.nudges import nudge
from groups.writes.writing import writing


def answer(
    plan: Plan, player: Player, reply: Reply, *, guests: int | None = None, by: Actor
) -> None:
    """`guests` is how many in all, and None leaves them as they are. Only a yes brings any.

    The same answer again keeps its turn. A changed one goes to the back of the queue.
    """
    with writing(plan.group, by, Role.MEMBER) as write:
        write.own(plan)
        checks.own_to_answer_for(write, player)
        if plan.is_cancelled:
            raise Refused("This night has been cancelled.")
        if plan.night < tonight(write.group):
            raise Refused("This night is over.")
        if guests is not None and not 0 <= guests <= MAX_GUESTS:
            raise Refused(f"Bring up to {MAX_GUESTS} guests.", field="guests")
        found = queries.attendance(plan)
        row, had = found.answers.get(player), found.guests_of(player)
        wanted = 0 if reply != Reply.YES else len(had) if guests is None else guests
        if row and row.reply == reply and wanted == len(had):
            return
        turn = _last_turn(plan) + 1
        if row is None or row.reply != reply:
            Answer.objects.filter(plan=plan, player__in=with_those_merged_in(player)).delete()
            row = Answer.objects.create(
                group=write.group, plan=plan, player=player, reply=reply, turn=turn
            )
        Guest.objects.filter(pk__in=[guest.pk for guest in had[wanted:]]).delete()
        Guest.objects.bulk_create(
            Guest(group=write.group, answer=row, turn=turn + 1 + n)
            for n in range(wanted - len(had))
        )
        nudge(write.group, plan.topic)
        notices.tell_of_places(found, by=by)
        if player != by.player:
            said = {"player": player.public_id, "reply": reply, "guests": wanted}
            after = {**plan.snapshot(), **said}
            write.log("plan", "answered", activity=NIGHTS, subject=plan.public_id, after=after)


def _last_turn(plan: Plan) -> int:
    turns = Answer.objects.filter(plan=plan).aggregate(own=Max("turn"), guest=Max("guests__turn"))
    return max(turn or 0 for turn in turns.values())
