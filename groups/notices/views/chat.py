"""An admin's page for the group's chat."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from groups.access.limits import limited
from groups.access.pages import GroupRequest, group_view
from groups.access.trials import not_in_a_trial
from groups.errors import Refused
from groups.models import Role
from groups.notices.catalogue import TEST
from groups.notices.forms import ChatKindsForm, connection_form
from groups.notices.models import Chat, Notice, Service, Way
from groups.notices.services import chats
from groups.ui.refusals import saying_why_not


@sensitive_post_parameters()
@limited("notices")
@group_view(Role.ADMIN)
@not_in_a_trial("Connecting a chat")
def page(request: GroupRequest) -> HttpResponse:
    """A POST connects the service that it names."""
    chosen = request.POST.get("service")
    forms = {
        each: connection_form(each, request.POST if each == chosen else None) for each in Service
    }
    for service, form in forms.items():
        if form.is_valid():
            with form.refusals():
                chats.connect(request.group, service, **form.cleaned_data, by=request.actor)
                messages.success(request, f"{service.label} is connected. Send a test, to be sure.")
                return redirect(request.path)
    chat = Chat.objects.first()
    tests = Notice.objects.filter(subject=TEST.key, way=Way.CHAT, expires_at__gt=timezone.now())
    context = {
        "chat": chat,
        "forms": forms.items(),
        "kinds_form": ChatKindsForm(None, request.group, chat),
        "is_testing": tests.exists(),
    }
    return render(request, "notices/chat.html", context)


@require_POST
@group_view(Role.ADMIN)
def choose(request: GroupRequest) -> HttpResponse:
    form = ChatKindsForm(request.POST, request.group, None)
    with saying_why_not(request):
        if not form.is_valid():
            raise Refused("The group's activities have changed. Choose again.")
        chats.choose(request.group, form.cleaned_data["kinds"], by=request.actor)
        messages.success(request, "Your choices have been saved.")
    return redirect(request.group.url("chat"))


@require_POST
@limited("notices")
@group_view(Role.ADMIN)
def test(request: GroupRequest) -> HttpResponse:
    with saying_why_not(request):
        chats.send_test(request.group, by=request.actor)
    return redirect(request.group.url("chat"))


@require_POST
@group_view(Role.ADMIN)
def disconnect(request: GroupRequest) -> HttpResponse:
    chats.disconnect(request.group, by=request.actor)
    messages.success(request, "The chat is disconnected, and the site has forgotten its address.")
    return redirect(request.group.url("chat"))
