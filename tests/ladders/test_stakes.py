from decimal import Decimal

import pytest

from groups.nights.models import Game
from groups.nights.queries import tonight
from ladders.models import Outcome, as_points
from ladders.templatetags.stakes import stakes
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import finish, score, scores_of, start


@pytest.mark.parametrize("winner", [0, 1, 2])
def test_the_stake_shown_is_what_the_win_then_pays(group, winner):
    play(group, "Ann Cy Di Bo", game="Go", date=tonight(group))
    sheet = start(group, "Ann Bo Newcomer Guest")
    Game.objects.filter(name="Azul").update(complexity=Decimal("4.2"), points_per_player=1.5)
    row, stake = stakes(scores_of(sheet))[winner]
    score(sheet, winner, 10)
    score(sheet, 3, 4)
    outcome = Outcome.objects.get(play=finish(sheet), player=row.player)
    assert (stake.rated.gain, stake.points) == (outcome.change, as_points(outcome.units))
    assert stake.points == 6


@pytest.mark.parametrize("summed", [False, True])
def test_a_team_is_shown_what_its_win_then_pays_each_of_them(group, summed):
    play(group, "Ann Cy Di Bo", game="Go", date=tonight(group))
    sheet = start(group, "Ann:Red Bo:Blue Cy:Red Di:Blue Ed:Blue", summed=summed)
    _, stake = stakes(scores_of(sheet))[0]
    score(sheet, 0, 10)
    outcome = Outcome.objects.get(play=finish(sheet), player__name="Cy")
    assert (stake.rated.gain, stake.points) == (outcome.change, as_points(outcome.units))
    assert stake.beaten == 3


def test_guests_and_lone_players_have_nothing_at_stake(group):
    assert stakes(scores_of(start(group, "Ann Guest")))[1][1] is None
    assert stakes(scores_of(start(group, "Ann")))[0][1] is None
