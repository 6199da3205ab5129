"""Two newcomers play one of everything, through the pages."""

from django.utils import timezone
from django_scopes import scope

from backgammon.models import Game
from backgammon.play import computer, queries
from backgammon.play.models import Challenge, Contest
from dailies.models import DailyResult
from dailies.play.models import Attempt
from groups.nights.live.models import Sheet
from tests.backgammon.play.factories import resigned, under_way, until
from tests.backgammon.play.lobby.steps import answer, press
from tests.dailies.play.playing import Tab
from tests.factories import MembershipFactory
from tests.groups.nights.factories import form_data
from tests.groups.nights.live.factories import saved, score
from tests.helpers import command


def play_everything(group):
    with scope(group=group):
        yan, zoe = (
            # The factory's own addresses may be in the released data already.
            MembershipFactory(group=group, player__name=name, user__email=f"{name}@example.org")
            for name in ("Yan", "Zoe")
        )
        _puzzle(yan)
        _computer(yan)
        _challenge(yan, zoe)
        _sheet(yan)
    command("recalculate", group.slug, "--check")


def _puzzle(yan):
    tab = Tab(yan)
    tab.start("five-letters")
    tab.play(Attempt.objects.get(player=yan.player).board.solution)
    result = DailyResult.objects.get(player=yan.player)
    assert (result.mode, result.outcome, result.figure) == ("daily", "solved", 1)


def _computer(yan):
    press(yan, "backgammon_start", level="easy")
    game = until(Contest.objects.get(first=yan.player), lambda each: each.is_computers_turn)
    computer.answer_all(timezone.now())
    last = queries.afresh(game).events[-1]
    assert (last["side"], last["kind"]) == (1, "play")


def _challenge(yan, zoe):
    press(yan, "backgammon_challenge", opponent=zoe.player.public_id, clock="live")
    answer(zoe, "accept", Challenge.objects.latest("pk"))
    resigned(under_way(Contest.objects.get(first=zoe.player)), 0)
    assert Game.objects.get(winner=yan.player).loser == zoe.player


def _sheet(yan):
    table = form_data({"name": "Yan"}, {"name": "Zoe"}, layout="rounds", game="Patchwork")
    press(yan, "start_sheet", **table)
    sheet = Sheet.objects.get(game__name="Patchwork")
    score(sheet, 1, 12)
    score(sheet, 0, 3)
    press(yan, "finish_sheet", sheet.public_id, totals="3 12")
    sheet.refresh_from_db()
    assert sorted(saved(sheet.play)) == [("Yan", 3, 2), ("Zoe", 12, 1)]
