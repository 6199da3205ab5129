from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights.forms.complexities import ComplexitiesForm
from groups.nights.models import NIGHTS
from groups.nights.services.complexities import set_complexities
from groups.ui.forms import posted
from groups.ui.wording import counted


@group_view(Role.ADMIN, activity=NIGHTS)
def edit(request: GroupRequest) -> HttpResponse:
    form = ComplexitiesForm(posted(request))
    if form.is_valid():
        if not (given := form.complexities()):
            return redirect(request.group.url("games"))
        with form.refusals():
            set_complexities(request.group, given, by=request.actor, confirmed=form.confirmed)
            messages.success(request, f"The complexity of {counted(len(given), 'game')} is saved.")
            return redirect(request.group.url("set_complexities"))
    return render(request, "nights/complexities.html", {"form": form}, status=form.status)
