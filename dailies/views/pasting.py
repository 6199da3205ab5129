from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from dailies.explanations import explain_result
from dailies.forms.pasting import PasteForm
from dailies.models import DAILIES
from dailies.rulebook import Rulebook
from dailies.services import results
from dailies.typed_results import may_type
from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.ui.forms import posted

ANSWERS_REMEMBERED = 100


@group_view(Role.MEMBER, activity=DAILIES)
def paste(request: GroupRequest) -> HttpResponse:
    """The reply is the answer to the POST itself, which is safe to send again."""
    actor, pasted = request.actor, results.Pasted([], [])
    initial = {"player": request.POST.get("player") or request.GET.get("player")}
    form = PasteForm(posted(request), actor=actor, initial=initial)
    if form.is_valid():
        with form.refusals():
            pasted = results.paste(
                request.group,
                form.chosen_player,
                form.cleaned_data["text"],
                answers=form.answers,
                on_the_day=form.cleaned_data.get("on_the_day", False),
                by=actor,
                confirmed=form.confirmed,
            )
    is_done = form.is_valid() and not (form.warnings or pasted.refusals or pasted.strangers)
    if form.is_bound:
        earlier = _remember(request, form.answered)
        form.ask_about(pasted.strangers, earlier)
    if is_done:
        form = PasteForm(actor=actor, initial=initial)
    rulebook = Rulebook(request.group)
    explanations = [(explain_result(rulebook, result), is_new) for result, is_new in pasted.results]
    line_up = rulebook.line_up(request.group.today())
    context = {
        "form": form,
        "pasted": pasted,
        "explanations": explanations,
        "may_type": any(may_type(actor, puzzle, rulebook.rules) for puzzle in line_up),
    }
    if request.htmx:
        reply = render(request, "dailies/paste_reply.html", context)
        return trigger_client_event(reply, "pasted", {"isDone": is_done})
    return render(request, "dailies/paste.html", context)


def _remember(request: GroupRequest, answered: dict[str, str]) -> dict[str, str]:
    """Who this person has said each sender is, so that tomorrow's question proposes the same."""
    key = f"senders:{request.group.pk}"
    remembered: dict[str, str] = request.session.get(key, {}) | answered
    if answered:
        request.session[key] = dict([*remembered.items()][-ANSWERS_REMEMBERED:])
    return remembered
