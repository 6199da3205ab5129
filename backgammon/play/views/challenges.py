"""Making a challenge, waiting on one, and answering it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from backgammon.models import BACKGAMMON
from backgammon.play.lobby import challenges, queries
from backgammon.play.lobby.forms import ChallengeForm
from backgammon.play.lobby.obstacles import why_closed, why_not_start
from backgammon.play.lobby.stakes import prospects
from backgammon.play.models import Challenge
from backgammon.play.starting import LOBBY
from groups.access.limits import limited
from groups.access.pages import GroupRequest, group_view
from groups.errors import Refused
from groups.models import Role
from groups.notices.looking import watched
from groups.ui.forms import posted
from groups.ui.refusals import saying_why_not


@limited("backgammon")
@group_view(Role.MEMBER, activity=BACKGAMMON)
def new(request: GroupRequest) -> HttpResponse:
    group, me, now = request.group, request.actor.player, timezone.now()
    form = ChallengeForm(posted(request), me, request.GET)
    if form.is_valid():
        with form.refusals():
            made = challenges.make_challenge(
                group, form.chosen, form.terms(), now=now, by=request.actor
            )
            return redirect(made)
    terms, problems = form.so_far()
    context = {"form": form, "problems": problems, "cannot_start": why_not_start(me)}
    if me and form.chosen and not problems:
        context |= {
            "other": form.chosen,
            "prospects": prospects(me, form.chosen, terms, group.today()),
            "theirs": [each for each in queries.sent_by(form.chosen, now) if each.is_for(me)],
        }
    return render(request, "backgammon/lobby/new_challenge.html", context)


@group_view(Role.MEMBER)
@watched
def page(request: GroupRequest, challenge_id: str) -> HttpResponse:
    """Its link is in a chat, so it still answers when backgammon has been switched off."""
    request.activity = BACKGAMMON
    challenge, me = _find(challenge_id), request.actor.player
    closed, contest = why_closed(challenge, timezone.now()), challenge.contest
    is_on = BACKGAMMON in request.group.activities
    context: dict[str, object] = {"challenge": challenge, "closed": closed, "topic": LOBBY}
    if request.htmx:
        # A reload, unlike a new address, leaves no waiting page behind the board for Back to find.
        if closed:
            return HttpResponseClientRefresh()
        return render(request, "backgammon/lobby/challenge.html#waiting", context)
    if is_on and contest and not contest.is_over and me and me in contest.players:
        return redirect(contest)
    is_mine, is_for_me = me == challenge.sender, challenge.is_for(me)
    one, other = (me, challenge.sender) if is_for_me else (challenge.sender, challenge.recipient)
    context |= {
        "is_on": is_on,
        "is_mine": is_mine,
        "is_for_me": is_for_me,
        "cannot_start": why_not_start(me),
        "link": request.build_absolute_uri(challenge.get_absolute_url()),
    }
    if one and other and not closed:
        context["prospects"] = prospects(one, other, challenge.terms, request.group.today())
    return render(request, "backgammon/lobby/challenge.html", context)


@require_POST
@limited("backgammon")
@group_view(Role.MEMBER, activity=BACKGAMMON)
def accept(request: GroupRequest, challenge_id: str) -> HttpResponse:
    challenge, without_hints = _find(challenge_id), "without_hints" in request.POST
    with _saying_why_not(request):
        contest = challenges.accept(
            challenge, now=timezone.now(), by=request.actor, without_hints=without_hints
        )
        return redirect(contest)
    return redirect(challenge)


@require_POST
@group_view(Role.MEMBER, activity=BACKGAMMON)
def decline(request: GroupRequest, challenge_id: str) -> HttpResponse:
    challenge = _find(challenge_id)
    with _saying_why_not(request):
        challenges.decline(challenge, now=timezone.now(), by=request.actor)
        messages.success(request, "Challenge declined.")
        return redirect(request.group.url("backgammon_play"))
    return redirect(challenge)


@require_POST
@group_view(Role.MEMBER, activity=BACKGAMMON)
def withdraw(request: GroupRequest, challenge_id: str) -> HttpResponse:
    challenge = _find(challenge_id)
    with _saying_why_not(request):
        challenges.withdraw(challenge, now=timezone.now(), by=request.actor)
        messages.success(request, "Challenge withdrawn.")
        return redirect(request.group.url("backgammon_play"))
    return redirect(challenge)


def _find(challenge_id: str) -> Challenge:
    return get_object_or_404(queries.challenges(), public_id=challenge_id)


@contextmanager
def _saying_why_not(request: GroupRequest) -> Iterator[None]:
    with saying_why_not(request):
        try:
            yield
        except challenges.Closed:  # its page gives the reason
            raise Refused("Too late: that challenge was no longer open.") from None
