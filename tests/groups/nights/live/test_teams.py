import pytest

from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.nights.live.late.services import apply_late_taps
from groups.nights.live.late.taps import LateTaps
from groups.nights.live.models import Sheet
from groups.nights.live.services import TapInput
from groups.nights.models import Play
from tests.groups.nights.live.factories import (
    finish,
    mark,
    saved,
    score,
    scores_of,
    send,
    send_late,
    start,
)

TEAMS = "Ann:Red Bo:Blue Cy:red Di:Blue"


def apply_late(sheet, **options):
    [late] = LateTaps.on(sheet)
    apply_late_taps(sheet, late.key, seen=late.version, by=OPERATOR, **options)
    return Play.objects.get()


def test_a_team_with_one_score_has_one_row(group):
    sheet = start(group, f"{TEAMS} Ed")
    for seat, amount in [(0, 5), (1, 7), (4, 6)]:
        score(sheet, seat, amount)
    rows = [(row.name, row.place) for row in scores_of(sheet).rows]
    assert rows == [("Ann and Cy", 3), ("Bo and Di", 1), ("Ed", 2)]
    play = finish(sheet)
    assert saved(play) == [("Ann", 5, 3), ("Bo", 7, 1), ("Cy", 5, 3), ("Di", 7, 1), ("Ed", 6, 2)]
    assert [seat.team for seat in play.seat_list()] == ["Red", "Blue", "Red", "Blue", ""]


def test_own_scores_are_added_up_even_if_they_are_alike(group):
    sheet = start(group, "Ann:Red Bo:Red Cy", summed=True)
    for seat, amount in enumerate([30, 30, 50]):
        score(sheet, seat, amount)
    assert [row.place for row in scores_of(sheet).rows] == [1, 1, 2]
    assert saved(finish(sheet)) == [("Ann", 30, 1), ("Bo", 30, 1), ("Cy", 50, 2)]


@pytest.mark.parametrize("summed", [False, True])
def test_team_mates_are_no_tie_but_level_teams_are(group, summed):
    sheet = start(group, TEAMS, summed=summed)
    score(sheet, 0, 5)
    assert scores_of(sheet).tied_for_the_lead == []
    score(sheet, 1, 5)
    with pytest.raises(Refused, match="how the tie was settled"):
        finish(sheet)
    assert [place for *_, place in saved(finish(sheet, winners=[1]))] == [2, 1, 2, 1]


def test_one_team_is_no_contest(group):
    with pytest.raises(Refused, match="Everybody is on one team"):
        start(group, "Ann:Red Bo:RED")


@pytest.mark.parametrize(("outcome", "amount"), [("won", 21), ("lost", None)])
def test_co_op_asks_how_it_ended_and_needs_no_score(group, as_member, outcome, amount):
    sheet = start(group, "Ann:Red Bo", scoring="co-op-won")
    if amount:
        score(sheet, 0, amount)
    url, data = group.url("finish_sheet", sheet.public_id), {"totals": scores_of(sheet).totals}
    assert "Say whether you won or lost" in as_member.post(url, data).text
    as_member.post(url, {**data, "outcome": outcome})
    play = Play.objects.get()
    assert play.scoring == f"co-op-{outcome}"
    assert saved(play) == [("Ann", amount, 1), ("Bo", amount, 1)]


@pytest.mark.parametrize(
    ("extra", "teams"), [({}, []), ({"teams": "on", "team_scores": "each"}, ["Us", "Them"])]
)
def test_the_start_form_takes_teams_only_if_ticked(group, as_member, extra, teams):
    data = {"game": "Tichu", "scoring": "highest", "layout": "rounds", "token": "t"}
    data |= {"seats-TOTAL_FORMS": 2, "seats-INITIAL_FORMS": 0}
    data |= {"seats-0-name": "Ann", "seats-0-team": "Us"}
    data |= {"seats-1-name": "Bo", "seats-1-team": "Them"}
    assert 'value="Them"' in as_member.post(group.url("start_sheet"), data | {"more": ""}).text
    as_member.post(group.url("start_sheet"), data | extra)
    sheet = Sheet.objects.get()
    assert (scores_of(sheet).setup.teams, sheet.summed) == (teams, bool(teams))


@pytest.mark.parametrize(("summed", "scores"), [(False, [5, 9, 5, 9]), (True, [5, 9, 0, 0])])
def test_late_taps_correct_a_team_play_and_keep_its_details(group, summed, scores):
    sheet = start(group, f"{TEAMS} Ed", summed=summed)
    score(sheet, 0, 5)
    send(sheet, TapInput("first", "starter", seat=2))
    mark(sheet, 4, "left")
    finish(sheet, minutes=40)
    send_late(sheet, 1, 9)
    assert LateTaps.on(sheet)[0].outcome == "Bo and Di would win, instead of Ann and Cy."
    play = apply_late(sheet)
    assert [score for _, score, _ in saved(play)] == [*scores, None]
    assert [place for *_, place in saved(play)] == [2, 1, 2, 1, 3]
    assert (play.minutes, [s.name for s in play.seat_list() if s.started]) == (40, ["Cy"])


def test_late_taps_give_a_co_op_play_its_score(group):
    sheet = start(group, scoring="co-op-won")
    finish(sheet, won=False)
    send_late(sheet, 0, 12)
    play = apply_late(sheet)
    assert (play.scoring, saved(play)) == ("co-op-lost", [("Ann", 12, 1), ("Bo", 12, 1)])
