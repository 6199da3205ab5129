from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups.access.pages import GroupRequest, group_view
from groups.errors import Refused
from groups.models import Role
from groups.names import tidy
from groups.nights.models import NIGHTS, Game
from groups.nights.planning.models import Plan
from shelf import services


@group_view(Role.MEMBER, activity=NIGHTS)
def refresh(request: GroupRequest, plan_id: str) -> HttpResponse:
    plan = get_object_or_404(Plan, public_id=plan_id)
    return render(request, "shelf/refreshed.html", {"plan": plan})


@group_view(Role.MEMBER, activity=NIGHTS)
@require_POST
def vote(request: GroupRequest, plan_id: str) -> HttpResponse:
    plan, refusal = get_object_or_404(Plan, public_id=plan_id), ""
    game_id = tidy(request.POST.get("game") or request.POST.get("withdraw", ""))
    try:
        if not (game := Game.objects.filter(public_id=game_id).first()):
            raise Refused("Choose a game from the shelf to vote for.")
        services.vote(plan, game, wanted="withdraw" not in request.POST, by=request.actor)
    except Refused as error:
        refusal = str(error)
    if request.htmx:
        return render(request, "shelf/refreshed.html", {"plan": plan, "refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    query = "?seating=rating" if request.GET.get("seating") == "rating" else ""
    return redirect(f"{plan.get_absolute_url()}{query}#what-to-play")
