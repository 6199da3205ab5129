from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights import queries
from groups.nights.forms.games import GameForm
from groups.nights.models import NIGHTS, Game
from groups.nights.services import games
from groups.ui.forms import posted
from groups.views import deleting, merging


@group_view(Role.ADMIN, activity=NIGHTS)
def edit(request: GroupRequest, game_id: str | None = None) -> HttpResponse:
    game = get_object_or_404(queries.games(), public_id=game_id) if game_id else None
    form = GameForm(posted(request), game or Game())
    if form.is_valid():
        with form.refusals():
            saved = games.save_game(
                request.group, game, **form.cleaned_data, by=request.actor, confirmed=form.confirmed
            )
            messages.success(request, f"{saved} is saved.")
            return redirect(saved)
        if game:
            game.refresh_from_db()
            if form.conflict:
                form.replace("version", game.version)
    context = {
        "form": form,
        "game": game,
        "merged": games.MERGING.merged_into(game) if game else [],
    }
    return render(request, "nights/edit_game.html", context, status=form.status)


@group_view(Role.ADMIN, activity=NIGHTS)
def delete(request: GroupRequest, game_id: str) -> HttpResponse:
    return deleting.delete_page(request, games.MERGING, game_id)


@group_view(Role.ADMIN, activity=NIGHTS)
def merge(request: GroupRequest, game_id: str) -> HttpResponse:
    return merging.merge_page(request, games.MERGING, game_id)


@group_view(Role.ADMIN, activity=NIGHTS)
def unmerge(request: GroupRequest, game_id: str) -> HttpResponse:
    return merging.unmerge_page(request, games.MERGING, game_id)
