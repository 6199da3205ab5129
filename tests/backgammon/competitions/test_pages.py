import datetime as dt
import re
from html import unescape

import pytest

from backgammon.competitions import queries
from backgammon.competitions.cards import card_of
from backgammon.competitions.demo import add_competitions
from backgammon.competitions.models import Competition
from backgammon.competitions.services import setting_up
from backgammon.competitions.wallchart import Wallchart
from backgammon.models import Match
from groups.access.actors import OPERATOR
from groups.models import Group, Player
from groups.ui.cards import Row
from groups.ui.wording import short_day
from groups.writes.results import delete_result
from scoring.pairings import drawn_order
from tests.backgammon.competitions.factories import (
    FOUR,
    beat,
    champions,
    cup,
    days_ago,
    league,
    player,
    results,
)
from tests.backgammon.factories import game, match
from tests.backgammon.play.factories import contest, resigned, under_way
from tests.factories import PlayerFactory
from tests.helpers import text_of

PLAN = {
    "token": "t",
    "name": "Spring",
    "format": "knockout",
    "length": 5,
    "seeding": "listed",
    "players": "Ann, Bo, Cy",
    "round_days": 7,
}


def seeds():
    return [each.player.name for each in queries.entrants(Competition.objects.get())]


def record(client, group, opponent, **fields):
    data = {"token": opponent, "date": group.today(), "length": 5, "player": "Mo"}
    data |= {"opponent": f"person:{opponent}", "first_score": 5, "second_score": 2}
    return client.post(group.url("record_backgammon_match"), data | fields, follow=True)


def go_ahead(client, url, asked, **data):
    [key] = re.findall(r'name="warnings_key" value="(\w+)"', asked.text)
    return client.post(url, {**data, "confirmed": "", "warnings_key": key}, follow=True)


def test_setting_up_makes_rounds_that_grow_and_have_dates_and_saves_once(group, as_admin):
    due = group.today() + dt.timedelta(days=3)
    for _ in range(2):
        as_admin.post(group.url("new_competition"), PLAN | {"growth": 2, "first_due": due})
    rounds = queries.rounds(Competition.objects.get()).values_list("length", "due")
    assert list(rounds) == [(5, due), (7, due + dt.timedelta(days=7))]
    assert "started Spring" in text_of(as_admin.get(group.url("log")))


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"players": "Ann"}, "at least two entrants"),
        ({"players": "Ann, Computer (Hard)"}, "between people"),
        ({"first_due": "2001-01-01"}, "This is before it starts"),
        ({"first_due": "9999-01-01"}, "too far off"),
        ({"format": "round-robin", "players": ",".join(map(str, range(65)))}, "up to 64"),
    ],
)
def test_a_bad_plan_says_why_and_saves_nothing(group, as_admin, wrong, message):
    assert message in text_of(as_admin.post(group.url("new_competition"), PLAN | wrong))
    assert not Competition.objects.exists()


def test_seeding_by_rating_puts_match_rating_before_elo(group, as_admin):
    beat(group, "Cy", "Ann")
    game(group, "Di", "Bo")
    as_admin.post(group.url("new_competition"), PLAN | {"seeding": "rating", "ticked": ["Di"]})
    assert seeds() == ["Cy", "Di", "Bo", "Ann"]


def test_a_random_draw_can_be_repeated_from_what_its_page_shows(group, as_admin):
    page = as_admin.post(group.url("new_competition"), PLAN | {"seeding": "draw"}, follow=True)
    [key] = re.findall(r"<code>(\w+)</code>", page.text)
    ids = [player(name).public_id for name in seeds()]
    assert drawn_order(key, sorted(ids)) == ids


def test_members_sign_up_until_an_admin_starts_it(group, as_admin, as_member, member):
    as_admin.post(group.url("new_competition"), PLAN | {"players": "Ann, Bo", "sign_up": ""})
    made = Competition.objects.get()
    enter = group.url("competition_sign_up", made.public_id)
    assert "Spring Knockout · open for sign-up" in text_of(as_member.get(group.url("home")))
    for _ in range(2):
        as_member.post(enter)
    assert seeds() == ["Ann", "Bo", "Mo"]
    others = group.url("withdraw_entrant", made.public_id, player("Ann").public_id)
    assert as_member.post(others).status_code == 403
    as_member.post(group.url("withdraw_entrant", made.public_id, member.player.public_id))
    for _ in range(2):
        as_admin.post(group.url("start_competition", made.public_id))
    assert "sign-up is closed" in text_of(as_member.post(enter, follow=True))
    assert results(made) == [("Ann", "Bo", None)]


def test_a_player_sees_whom_they_play_next_and_by_when(group, member, as_member):
    cup(group, ["Mo", "Ann"], starts_on=days_ago(group, 9), first_due=days_ago(group, 1))
    due = short_day(days_ago(group, 1))
    for url in (
        group.url("backgammon_play"),
        group.url("backgammon"),
        member.player.get_absolute_url(),
    ):
        line = f"You play Ann next The Cup · Final · to 5 · by {due} Overdue"
        assert line in text_of(as_member.get(url))
    line = f"You play Ann next The Cup · Final · by {due[:-5]} Overdue"
    assert line in text_of(as_member.get(group.url("home")))
    assert "Plays Mo next" in text_of(as_member.get(player("Ann").get_absolute_url()))


def test_the_form_asks_about_a_match_that_could_fill_two(group, as_member):
    one, other = cup(group, ["Mo", "Ann"]), league(group, ["Mo", "Ann", "Bo"])
    asked = record(as_member, group, "Ann")
    assert "fits a fixture in The Cup and The League. Say which" in text_of(asked)
    assert not Match.objects.exists()
    refused = record(as_member, group, "Bo", competition=one.public_id)
    assert "The Cup has no fixture to 5 left for Mo and Bo" in text_of(refused)

    saved = record(as_member, group, "Ann", competition=one.public_id)
    assert "Counts for The Cup Final" in text_of(saved)
    assert "marked as not for" in text_of(record(as_member, group, "Bo", competition="none"))
    assert (champions(one), {winner for *_, winner in results(other)}) == (["Mo"], {None})


def test_a_question_shows_until_a_player_answers_and_then_only_an_admin_can_change_it(
    group, as_member, time_machine
):
    one, _ = cup(group, ["Mo", "Ann"]), league(group, ["Mo", "Ann"])
    url = group.url("choose_competition", beat(group, "Ann", "Mo").public_id)
    for page in (group.url("home"), one.get_absolute_url()):
        assert "Which competition was this for?" in text_of(as_member.get(page))
    as_member.post(url, {"competition": one.public_id})
    assert "Which competition" not in text_of(as_member.get(group.url("home")))

    time_machine.move_to(dt.timedelta(minutes=11))
    assert "Only an admin" in text_of(as_member.post(url, {"competition": "none"}))
    assert champions(one) == ["Ann"]


def test_a_fixture_and_record_another_fill_in_the_form(group, as_member):
    made = cup(group, ["Ann", "Mo"], length=9)
    again = beat(group, "Bo", "Mo", length=11).public_id

    def initial(**query):
        form = as_member.get(group.url("record_backgammon_match"), query).context["form"]
        return [form[name].value() for name in ("player", "opponent", "length", "competition")]

    assert initial(fixture=f"{made.public_id}-1-1") == ["Mo", "person:Ann", 9, made.public_id]
    assert initial(again=again) == ["Mo", "person:Bo", 11, ""]


def test_play_leads_to_a_challenge_whose_match_fills_the_fixture(group, member, admin, as_member):
    made = cup(group, ["Ada", "Mo"], length=3)
    [link] = re.findall(
        r'href="([^"]+)">Play</a>\s*<a class="button"', as_member.get(made.get_absolute_url()).text
    )
    form = as_member.get(unescape(link)).context["form"]
    assert (form.chosen, form["length"].value()) == (admin.player, "3")

    resigned(under_way(contest(member, admin, length=3)), 1, "backgammon")
    assert champions(made) == ["Mo"]


def test_a_games_page_says_that_it_was_the_crawford_game(group, as_member):
    games = match(group, 3, [0, 0, 1, 0]).game_list()
    marked = ["Crawford game" in text_of(as_member.get(each.get_absolute_url())) for each in games]
    assert marked == [False, False, True, False]


def test_the_delete_page_warns_about_later_rounds(group, as_admin):
    made = cup(group, FOUR[:3])
    semi, _ = beat(group, "Bo", "Cy"), beat(group, "Bo", "Ann")
    url = group.url("delete_result", Match.kind, semi.public_id)
    asked = as_admin.post(url, {"version": 1})
    assert "A later round of The Cup depends on this" in text_of(asked)
    go_ahead(as_admin, url, asked, version=1)
    assert champions(made) == []


def test_a_walkover_is_given_once_and_scores_no_points(group, as_admin):
    made = league(group, FOUR[:2], twice=True)
    data = {"token": "t", "players": f"{player('Bo').public_id} {player('Ann').public_id}"}
    for _ in range(2):
        as_admin.post(group.url("give_walkover", made.public_id), data)
    assert [winner for *_, winner in results(made)] == ["Bo", None]
    assert "1 Bo 1 1 0–0 0" in text_of(as_admin.get(made.get_absolute_url()))


def test_a_withdrawal_asks_first_and_can_be_undone(group, as_admin):
    made = league(group, FOUR[:3])
    beat(group, "Ann", "Bo")
    before, ids = results(made), (made.public_id, player("Ann").public_id)
    url = group.url("withdraw_entrant", *ids)
    asked = as_admin.post(url)
    assert "concede 1 fixture." in text_of(asked)
    assert "Ann Withdrew" in text_of(go_ahead(as_admin, url, asked))
    assert ("Ann", "Cy", "Cy") in results(made)
    as_admin.post(group.url("reinstate_entrant", *ids))
    assert results(made) == before


def test_only_a_round_robin_takes_a_late_entrant_who_can_be_taken_out_again(group, as_admin):
    knockout, table = cup(group), league(group, FOUR[:3])
    before = results(table)
    late = [group.url("competition_entrants", each.public_id) for each in (knockout, table)]
    assert "takes no entrants" in text_of(as_admin.post(late[0], {"players": "Ed"}))
    as_admin.post(late[1], {"players": "Ed"})
    assert set(results(table)) - set(before) == {(name, "Ed", None) for name in FOUR[:3]}
    as_admin.post(group.url("withdraw_entrant", table.public_id, player("Ed").public_id))
    assert results(table) == before


def test_a_rounds_length_can_change_until_it_has_begun(group, as_admin):
    made = cup(group)
    beat(group, "Ann", "Di")
    url = group.url("change_competition", made.public_id)
    data = {"version": made.version, "name": "The Vase", "length1": 5, "length2": 11}
    assert "Round 1 has begun" in text_of(as_admin.post(url, data | {"length1": 3}))
    assert "Final To 11" in text_of(as_admin.post(url, data, follow=True))
    assert as_admin.post(url, data | {"name": "Stale"}).status_code == 409
    assert "changed The Vase" in text_of(as_admin.get(group.url("log")))


def test_the_table_says_what_decided_it_and_the_winner_gets_a_line(group, as_member):
    made = league(group, FOUR[:3])
    for winner, loser, points in (("Ann", "Bo", 4), ("Bo", "Cy", 0), ("Cy", "Ann", 3)):
        beat(group, winner, loser, points)
    page = text_of(as_member.get(made.get_absolute_url()))
    assert "1 Bo On difference 2 1 9–5 +4" in page
    assert "won 1 against them. Points difference, +4, decided it." in page
    assert "Bo 4–5 5–0 Ann 5–4 3–5 Cy 0–5 5–3" in page
    assert "Winner The League" in text_of(as_member.get(player("Bo").get_absolute_url()))


def test_the_demo_has_a_finished_cup_and_a_league_in_progress(group):
    add_competitions(group)
    finished, running = queries.competitions().order_by("pk")
    assert (finished.is_knockout, len(champions(finished)), champions(running)) == (True, 1, [])
    assert sum(winner is None for *_, winner in results(running)) == 5


def test_a_deleted_competition_is_hidden_from_the_public(group, client, as_admin):
    Group.objects.update(is_public=True)
    made = cup(group)
    setting_up.set_deleted(made, deleted=True, by=OPERATOR)
    assert client.get(made.get_absolute_url()).status_code == 404
    assert "Restore it" in text_of(as_admin.get(made.get_absolute_url()))


def test_typed_entrants_are_parted_by_lines_and_commas_unless_a_line_is_a_player(group, as_admin):
    for name in ("Lee, Jo", "Lee, Al"):
        PlayerFactory(group=group, name=name)
    typed = {"players": "U1, U2\nlee, jo\nU3, U4,", "sign_up": ""}
    as_admin.post(group.url("new_competition"), PLAN | typed)
    url = group.url("competition_entrants", Competition.objects.get().public_id)
    as_admin.post(url, {"players": "Lee, Al"})
    assert seeds() == ["U1", "U2", "Lee, Jo", "U3", "U4", "Lee, Al"]


@pytest.mark.parametrize("button", [{}, {"sign_up": ""}])
def test_a_second_unfinished_competition_of_one_name_is_asked_about(group, as_admin, button):
    cup(group, name="SPRING")
    url = group.url("new_competition")
    asked = as_admin.post(url, PLAN | button)
    assert "SPRING is already under way" in text_of(asked)
    assert Competition.objects.count() == 1
    kept = dict.fromkeys(re.findall(r'type="hidden" name="(\w+sign_up)"', asked.text), "")
    go_ahead(as_admin, url, asked, **PLAN, **kept)
    assert (Competition.objects.get(name="Spring").drawn_at is None) == bool(button)


def test_a_finished_competitions_name_is_free_and_renaming_asks_too(group, as_admin):
    cup(group, FOUR[:2], name="Spring")
    beat(group, "Ann", "Bo")
    assert as_admin.post(group.url("new_competition"), PLAN).status_code == 302
    for made, data in (
        (cup(group, FOUR[:2]), {"name": "Spring", "length1": 5}),
        (league(group, sign_up=True), PLAN),
    ):
        url = group.url("change_competition", made.public_id)
        asked = as_admin.post(url, data | {"version": made.version})
        assert "Spring is already under way" in text_of(asked)


@pytest.mark.parametrize(
    ("opponent", "length", "reason"),
    [("Ada", 26, "The site plays matches up to 25"), ("Gran", 25, "Gran has no account")],
)
def test_play_is_not_offered_where_it_cannot_work(
    group, admin, as_member, opponent, length, reason
):
    made = cup(group, ["Mo", opponent], length=length)
    page = as_member.get(group.url("competition_fixture", made.public_id, 1, 1))
    assert reason in text_of(page)
    assert "Record the result" in page.text
    assert "?opponent=" not in page.text


def test_a_challenge_names_the_competition_that_it_is_for(group, admin, as_member, as_admin):
    def form(length):
        return text_of(as_member.get(url, {"opponent": admin.player.public_id, "length": length}))

    url = group.url("backgammon_challenge")
    cup(group, ["Mo", "Ada"])
    league(group, ["Mo", "Ada"], name="Next year's", starts_on=days_ago(group, -1))
    assert "Counts for The Cup Final" in form(5)
    assert "Next year's" not in form(5)
    assert not any("The Cup" in form(length) for length in (7, "", "five"))

    terms = {"opponent": admin.player.public_id, "length": 5, "clock": "live"}
    challenge = as_member.post(url, terms).url
    assert "Counts for The Cup Final" in text_of(as_admin.get(challenge))

    league(group, ["Mo", "Ada"], twice=True)
    assert "Can count for The Cup Final Can count for The League Round 1 A match counts" in form(5)


def test_a_challenge_of_too_great_a_length_does_not_become_a_single_game(group, as_member):
    page = as_member.get(group.url("backgammon_challenge"), {"length": 27})
    assert '<option value="27" selected>Choose a length' in page.text
    assert "A longer one can be played on a real board" in text_of(page)


def test_a_final_that_now_comes_before_its_semi_final_is_offered_back(group, as_admin, as_member):
    beat(group, "Bo", "Ann")  # before the draw, so never offered
    made = cup(group)
    semi, _, final = beat(group, "Ann", "Di"), beat(group, "Bo", "Cy"), beat(group, "Ann", "Bo")
    delete_result(semi, by=OPERATOR)
    beat(group, "Ann", "Di")
    assert champions(made) == []
    fixture = group.url("competition_fixture", made.public_id, 2, 1)
    choose = group.url("choose_competition", final.public_id)
    for url in (fixture, final.get_absolute_url(), made.get_absolute_url()):
        page = as_admin.get(url)
        assert text_of(page).count("may be their fixture in The Cup (Final)") == 1
        assert f'action="{choose}"' in page.text
        assert f'value="{made.public_id}">Count it' in page.text
    assert "An admin can count it" in text_of(as_member.get(fixture))

    as_admin.post(choose, {"competition": "none"})
    assert "may be their" not in text_of(as_admin.get(fixture))
    as_admin.post(choose, {"competition": made.public_id})
    assert champions(made) == ["Ann"]


def test_everybody_who_is_level_is_told_why_once_a_table_has_begun(group):
    made = league(group)
    assert [row.reason for row in Wallchart(made).table] == [""] * 4
    beat(group, "Ann", "Bo")
    reasons = [row.reason.split(" with ")[0] for row in Wallchart(made).table]
    assert reasons == ["", *["Level on 0 wins"] * 3]


def test_the_home_page_has_the_readers_fixtures_above_other_competitions(group, as_member):
    cup(group, ["Mo", "Ann"])
    league(group)
    top, rest = as_member.get(group.url("home")).text.split("Also on", 1)
    assert ("The Cup" in top, "The League" in top) == (True, False)
    assert ("The Cup" in rest, "The League" in rest) == (False, True)


def test_the_share_card_names_the_runner_up(group):
    made = cup(group, FOUR[:3])
    beat(group, "Bo", "Cy")
    beat(group, "Bo", "Ann")
    assert card_of(Wallchart(made)).rows == (
        Row("1", "Bo", "Winner", *Player.objects.get(name="Bo").look),
        Row("2", "Ann", "Runner-up", *Player.objects.get(name="Ann").look),
        Row("=3", "Cy", "Semi-finalist", *Player.objects.get(name="Cy").look),
    )
