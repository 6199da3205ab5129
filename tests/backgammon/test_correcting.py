"""A correction leaves every other game on its own date, and in its place within that day."""

import datetime as dt
import importlib

import pytest
from django.apps import apps
from django.utils import timezone

from backgammon import queries
from backgammon.inputs import GameInput, MatchInput, Side
from backgammon.models import Game, Match
from backgammon.services.games import correct_game
from backgammon.services.matches import correct_match, resume_match
from groups.access.actors import OPERATOR, Actor
from groups.errors import Refused
from groups.models import Change
from groups.queries import change_log
from groups.writes.change_log import with_descriptions
from tests.backgammon.factories import game, match, sitting
from tests.groups.api.calling import writer
from tests.helpers import board, text_of

SUN, MON, TUE, WED = (dt.date(2024, 6, day) for day in (9, 10, 11, 12))


def resume(played, games=(), score=None, date=TUE, by=OPERATOR):
    resume_match(played, sitting(played.group, games, score, date), version=None, by=by)


@pytest.fixture
def two_days(group):
    """Ann wins twice on Monday, then Bo and Ann on Tuesday. Cy and Di play in between."""
    played = match(group, 7, [0, 0], date=MON)
    game(group, "Cy", "Ann", date=MON)
    resume(played, [1, 0])
    game(group, "Di", "Bo", date=TUE)
    return played


def history():
    return " ".join(f"{each.date:%a}:{each.winner}" for each in queries.games())


AS_PLAYED = "Mon:Ann Mon:Ann Mon:Cy Tue:Bo Tue:Ann Tue:Di"


def values_of(form):
    fields = [*form, *(field for row in form.rows for field in row.form)]
    return {f.html_name: f.value() for f in fields if f.value() is not None}


def correct(client, played, *steps):
    """Open the form, and send it once for each step's changes. Returns the last response."""
    url = played.group.url("correct_backgammon_match", played.public_id)
    response = client.get(url)
    for changes in steps:
        response = client.post(url, values_of(response.context["form"]) | changes)
    return response


@pytest.mark.parametrize(
    ("number", "left"),
    [
        (0, "Mon:Ann Mon:Cy Tue:Bo Tue:Ann Tue:Di"),
        (2, "Mon:Ann Mon:Ann Mon:Cy Tue:Ann Tue:Di"),
    ],
)
def test_removing_a_game_moves_no_other(two_days, as_admin, number, left):
    others = [each.pk for n, each in enumerate(two_days.game_list()) if n != number]
    correct(as_admin, two_days, {f"game{number}-removed": "on"})
    assert (history(), [each.pk for each in two_days.game_list()]) == (left, others)


def test_a_game_removed_and_put_back_leaves_the_ratings_as_they_were(group, two_days, as_admin):
    before = board(group, "backgammon")
    correct(as_admin, two_days, {"game3-removed": "on"})
    assert board(group, "backgammon") != before
    correct(as_admin, two_days, {"game3-winner": 0})
    assert (history(), board(group, "backgammon")) == (AS_PLAYED, before)


def test_a_missing_game_goes_in_on_the_day_of_the_next(two_days, as_admin):
    correct(as_admin, two_days, {"insert": "game1"}, {"game1-winner": 1})
    assert history() == "Mon:Ann Mon:Bo Mon:Ann Mon:Cy Tue:Bo Tue:Ann Tue:Di"


@pytest.mark.parametrize("dates", [[WED], [MON], [MON, WED], [WED, MON], [MON, SUN]])
def test_a_match_moved_and_moved_back_is_as_it_was(two_days, as_admin, dates):
    for date in [*dates, TUE]:
        assert correct(as_admin, two_days, {"date": date}).status_code == 302
        if date == WED:
            assert history() == "Mon:Ann Mon:Ann Mon:Cy Tue:Di Wed:Bo Wed:Ann"
    assert history() == AS_PLAYED


def test_a_match_cannot_end_before_its_first_day_unless_that_moves_too(two_days, as_admin):
    page = text_of(correct(as_admin, two_days, {"date": SUN}))
    assert "Game 1 was played on 10 June 2024, so the match cannot have ended before" in page
    assert history() == AS_PLAYED
    correct(as_admin, two_days, {"date": SUN, "game0-date": "", "game1-date": ""})
    assert history() == "Sun:Ann Sun:Ann Sun:Bo Sun:Ann Mon:Cy Tue:Di"


def test_a_games_own_date_is_corrected_and_logged(group, two_days, as_admin):
    assert "before game 1" in text_of(correct(as_admin, two_days, {"game1-date": SUN}))
    correct(as_admin, two_days, {"game0-date": SUN})
    [(_, words)] = with_descriptions(group, change_log()[:1])
    assert "Game 1: Ann, single, on 9 June 2024" in words.after
    correct(as_admin, two_days, {"game0-date": MON})
    assert history() == AS_PLAYED


def test_a_game_or_a_match_moved_back_comes_before_those_recorded_since(group):
    lone, played = game(group, date=MON), match(group, 1, [1], date=MON)
    for date in (TUE, MON):
        correct_game(lone, GameInput(date, Side("Ann"), Side("Bo")), version=None, by=OPERATOR)
        entered = MatchInput(("Ann", "Bo"), 1, sitting(group, [1], date=date))
        correct_match(played, entered, version=None, by=OPERATOR)
        if date == TUE:
            later = match(group, 1, [0], players=("Cy", "Ann"), date=MON)
    assert (history(), list(queries.matches())) == ("Mon:Ann Mon:Bo Mon:Cy", [played, later])


def test_the_api_tells_games_by_id_or_by_what_has_not_changed(group, two_days):
    bot, address = writer(group), f"backgammon/matches/{two_days.public_id}"

    def put(games, date=TUE):
        body = {"players": ["Bo", "Ann"], "length": 7, "date": str(date), "games": games}
        return bot.put(address, body | {"version": bot.get(address)["version"]})

    games = bot.get(address)["games"]
    assert [each["date"] for each in games] == [str(MON), str(MON), None, None]
    put([{"winner": name} for name in ("Ann", "Bo", "Ann")])
    assert history() == "Mon:Ann Mon:Cy Tue:Bo Tue:Ann Tue:Di"
    put([games[0], games[3]])
    assert history() == "Mon:Ann Mon:Cy Tue:Ann Tue:Di"
    put([{"winner": name} for name in ("Ann", "Ann", "Bo")], WED)
    assert history() == "Mon:Ann Mon:Cy Tue:Ann Tue:Di Wed:Bo"


@pytest.fixture
def with_a_gap(group):
    """A game, a sitting known only to have reached 3–2, and two more games."""
    played = match(group, 5, [0], date=SUN)
    resume(played, score=(3, 2), date=MON)
    resume(played, [0, 1])
    return played


def test_the_running_score_carries_on_from_a_sitting_saved_by_score(with_a_gap, as_admin):
    page = text_of(as_admin.get(with_a_gap.get_absolute_url()))
    assert "1–0 Noted by score alone 3–2 2. Ann Single 4–2 3. Bo Crawford Single 4–3" in page
    assert "do not come to the score" not in page
    assert "Unfinished: Ann 4, Bo 3" in text_of(correct(as_admin, with_a_gap))


@pytest.mark.parametrize(
    ("changes", "score"),
    [
        ({}, (4, 3)),
        ({"game0-removed": "on"}, (4, 3)),
        ({"game1-removed": "on"}, (3, 3)),
        ({"game1-removed": "on", "game2-removed": "on"}, (3, 2)),
        ({"game1-second_before": 1}, (4, 2)),
    ],
)
def test_a_score_noted_between_games_outlasts_a_correction(with_a_gap, as_admin, changes, score):
    assert correct(as_admin, with_a_gap, changes).status_code == 302
    assert Match.objects.get().score.points == score


def test_a_noted_score_follows_its_players_and_games_through_the_service(group, with_a_gap):
    entered = MatchInput(("Bo", "Ann"), 5, sitting(group, [1, 1], date=TUE))
    correct_match(with_a_gap, entered, version=None, by=OPERATOR)
    assert with_a_gap.score_in_words() == "Bo 2, Ann 4"


def test_scores_noted_before_they_were_stored_are_recovered_from_the_log(group, with_a_gap):
    resume(match(group, 5, [1], date=MON), [0])
    Match.objects.update(later_starts=[])
    migration = importlib.import_module("backgammon.migrations.0003_match_later_starts")
    migration.recover_from_the_log(apps, None)
    assert [each.noted for each in Match.objects.order_by("pk")] == [{1: (3, 2)}, {}]


@pytest.fixture
def resumed_by_mo(group, member):
    played = match(group, 3, [0], players=("Ann", "Mo"), date=MON)
    resume(played, [0, 0], by=Actor.of(member))
    return played


def test_whoever_resumed_a_match_may_fix_their_slip_for_ten_minutes(resumed_by_mo, as_member):
    assert "Correct Flag as wrong" in text_of(as_member.get(resumed_by_mo.get_absolute_url()))
    correct(as_member, resumed_by_mo, {"game2-winner": 1, "date": WED})
    assert history() == "Mon:Ann Wed:Ann Wed:Mo"
    Change.objects.update(at=timezone.now() - dt.timedelta(minutes=11))
    assert correct(as_member, resumed_by_mo).status_code == 403


@pytest.mark.parametrize(
    "changes", [{"game0-winner": 1}, {"game0-removed": "on"}, {"length": 9}, {"game0-date": SUN}]
)
def test_resuming_gives_no_say_over_what_came_before(group, resumed_by_mo, as_member, changes):
    assert "only what you added" in text_of(correct(as_member, resumed_by_mo, changes))
    delete = group.url("delete_result", Match.kind, resumed_by_mo.public_id)
    assert as_member.post(delete).status_code == 403
    assert history() == "Mon:Ann Tue:Ann Tue:Ann"


def test_a_score_mistyped_on_resuming_is_fixed(group, member, as_member):
    played = match(group, 7, score=(2, 1), players=("Ann", "Mo"), date=MON)
    resume(played, score=(7, 4), by=Actor.of(member))
    correct(as_member, played, {"first_score": 4, "second_score": 7})
    assert Match.objects.get().score_in_words() == "Mo beat Ann 7–4"


def test_nothing_is_dated_tomorrow(group):
    tomorrow, begun = group.today() + dt.timedelta(days=1), match(group, games=[0])
    for attempt in (
        lambda: game(group, date=tomorrow),
        lambda: match(group, score=(5, 0), date=tomorrow),
        lambda: resume(begun, [0], date=tomorrow),
    ):
        with pytest.raises(Refused, match="in the future"):
            attempt()
    body = {"winner": "Ann", "loser": "Bo", "date": str(tomorrow)}
    assert writer(group).refusal("POST", "backgammon/games", body) == (422, "date")
    assert Game.objects.count() == 1


def test_a_stale_correction_says_that_it_will_remove_a_game_played_since(group, as_admin):
    played = match(group, 7, [0, 1, 0, 1], date=MON)
    url = group.url("correct_backgammon_match", played.public_id)
    typed = values_of(as_admin.get(url).context["form"]) | {"length": 9}
    resume(played, [1], date=MON)
    entries = Change.objects.count()

    reply = as_admin.post(url, typed)
    assert reply.status_code == 409
    assert (
        "Sending yours again will remove “To 7”, “Ann 2, Bo 3” and “Game 5: Bo, single”, "
        "and put in “To 9” and “Ann 2, Bo 2”."
    ) in text_of(reply)
    assert (Game.objects.count(), Change.objects.count()) == (5, entries)
    as_admin.post(url, values_of(reply.context["form"]))
    assert (len(played.game_list()), Match.objects.get().length) == (4, 9)


def test_a_stale_correction_that_is_also_wrong_is_warned_once_it_is_right(group, as_admin):
    played = match(group, 7, [0, 1], date=MON)
    url = group.url("correct_backgammon_match", played.public_id)
    typed = values_of(as_admin.get(url).context["form"])
    resume(played, [1], date=MON)
    wrong = as_admin.post(url, typed | {"date": "2999-01-01"})
    assert "is in the future" in text_of(wrong)
    right = as_admin.post(url, values_of(wrong.context["form"]) | {"date": MON})
    assert "and “Game 3: Bo, single”" in text_of(right)
    assert Game.objects.count() == 3
