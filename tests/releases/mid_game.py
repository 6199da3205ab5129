"""Games left half played, and what their players find when they carry on."""

import datetime as dt

from django.utils import timezone
from django_scopes import scope

from backgammon.play import computer, downtime, queries
from backgammon.play.models import Contest
from backgammon.play.timeouts import call_time
from dailies.models import DailyResult
from groups.models import Membership
from groups.nights.live.models import Sheet
from tests.backgammon.play.factories import contest, resigned, step, until
from tests.dailies.play.playing import CRANE, Tab, played, set_daily
from tests.factories import MembershipFactory
from tests.groups.nights.live.factories import finish, saved, score, start, totals
from tests.helpers import client_for

# Longer than a live clock lasts.
GAP = dt.timedelta(hours=2)


def leave_half_played(group):
    """Pat is in a live match, a game with the computer, the daily puzzle and a sheet."""
    with scope(group=group):
        pat, quin = (MembershipFactory(group=group, player__name=name) for name in ("Pat", "Quin"))
        match = resigned(contest(pat, quin, length=3, clock="live", seed="live"), 1)
        until(step(match), lambda each: len(each.events) >= 8)
        until(contest(pat, with_cube=False, seed="computer"), lambda each: each.is_computers_turn)
        downtime.beat(timezone.now())

        set_daily(group, "five-letters", CRANE)
        played(quin, "crane")
        played(pat, "moist", "build")

        sheet = start(group, "Pat Quin", game="Cascadia")
        score(sheet, 0, 7)
        score(sheet, 1, 9)


def carry_on(group):
    """All that Pat sees, as JSON. It starts as backgammon's process does."""
    downtime.beat(timezone.now(), has_just_started=True)
    call_time(timezone.now())
    with scope(group=group):
        pat = Membership.objects.get(player__name="Pat")
        games = Contest.objects.filter(first=pat.player)
        return {
            "match": _match(pat, games.get(clock="live")),
            "computer": _against_the_computer(games.get(level="easy")),
            "puzzle": _puzzle(pat),
            "sheet": _sheet(Sheet.objects.get(game__name="Cascadia")),
        }


def _match(pat, match):
    page = client_for(pat.user).get(pat.group.url("backgammon_moves", match.public_id))
    state = page.json()["state"]
    seen = {key: state[key] for key in ("version", "phase", "waitingFor", "dice", "cube", "clock")}
    for key in ("checkers", "score", "reserveMs"):
        seen[key] = [seat[key] for seat in state["seats"]]
    throws = [step(match).state.throw for _ in range(8)]
    return {**seen, "dice to come": [list(throw.dice) for throw in throws if throw]}


def _against_the_computer(game):
    """Its choice of play is random, but not the dice."""
    computer.answer_all(timezone.now())
    return {"waiting for": queries.afresh(game).waiting_for, "dice": list(step(game).state.dice)}


def _puzzle(pat):
    tab = Tab(pat)
    tab.start()
    progress = tab.state["position"]["progress"]
    tab.play("crane")
    result = DailyResult.objects.get(player=pat.player)
    return {"progress": progress, "result": [result.mode, result.outcome, result.figure]}


def _sheet(sheet):
    before = [int(total) for total in totals(sheet)]
    score(sheet, 0, 5, line=2)
    seats = [[name, int(points), int(place)] for name, points, place in saved(finish(sheet))]
    return {"totals": before, "saved": seats}
