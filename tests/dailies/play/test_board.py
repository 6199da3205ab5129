"""The Today page: what leads it, who is playing, and the share text for a whole day."""

import datetime as dt
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dailies.catalogue import ADDRESSES, POPULAR, Outcome
from dailies.models import DailyResult
from dailies.models.rules import ALWAYS
from dailies.services.results import paste
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.models import Group, Player
from groups.replay.recalculation import catch_up_all
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result, restore_result
from tests.dailies.factories import import_csv, player, solve
from tests.dailies.play.playing import Tab, played
from tests.factories import MembershipFactory, PlayerFactory
from tests.helpers import text_of

PLAY_PIPES = "/g/club/puzzles/play/pipes/"


def today(client, group):
    return client.get(group.url("puzzle_today"))


def line_up(group, *slugs):
    set_line_up(group, slugs, since=ALWAYS, by=OPERATOR)
    catch_up_all(group)


@pytest.mark.parametrize(
    ("slugs", "order"),
    [
        (["pipes", "equation"], ["set", "board", "paste"]),
        (["pipes", "wordle"], ["set", "elsewhere", "paste", "board"]),
        (["wordle", "zip"], ["elsewhere", "paste", "board"]),
    ],
)
def test_the_set_leads_and_the_paste_box_is_as_high_as_it_is_useful(group, as_member, slugs, order):
    line_up(group, *slugs)
    parts = r'(?:<ul class|<p class|id)="(set|elsewhere|paste|board)"'
    assert re.findall(parts, today(as_member, group).text) == order


def test_a_popular_puzzle_links_to_where_it_is_played(group, as_member):
    line_up(group, "wordle")
    assert set(ADDRESSES) == {puzzle.slug for puzzle in POPULAR}
    for page in (today(as_member, group), as_member.get(group.url("puzzle", "wordle"))):
        assert f'href="{ADDRESSES["wordle"]}"' in page.text


def test_your_own_dnp_leads_to_playing_or_else_to_the_form(group, as_member):
    line_up(group, "five-letters", "pipes", "wordle")
    solve(group, "Mo", 3), solve(group, "Ann", 3)
    assert re.findall(r'<a class="dnp" [^>]*href="(.*?)"', today(as_member, group).text) == [
        PLAY_PIPES,
        f"{group.url('enter_result')}?puzzle=wordle",
    ]


def test_the_home_page_and_a_puzzles_page_lead_to_playing(group, as_member):
    assert "10 puzzles to play today" in text_of(as_member.get(group.url("home")))
    assert PLAY_PIPES in as_member.get(group.url("puzzle", "pipes")).text
    line_up(group, "wordle")
    assert "1 puzzle to play today Wordle" in text_of(as_member.get(group.url("home")))


def test_a_typed_result_is_marked_once_there_are_played_ones(group, tab):
    line_up(group, "five-letters", "wordle")
    solve(group, "Ann", 3), solve(group, "Ann", 3, "wordle")
    assert "*" not in text_of(today(tab.client, group))
    tab.play("crane")
    text = text_of(today(tab.client, group))
    assert "Ann 2nd * 9.5 1st 10 19.5" in text
    assert "Mo 1st 10 DNP" in text
    assert "* was typed in or imported" in text


def test_a_tile_says_when_a_finished_daily_is_off_the_board(group, tab):
    tab.play("crane")
    delete_result(DailyResult.objects.get(), by=OPERATOR)
    assert "Five Letters Not counted" in text_of(today(tab.client, group))
    restore_result(DailyResult.objects.get(), by=OPERATOR)
    assert "Five Letters 1 guess 1st" in text_of(today(tab.client, group))


def test_a_cell_says_that_its_figure_includes_the_cost_of_hints(group, as_member):
    line_up(group, "pipes", "trail", "wordle")
    solve(group, "Mo", 83, "pipes", hints=1), solve(group, "Mo", 3, "wordle")
    solve(group, "Mo", Outcome.GAVE_UP, "trail")
    assert re.findall(r'class="(?:top|out)" title="(.*?)"', today(as_member, group).text) == [
        "Pipes: 1:53, with any hint cost",
        "Trail: not solved",
        "Wordle: 3 guesses",
    ]


def test_home_names_a_daily_that_is_begun_and_not_finished(group, tab, as_member, as_admin):
    assert "You have yet to finish Five Letters" in text_of(as_member.get(group.url("home")))
    assert "yet to finish" not in text_of(as_admin.get(group.url("home")))


def test_it_says_who_is_playing_and_who_is_still_to_play(group, tab, admin, as_admin, clock):
    import_csv(group, "2026-03-08,Regular,pipes,9", "2026-01-08,Lapsed,pipes,9")
    import_csv(group, "2026-03-08,Retired,pipes,9", "2026-03-10,Early,pipes,9")
    Player.objects.filter(name="Retired").update(is_retired=True)
    player(group, "Never")
    Tab(admin).start_at("practise", "five-letters", "easy")

    text = text_of(today(as_admin, group))
    assert "Playing now: Mo (Five Letters) Still to play: Ada and Regular" in text
    clock.shift(dt.timedelta(minutes=5))
    text = text_of(today(as_admin, group))
    assert "Playing now" not in text
    assert "Still to play: Ada, Mo and Regular" in text
    tab.play("crane")
    tab.start("equation")
    assert "Mo 1st 10 Playing DNP" in text_of(today(as_admin, group))


def test_somebody_merged_twice_in_mid_puzzle_is_still_playing(group, tab, member, as_admin):
    maureen, mum = (PlayerFactory(group=group, name=name) for name in ("Maureen", "Mum"))
    PlayerMerging().merge(member.player, maureen, by=OPERATOR)
    PlayerMerging().merge(maureen, mum, by=OPERATOR)
    text = text_of(today(as_admin, group))
    assert "Playing now: Mum (Five Letters) Still to play: Ada " in text


def test_the_public_is_not_told_who_is_there(group, tab, admin, client):
    Group.objects.update(is_public=True)
    assert not re.search("Playing now|Still to play", text_of(today(client, group)))


def test_the_stamp_goes_stale_when_somebody_stops_or_resumes_playing(group, tab, clock):
    def poll(stamp=""):
        return tab.client.get(group.url("puzzle_poll"), headers={"Board-Stamp": stamp})

    def stamp():
        return re.search(r'Stamp": "(.*?)"', poll().text)[1]

    seen = stamp()
    clock.shift(dt.timedelta(minutes=4))
    tab.play("moist")
    clock.shift(dt.timedelta(minutes=4))
    assert poll(seen).status_code == 204
    clock.shift(dt.timedelta(minutes=1))
    assert "Playing now" not in poll(seen).text != ""
    seen = stamp()
    tab.play("build")
    assert "Playing now" in poll(seen).text


def test_a_crowd_is_counted_and_costs_no_more_queries(group, tab):
    def join(numbers):
        for number in numbers:
            MembershipFactory(group=group, player__name=f"W{number}")
            Tab(MembershipFactory(group=group, player__name=f"P{number}")).start()
        import_csv(group, *(f"2026-02-0{n + 1},Mo,pipes,9" for n in numbers))
        with CaptureQueriesContext(connection) as queries:
            return text_of(today(tab.client, group)), len(queries)

    solve(group, "Mo", 9, "pipes")
    (_, few), (text, many) = join([0]), join(range(1, 8))
    assert "P4 (Five Letters) and 3 others" in text
    assert "Still to play: W0, W1, W2, W3, W4, W5 and 2 others" in text
    assert many == few


@pytest.mark.parametrize(("page", "named"), [(1, "P1, P2, P3, P4 and 27"), (2, "P31 and 30")])
def test_a_tile_has_your_result_and_counts_the_others_on_any_page(group, as_member, page, named):
    line_up(group, "pipes", "trail")
    import_csv(group, *(f"2026-03-10,P{n},pipes,{n}" for n in range(1, 32)))
    import_csv(group, *(f"2026-03-10,P{n},trail,{n}" for n in range(1, 32)))
    solve(group, "Mo", 83, "pipes")
    found = as_member.get(group.url("puzzle_today"), {"page": page})
    assert "Pipes 1:23 32nd" in text_of(found)
    assert "Trail Not started" in text_of(found)
    assert found.text.count(f'title="Finished by {named} others"') == 2


def test_one_puzzle_gets_a_list_with_results_and_grids(group, as_member):
    line_up(group, "wordle")
    paste(group, player(group, "Ann"), "Wordle 1,725 1/6\n🟩🟩🟩🟩🟩", by=OPERATOR)
    solve(group, "Mo", Outcome.FAILED, "wordle")
    page = today(as_member, group)
    assert "<table" not in page.text
    assert "1st Ann 1 guess 🟩 🟩 🟩 🟩 🟩 10 pts X Mo Ran out 0 pts" in text_of(page)


def test_one_text_shares_a_whole_day_and_spoils_nothing(group, tab, admin, settings):
    assert "Share your day" not in today(tab.client, group).text
    played(admin, "crane")
    tab.play("moist", "crane")
    solve(group, "Mo", 83, "pipes", hints=1), solve(group, "Mo", Outcome.GAVE_UP, "trail")
    page = today(tab.client, group)
    assert page.context["board"].own_day.splitlines() == [
        "Mo at The Club, 10 March 2026",
        "Five Letters: 2 guesses (2nd)",
        "Pipes: 1:23, with 1 hint (1st)",
        "Trail: gave up",
        "19.5 points, 1st of 2 so far",
        f"{settings.SITE_URL}/g/club/puzzles/day/2026-03-10/",
    ]
    assert "Pipes 1:23 + 1 hint 1st" in text_of(page)
    assert "Share your day" in page.text
    assert not re.search("crane|moist", page.text, re.IGNORECASE)


def test_the_help_page_has_the_modes_and_the_word_lists_notice(group, as_member):
    text = text_of(as_member.get(group.url("puzzle_help")))
    assert re.search("Daily .* Catch-up .* Practice .* For You .* Just for fun", text)
    unfolded = text.partition("copyright in full")[0]
    assert "Copyright (c) J Ross Beresford 1993-1999" in unfolded
