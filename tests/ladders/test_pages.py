import datetime as dt
import io
import re

import pytest
from PIL import Image

from groups.models import Group, Player
from ladders.models import Standing
from ladders.player_stats import CHART_POINTS
from ladders.recaps import Recap
from scoring.plays import Scoring
from tests.groups.nights.factories import play
from tests.helpers import import_text, text_of


def named(name):
    return Player.objects.get(name=name)


@pytest.fixture
def read(group, as_member):
    return lambda route, *args, **query: text_of(as_member.get(group.url(route, *args), query))


def test_with_only_game_nights_home_has_the_league_and_the_ratings(group, read):
    Group.objects.update(activities=["nights"])
    assert "No plays yet" in read("home")
    play(group, "Ann Bo", game="Root")
    home = read("home")
    assert "1 Ann 1 1 2" in home
    assert "Ann Roller 1016" in home
    assert "Ann won Root" in home


def test_home_shows_the_last_season_played_until_this_one_has_a_play(group, read):
    import_text(group, "date,game,player,place\n2021-08-08,Azul,Ann,1\n2021-08-08,Azul,Bo,2")
    assert "Top in Jul–Sep 2021 Ann 2 points" in read("home")
    Group.objects.update(activities=["nights"])
    assert "League: Jul–Sep 2021 The last season with plays" in read("home")


def test_the_climb_says_what_the_next_rank_takes(group, read):
    play(group, "Ann Tom")
    Standing.objects.filter(player=named("Ann")).update(rating=1088)
    Standing.objects.filter(player=named("Tom")).update(rating=1000)
    page = read("player", named("Ann").public_id)
    assert "12 short of Tokenmaster, about one win over Tom." in page
    assert "Roller 1000 Ann Tom Shuffler" in page
    assert "Peak 1016" in page


def test_a_nemesis_is_whoever_leads_by_most_and_team_mates_are_not_rivals(group, read):
    for order in ["Bo Ann Cy", "Bo Cy Ann", "Bo=Ann Cy", "Ann+Bo Cy"]:
        play(group, order)
    ann, bo = named("Ann").public_id, named("Bo").public_id
    assert "Nemesis: Bo , who leads 2 to 0" in read("player", ann)
    assert "No nemesis" in read("player", bo)
    versus = read("head_to_head", a=ann, b=bo)
    assert (
        "Bo leads, 2 to 0 Who finished higher, in 3 plays as opponents. They tied in 1." in versus
    )
    assert "Ann 3rd, Bo 1st" in versus
    assert versus.count("Ann 1st, Bo 1st") == 1  # the tie, and not the win as team-mates
    assert "two different players" in read("head_to_head", a=ann, b=ann)


def test_a_long_history_is_sampled_for_the_chart_and_paged_for_the_list(group, as_member, read):
    dates = [dt.date(2025, 1, 1) + dt.timedelta(n) for n in range(150)]
    rows = [f"{date},Azul,{name},{n}" for date in dates for n, name in enumerate(["Ann", "Bo"], 1)]
    import_text(group, "\n".join(["date,game,player,place", *rows]))
    chart = as_member.get(named("Ann").get_absolute_url()).context["stats"].chart
    assert "1 Jan 2025" in chart
    assert "30 May 2025" in chart
    assert chart.count(" 2025</") < CHART_POINTS
    assert "1 Jan 2025 · 1st · 2 pts +16 1016" in read(
        "player_plays", named("Ann").public_id, page=6
    )


def test_a_games_page_has_its_best_scores_the_right_way_up(group, read):
    rows = "2026-01-01,Golf,Ann,72,lowest\n2026-01-01,Golf,Bo,68,lowest"
    import_text(group, f"date,game,player,score,scoring\n{rows}")
    page = read("game", play(group, "Bo Ann", game="Golf").game.public_id)
    assert "68 by Bo 1 January 2026 72 by Ann" in page
    assert "Bo 2 2 100% Ann 2 0 0%" in page


@pytest.mark.parametrize(
    ("order", "scoring", "explanation"),
    [
        ("A B", "places", "32 × weight 1 × (1 − 0.5) = 16, rounded"),
        ("A B", "places", "the winner was on 1000 and the other was on 1000"),
        ("A B C", "places", "(1 for playing + 2 people beaten) × this game's 1 each"),
        ("A B C", "places", "16 ÷ 3 = 5.33, so +5"),
        (
            "A B C D E",
            "places",
            "21, which those below pay in 3 shares. 5th place pays 2: 14, so −14",
        ),
        ("A B C D", "places", "21. All losses are scaled down until the largest is the cap of 16"),
        ("A B C D", "winner-only", "16 × 1 winning side ÷ 3 losing sides = 5.33, so −5"),
        ("A=B C", "winner-only", "= 32, held to the cap of 16"),
        ("A B", "co-op-won", "Rating: stays at 1000"),
    ],
)
def test_every_figure_opens_to_its_explanation(group, read, order, scoring, explanation):
    assert explanation in read("play", play(group, order, scoring=Scoring(scoring)).public_id)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["A,10,,Reds", "B,8,,Reds", "C,15,,Blues"], ["Team scores, added up: Reds 18; Blues 15."]),
        (["A,10,,Reds", "B,10,,Reds", "C,15,,Blues"], []),
        (["A,33,2,", "B,33,1,"], ["The places given overrule the scores."]),
        (["A,33,1,", "B,33,1,"], []),
    ],
)
def test_a_scorecard_explains_places_that_its_scores_do_not(group, read, rows, said):
    lines = [f"2026-01-01,Azul,highest,{row}" for row in rows]
    import_text(group, "\n".join(["date,game,scoring,player,score,place,team", *lines]))
    page = read("night", "2026-01-01")
    assert re.findall(r"(?:Team scores|The places given)[^.]*\.", page) == said


def test_a_co_op_games_page_has_the_tables_record_and_no_column_of_noughts(group, read):
    for scoring in (Scoring.CO_OP_WON, Scoring.CO_OP_LOST, Scoring.CO_OP_WON):
        game = play(group, "Ann Bo", game="Pandemic", scoring=scoring).game
    page = read("game", game.public_id)
    assert "the table has won 2 and lost 1." in page
    assert "0%" not in page


def test_nobody_comes_first_in_a_co_op(group, read):
    lost = play(group, "Ann Bo", scoring=Scoring.CO_OP_LOST)
    assert "– Ann 1 point rating 0" in read("play", lost.public_id)
    assert "· Co-op, lost · 1 × (1 + 0)" in read("season_points", lost.date, named("Ann").public_id)


def test_the_chart_of_a_first_night_rises_from_the_starting_rating(group, read):
    play(group, "Ann Bo", date=dt.date(2026, 1, 8))
    assert "8 Jan 2026 1000 8 Jan 2026 1016" in read("player", named("Ann").public_id)


def test_the_help_page_works_its_examples_and_tries_a_table(read):
    assert "1 2 3 4 5 5 4 3 2 1 +16 +5 0 −7 −14" in read("scoring")
    table = {"complexity": 3, "per_player": 2, "rating1": 1088, "place1": 1, "place2": 2}
    assert "On 1088 ↑ Tokenmaster 4 points rating +12" in read("scoring", **table)
    assert "Seat 1's place" in read("scoring", **{**table, "place1": 0})
    assert "at least two seats" in read("scoring", **{**table, "place2": ""})


def test_the_recap_has_winners_movers_and_promotions(group, as_member, read):
    today = group.today()
    import_text(group, "date,game,player,place\n2020-01-01,Azul,Bo,1\n2020-01-01,Azul,Ann,2")
    saved = play(group, "Ann Bo", game="Root")
    recap = read("recap", today)
    assert (
        "Root: won by Ann Most points: Ann, with 2 Up: Ann +17 (1001) Down: Bo −17 (999)" in recap
    )
    assert "Promoted: Ann to Roller" in recap
    assert "Badges: Ann (First win)" in recap
    assert "First win" in read("play", saved.public_id)
    card = as_member.get(group.url("night_card", today))
    assert Image.open(io.BytesIO(card.content)).size == (1200, 630)
    assert as_member.get(group.url("recap", "2001-01-01")).status_code == 404


def test_a_right_to_left_name_is_isolated_from_its_figures_in_the_recap(group, as_member):
    page = as_member.get(group.url("recap", play(group, "محمد Bo").date)).text
    assert "Up: \u2068محمد\u2069 +16 (1016)" in page
    assert "Badges: Bo (First play), \u2068محمد\u2069 (First play" in page
    assert "Down: Bo −16 (984)" in page


def test_the_nights_card_counts_one_point_in_the_singular(group):
    card = Recap(play(group, "Ann Bo").date).card(group)
    assert [row.figure for row in card.rows] == ["2 pts, +16", "1 pt, −16"]


def test_the_recap_names_each_player_once_for_their_badges(group, read):
    recap = read("recap", play(group, "Ann Bo").date)
    assert "Badges: Ann (First play, First win), Bo (First play)" in recap


@pytest.mark.parametrize("page", ["night", "recap"])
def test_only_a_public_page_has_a_link_preview(group, as_member, page):
    url, card = (group.url(route, play(group).date) for route in (page, "night_card"))
    assert "og:image" not in as_member.get(url).text
    group.is_public = True
    group.save()
    assert f'content="http://testserver{card}"' in as_member.get(url).text


def test_the_climb_shows_a_peak_reached_in_the_middle_of_a_night(group, as_member):
    for order in ("Ann Bo", "Ann Bo", "Bo Ann"):
        play(group, order)
    ann = Player.objects.get(name="Ann")
    figures = text_of(as_member.get(ann.get_absolute_url())).split("Show the figures")[1]
    assert re.findall(r"\b10\d\d\b", figures)[:4] == ["1000", "1016", "1031", "1012"]


def test_a_rating_leads_to_the_plays_that_made_it(group, as_member):
    play(group, "Ann Bo")
    plays = group.url("player_plays", Player.objects.get(name="Ann").public_id)
    assert f'href="{plays}">1016<' in as_member.get(group.url("ratings")).text


def test_a_line_in_the_race_has_the_colour_of_its_players_piece(group, as_member):
    played = play(group, "Ann Bo Cy")
    page = as_member.get(group.url("season", played.date)).text
    pieces = {name: n for n, name in re.findall(r"player colour-(\d+) [^>]*>(\w+)<", page)}
    lines = {name: n for n, name in re.findall(r"colour-(\d+) chart-dash.*?>(\w+)</text>", page)}
    assert lines == pieces
    assert len(lines) == 3
