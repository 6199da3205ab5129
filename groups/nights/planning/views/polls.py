from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from groups.access.pages import GroupRequest, group_view
from groups.errors import Refused
from groups.models import Role
from groups.nights.models import NIGHTS
from groups.nights.planning import queries, wording
from groups.nights.planning.forms import PollForm, TickForm, usual_values
from groups.nights.planning.models import Option, Poll
from groups.nights.planning.services import checks, polls
from groups.nights.planning.views.replies import carry_out
from groups.nights.queries import tonight
from groups.notices.looking import watched
from groups.ui.forms import posted

for_members = group_view(Role.MEMBER, activity=NIGHTS)


@for_members
def add(request: GroupRequest) -> HttpResponse:
    usual = usual_values()
    form = PollForm(posted(request), {**usual, "time0": usual["time"]})
    if form.is_valid():
        with form.refusals():
            token = form.cleaned_data["token"]
            return redirect(
                polls.offer_dates(
                    request.group, form.dates, form.details, form_token=token, by=request.actor
                )
            )
    return render(request, "planning/edit_poll.html", {"form": form}, status=form.status)


@for_members
@watched
def show(request: GroupRequest, poll_id: str) -> HttpResponse:
    """Once its date is fixed, the link in the chat leads to the night."""
    poll, actor = get_object_or_404(Poll, public_id=poll_id), request.actor
    if poll.plan:
        night = poll.plan.get_absolute_url()
        return HttpResponseClientRedirect(night) if request.htmx else redirect(night)
    tallies = queries.tallies(poll)
    to_come = [each for each in tallies if each.option.night >= tonight(request.group)]
    link = request.build_absolute_uri(poll.get_absolute_url())
    context = {
        "poll": poll,
        "tallies": tallies,
        "sorry": queries.sorry(poll, tallies),
        "to_come": [] if poll.is_closed else to_come,
        "most": max((len(each.players) for each in to_come), default=0),
        "may_change": poll.is_organised_by(actor),
        "others": queries.without_accounts() if actor.is_admin else (),
        "text": wording.poll_text(poll, to_come, link),
    }
    return render(request, "planning/poll.html", context)


@for_members
def edit(request: GroupRequest, poll_id: str) -> HttpResponse:
    poll = get_object_or_404(Poll, public_id=poll_id)
    checks.require_organiser(poll, request.actor)
    initial: dict[str, object] = {}
    for n, option in enumerate(poll.options.order_by("date", "time")):
        initial |= {f"date{n}": option.date, f"time{n}": option.time}
    form = PollForm(posted(request), initial, poll)
    if form.is_valid():
        with form.refusals():
            polls.change_poll(
                poll,
                form.dates,
                form.details,
                version=form.started_from,
                by=request.actor,
                confirmed=form.confirmed,
            )
            return redirect(poll)
        form.catch_up_with(poll)
    context = {"form": form, "poll": poll}
    return render(request, "planning/edit_poll.html", context, status=form.status)


@require_POST
@for_members
def tick(request: GroupRequest, poll_id: str) -> HttpResponse:
    poll = get_object_or_404(Poll, public_id=poll_id)
    form = TickForm(request.POST, request.actor.player)

    def save() -> None:
        if not form.is_valid():
            raise Refused(form.problem)
        data = form.cleaned_data
        polls.tick(_option(poll, data["option"]), data["player"], can=data["can"], by=request.actor)

    return carry_out(request, save, poll.get_absolute_url())


@require_POST
@for_members
def apologise(request: GroupRequest, poll_id: str) -> HttpResponse:
    poll = get_object_or_404(Poll, public_id=poll_id)
    is_sorry = request.POST.get("sorry") != "false"
    return carry_out(
        request,
        lambda: polls.apologise(poll, is_sorry=is_sorry, by=request.actor),
        poll.get_absolute_url(),
    )


@require_POST
@for_members
def fix(request: GroupRequest, poll_id: str) -> HttpResponse:
    poll = get_object_or_404(Poll, public_id=poll_id)
    checks.require_organiser(poll, request.actor)
    chosen = request.POST.get("option", "")
    return carry_out(
        request,
        lambda: polls.fix_date(poll, _option(poll, chosen), by=request.actor),
        poll.get_absolute_url(),
    )


@require_POST
@for_members
def withdraw(request: GroupRequest, poll_id: str, withdrawn: bool = True) -> HttpResponse:
    poll = get_object_or_404(Poll, public_id=poll_id)
    return carry_out(
        request,
        lambda: polls.set_withdrawn(poll, withdrawn=withdrawn, by=request.actor),
        poll.get_absolute_url(),
    )


def _option(poll: Poll, public_id: str) -> Option:
    for option in poll.options.all():
        if option.public_id == public_id:
            return option
    raise Refused("That date is no longer on offer." if public_id else "Choose a date.")
