from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.errors import Refused
from groups.models import Role
from groups.nights.models import NIGHTS
from groups.nights.planning import queries, wording
from groups.nights.planning.forms import AnswerForm, NewPlanForm, PlanForm, usual_values
from groups.nights.planning.models import MAX_GUESTS, Poll
from groups.nights.planning.services import answers, checks, plans, repeats
from groups.nights.planning.views.replies import carry_out
from groups.nights.queries import tonight
from groups.notices.looking import watched
from groups.standings.paging import paged
from groups.ui.forms import posted

NIGHTS_A_PAGE = 8
# The other pages that have the buttons for answering.
WAYS_BACK = ("home", "nights", "plans")


@group_view(PUBLIC, activity=NIGHTS)
def index(request: GroupRequest) -> HttpResponse:
    group, actor = request.group, request.actor
    page = paged(request, queries.listed_plans(group), NIGHTS_A_PAGE)
    context = {"page": page, "tonight": tonight(group)}
    if actor.is_member:
        context |= {
            "attendances": queries.attendances(list(page)),
            "polls": queries.open_polls(group),
            "repeats": [(r, r.is_organised_by(actor)) for r in queries.running_repeats(group)],
        }
    return render(request, "planning/plans.html", context)


@group_view(PUBLIC, activity=NIGHTS)
@watched
def show(request: GroupRequest, plan_id: str) -> HttpResponse:
    plan, actor = get_object_or_404(queries.plans(), public_id=plan_id), request.actor
    plan.group, night = request.group, tonight(request.group)
    context = {
        "plan": plan,
        "tonight": night,
        "is_open": not plan.is_cancelled and plan.night >= night,
    }
    # The public's page is never given who is coming.
    if actor.is_member:
        found = queries.attendance(plan)
        context |= {
            "attendance": found,
            "may_change": plan.is_organised_by(actor),
            "may_change_repeat": plan.repeat and plan.repeat.is_organised_by(actor),
            "poll": Poll.objects.filter(plan=plan).first() if plan.is_cancelled else None,
            "others": queries.without_accounts() if actor.is_admin else (),
            "guest_counts": range(MAX_GUESTS + 1),
            "text": wording.plan_text(found, request.build_absolute_uri(plan.get_absolute_url())),
        }
    return render(request, "planning/plan.html", context)


@group_view(Role.MEMBER, activity=NIGHTS)
def add(request: GroupRequest) -> HttpResponse:
    form = NewPlanForm(posted(request), usual_values())
    if form.is_valid():
        data, group, by = form.cleaned_data, request.group, request.actor
        time, token = data["time"], data["token"]
        with form.refusals():
            if data["every"]:
                return redirect(
                    repeats.start_repeat(
                        group, form.rule, time, form.details, form_token=token, by=by
                    )
                )
            return redirect(
                plans.plan_night(group, data["date"], time, form.details, form_token=token, by=by)
            )
    return render(request, "planning/add.html", {"form": form}, status=form.status)


@group_view(Role.MEMBER, activity=NIGHTS)
def edit(request: GroupRequest, plan_id: str) -> HttpResponse:
    plan = get_object_or_404(queries.plans(), public_id=plan_id)
    checks.require_organiser(plan, request.actor)
    form = PlanForm(posted(request), {"date": plan.date, "time": plan.time}, plan)
    context = {"form": form, "about": str(plan), "plan": plan}
    if form.is_valid():
        with form.refusals():
            plans.change_plan(
                plan,
                form.cleaned_data["date"],
                form.cleaned_data["time"],
                form.details,
                version=form.started_from,
                by=request.actor,
                confirmed=form.confirmed,
            )
            return redirect(plan)
        form.catch_up_with(plan)
    return render(request, "planning/edit.html", context, status=form.status)


@require_POST
@group_view(Role.MEMBER, activity=NIGHTS)
def cancel(request: GroupRequest, plan_id: str, cancelled: bool = True) -> HttpResponse:
    plan = get_object_or_404(queries.plans(), public_id=plan_id)
    plans.set_cancelled(plan, cancelled=cancelled, by=request.actor)
    return redirect(plan)


@require_POST
@group_view(Role.MEMBER, activity=NIGHTS)
def answer(request: GroupRequest, plan_id: str) -> HttpResponse:
    plan = get_object_or_404(queries.plans(), public_id=plan_id)
    form = AnswerForm(request.POST, request.actor.player)

    def save() -> None:
        if not form.is_valid():
            raise Refused(form.problem)
        data = form.cleaned_data
        answers.answer(plan, data["player"], data["reply"], guests=data["guests"], by=request.actor)

    then = plan.get_absolute_url()
    if (back := request.POST.get("back")) in WAYS_BACK:
        number = request.POST.get("page", "")
        then = request.group.url(str(back)) + (f"?page={number}" if number.isdecimal() else "")
    return carry_out(request, save, then)
