from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Role
from groups.nights import queries
from groups.nights.models import NIGHTS, Game
from groups.standings.paging import paged
from groups.ui.forms import posted
from groups.ui.refusals import saying_why_not
from shelf import services
from shelf.boxes import box_of, boxes
from shelf.filters import ShelfFilter
from shelf.forms import AddGameForm, EditBoxForm

ON_A_PAGE = 30


@group_view(PUBLIC, activity=NIGHTS)
def shelf(request: GroupRequest) -> HttpResponse:
    everything = boxes()
    form = ShelfFilter(request.GET, everything, is_member=request.actor.is_member)
    found = form.apply(queries.tonight(request.group))
    context = {
        "form": form,
        "total": len(everything),
        "page": paged(request, found.boxes, ON_A_PAGE),
        "unsure": found.unsure,
    }
    return render(request, "shelf/shelf.html", context)


@group_view(Role.MEMBER, activity=NIGHTS)
def add(request: GroupRequest) -> HttpResponse:
    form = AddGameForm(posted(request), request.GET.get("name", ""), request.actor.player)
    if form.is_valid():
        with form.refusals():
            name = form.cleaned_data["game"]
            game, is_new = services.add_game(request.group, name, form.edit(), by=request.actor)
            news = "is on the shelf" if is_new else "was here already, and has gained what was new"
            messages.success(request, f"{game} {news}.")
            return redirect(game)
    return render(request, "shelf/edit.html", {"form": form})


@group_view(Role.MEMBER, activity=NIGHTS)
def edit(request: GroupRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(queries.games(), public_id=game_id)
    form = EditBoxForm(posted(request), box_of(game))
    if form.is_valid():
        with form.refusals():
            version = form.cleaned_data["version"]
            services.edit_box(game, form.edit(), version=version, by=request.actor)
            messages.success(request, f"{game} is saved.")
            return redirect(game)
        if form.conflict:
            form.replace("version", game.version)
    return render(request, "shelf/edit.html", {"form": form, "game": game}, status=form.status)


@group_view(Role.MEMBER, activity=NIGHTS)
@require_POST
def own(request: GroupRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, public_id=game_id).current
    with saying_why_not(request):
        services.set_owned(game, owned=request.POST.get("owned") == "yes", by=request.actor)
        if request.htmx:
            return render(request, "shelf/own.html", {"box": box_of(game)})
    return redirect(game)
