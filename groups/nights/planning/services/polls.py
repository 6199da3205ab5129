"""Offering several dates, ticking them, and fixing one."""

import datetime as dt
from collections.abc import Mapping

from django.db.models import QuerySet

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import FormerMember, Group, Player, Role
from groups.nights.models import NIGHTS
from groups.nights.planning import queries
from groups.nights.planning.models import Answer, Apology, Option, Plan, Poll, Reply, Tick
from groups.nights.planning.services import checks
from groups.nights.planning.services.checks import DetailsInput
from groups.nights.planning.services.plans import add_plan
from groups.queries import with_those_merged_in
from groups.ui.wording import counted
from groups.writes.writing import writing

# The dates on offer, each with the form's field to blame if it will not do.
Dates = Mapping[tuple[dt.date, dt.time], str]


def offer_dates(
    group: Group, dates: Dates, details: DetailsInput, *, form_token: str = "", by: Actor
) -> Poll:
    with writing(group, by, Role.MEMBER) as write:
        values = details.checked(write)
        if form_token and (made := Poll.objects.filter(token=form_token).first()):
            checks.check_same(made, values)
            if _offered(made) != set(dates):
                raise Conflict("This form has already offered other dates.")
            return made
        poll = Poll.objects.create(group=group, **values, token=form_token, made_by=by.user)
        _set_options(poll, dates)
        checks.log(write, poll, "offered")
        return poll


def change_poll(
    poll: Poll,
    dates: Dates,
    details: DetailsInput,
    *,
    version: int,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    with writing(poll.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, poll)
        _check_open(poll)
        before = poll.snapshot()
        if not checks.assign(poll, details.checked(write, poll)) and _offered(poll) == set(dates):
            return
        checks.check_version(poll, version)
        if set(dates) - _offered(poll):  # a new date may suit them
            Apology.objects.filter(poll=poll).delete()
        require_confirmed(_set_options(poll, dates), confirmed)
        poll.version += 1
        poll.save()
        checks.log(write, poll, "changed", before)


def tick(option: Option, player: Player, *, can: bool, by: Actor) -> None:
    with writing(option.group, by, Role.MEMBER) as write:
        if not Option.objects.filter(pk=option.pk).exists():
            raise Refused("That date is no longer on offer.")
        write.own(option)
        checks.own_to_answer_for(write, player)
        _check_open(option.poll)
        ticks = Tick.objects.filter(option=option, player__in=with_those_merged_in(player))
        if ticks.exists() == can:
            return
        if can:
            checks.check_date(write.group, option.date, option.time)
            Tick.objects.create(group=write.group, option=option, player=player)
            _apologies(option.poll, player).delete()
        else:
            ticks.delete()
        if player != by.player:
            after = {**option.poll.snapshot(), "player": player.public_id, "when": [str(option)]}
            verb = "ticked" if can else "unticked"
            write.log("poll", verb, activity=NIGHTS, subject=option.poll.public_id, after=after)


def apologise(poll: Poll, *, is_sorry: bool, by: Actor) -> None:
    """Say that you can make none of the dates, which takes back your ticks. Or take that back."""
    if by.player is None:
        raise Refused("To answer, first say which player you are.")
    with writing(poll.group, by, Role.MEMBER) as write:
        write.own(poll)
        checks.own_to_answer_for(write, by.player)
        _check_open(poll)
        _apologies(poll, by.player).delete()
        if is_sorry:
            own = with_those_merged_in(by.player)
            Tick.objects.filter(option__poll=poll, player__in=own).delete()
            Apology.objects.create(group=write.group, poll=poll, player=by.player)


def _apologies(poll: Poll, player: Player) -> QuerySet[Apology]:
    return Apology.objects.filter(poll=poll, player__in=with_those_merged_in(player))


def fix_date(poll: Poll, option: Option, *, by: Actor) -> Plan:
    """Make the night. Those who ticked its date have said yes, in the order that they ticked."""
    with writing(poll.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, poll)
        if poll.plan and (poll.plan.date, poll.plan.time) == (option.date, option.time):
            return poll.plan
        _check_open(poll)
        tally = next((each for each in queries.tallies(poll) if each.option == option), None)
        if tally is None:
            raise Refused("That date is no longer on offer.")
        date, time = tally.option.date, tally.option.time
        checks.check_date(write.group, date, time)
        plan = add_plan(write.group, date=date, time=time, made_by=poll.made_by, **poll.details())
        Answer.objects.bulk_create(
            Answer(group=write.group, plan=plan, player=player, reply=Reply.YES, turn=turn)
            for turn, player in enumerate(tally.players, 1)
        )
        poll.plan, poll.is_closed = plan, True
        poll.save()
        checks.log(write, plan, "fixed")
        return plan


def set_withdrawn(poll: Poll, *, withdrawn: bool, by: Actor) -> None:
    with writing(poll.group, by, Role.MEMBER) as write:
        checks.own_to_change(write, poll)
        if poll.plan and poll.plan.is_cancelled and not withdrawn:
            _unfix(poll)
        if poll.plan:
            _check_open(poll)
        if poll.is_closed != withdrawn:
            poll.is_closed = withdrawn
            poll.save()
            checks.log(write, poll, "withdrew" if withdrawn else "reopened")


def _unfix(poll: Poll) -> None:
    """Part a poll from its cancelled night, so that another of its dates can be fixed."""
    poll.plan = None
    # Those who went while it was fixed kept their ticks, which would now become yeses.
    for each in Tick.objects.filter(option__poll=poll).select_related("player__merged_into"):
        player = each.player.current
        if player.is_retired or FormerMember.objects.filter(player=player).exists():
            each.delete()


def _check_open(poll: Poll) -> None:
    if poll.plan:
        raise Refused(f"The date has been fixed: {poll.plan.when}.")
    if poll.is_closed:
        raise Refused("These dates have been withdrawn.")


def _offered(poll: Poll) -> set[tuple[dt.date, dt.time]]:
    return set(poll.options.values_list("date", "time"))


def _set_options(poll: Poll, dates: Dates) -> list[str]:
    """A date whose time alone changes keeps its ticks. Returns warnings about ticks that go."""
    if len(dates) < 2:
        raise Refused("Offer at least two different dates or times.")
    offered = _offered(poll)
    going = [t for t in queries.tallies(poll) if (t.option.date, t.option.time) not in dates]
    for (date, time), field in dates.items():
        if (date, time) in offered:
            continue
        checks.check_date(poll.group, date, time, field)
        if same_day := next((each for each in going if each.option.date == date), None):
            going.remove(same_day)
            Option.objects.filter(pk=same_day.option.pk).update(time=time)
        else:
            Option.objects.create(group=poll.group, poll=poll, date=date, time=time)
    Option.objects.filter(pk__in=[each.option.pk for each in going]).delete()
    return [
        f"{each.option} will go, with its {counted(len(each.players), 'tick')}."
        for each in going
        if each.players
    ]
