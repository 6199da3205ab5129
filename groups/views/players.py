from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups import queries
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.activities import activities_of
from groups.forms.groups import PlayerForm, PlayersForm
from groups.forms.pieces import PieceForm
from groups.models import Alphabetical, Player, Role
from groups.name_search import NameIndex, search
from groups.names import name_key
from groups.pieces import PAIRS
from groups.services import players
from groups.services.merges import PlayerMerging
from groups.services.pieces import choose_piece
from groups.services.renaming import edit_player
from groups.standings.paging import paged
from groups.ui.forms import posted
from groups.ui.wording import counted, listed
from groups.views import deleting, merging
from groups.views.finding import about_a_player


@group_view(PUBLIC)
def index(request: GroupRequest) -> HttpResponse:
    return _list(request, PlayersForm())


@require_POST
@group_view(Role.ADMIN)
def add(request: GroupRequest) -> HttpResponse:
    form = PlayersForm(request.POST)
    if form.is_valid():
        with form.refusals():
            names = form.cleaned_data["players"]
            added = players.add_players(request.group, names, by=request.actor)
            known = f" {len(names) - len(added)} already here." if len(added) < len(names) else ""
            messages.success(request, f"Added {counted(len(added), 'player')}.{known}")
            _say_who_was_meant(request, names)
            return redirect(request.group.url("players"))
    return _list(request, form)


@group_view(PUBLIC)
@about_a_player
def player(request: GroupRequest, player: Player) -> HttpResponse:
    context = {
        "player": player,
        "activities": activities_of(request.group),
        "may_choose_piece": request.actor.may_choose_piece(player),
    }
    return render(request, "groups/player.html", context)


@group_view(Role.MEMBER)
@about_a_player
def piece(request: GroupRequest, player: Player) -> HttpResponse:
    request.actor.require_may_choose_piece(player)
    form = PieceForm(posted(request), initial={"colour": player.colour, "piece": player.piece})
    if form.is_valid():
        with form.refusals():
            choose_piece(player, **form.cleaned_data, by=request.actor)
            messages.success(request, f"{player} plays as the {player.piece_name}.")
            return redirect(player)
    others = queries.current_players().exclude(pk=player.pk)[:PAIRS]
    return render(request, "groups/piece.html", {"player": player, "form": form, "others": others})


@group_view(Role.ADMIN)
def edit(request: GroupRequest, player_id: str) -> HttpResponse:
    found = get_object_or_404(queries.all_players(), public_id=player_id)
    initial = {"name": found.name, "was_called": found.name, "is_retired": found.is_retired}
    form = PlayerForm(posted(request), initial=initial)
    if form.is_valid():
        with form.refusals():
            edit_player(found, **form.cleaned_data, by=request.actor, confirmed=form.confirmed)
            messages.success(request, f"{found} is saved.")
            return redirect(found)
        found.refresh_from_db()
        form.replace("was_called", found.name)
    context = {"player": found, "form": form, "merged": PlayerMerging().merged_into(found)}
    return render(request, "groups/edit_player.html", context, status=form.status)


@group_view(Role.ADMIN)
def delete(request: GroupRequest, player_id: str) -> HttpResponse:
    return deleting.delete_page(request, PlayerMerging(), player_id)


@group_view(Role.ADMIN)
def merge(request: GroupRequest, player_id: str) -> HttpResponse:
    return merging.merge_page(request, PlayerMerging(), player_id)


@group_view(Role.ADMIN)
def unmerge(request: GroupRequest, player_id: str) -> HttpResponse:
    return merging.unmerge_page(request, PlayerMerging(), player_id)


def _say_who_was_meant(request: GroupRequest, names: list[str]) -> None:
    index, spelt = NameIndex(Player), set(Player.objects.values_list("name_key", flat=True))
    taken = [f"{name} to be {index.find(name)}" for name in names if name_key(name) not in spelt]
    if taken:
        advice = "To have two players, add both spellings together."
        messages.info(request, f"We took {listed(taken)}. {advice}")


def _list(request: GroupRequest, form: PlayersForm) -> HttpResponse:
    everyone = search(queries.all_players(), request.GET.get("q", ""))
    page = paged(request, everyone.order_by("is_retired", Alphabetical("name_key")), 60)
    shown, group = list(page), request.group
    figures = {each.tab: each.player_figures(group, shown) for each in activities_of(group)}
    # Everybody has every column that anybody has, so that the cards line up.
    rows = [(one, [(tab, of.get(one.pk)) for tab, of in figures.items() if of]) for one in shown]
    return render(request, "groups/players.html", {"page": page, "rows": rows, "form": form})
