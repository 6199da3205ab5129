import datetime as dt
import random
import re
from html import unescape

import pytest
import time_machine

from badges.queries import awards_of
from badges.services import grant_patron
from badges.year import sharing
from badges.year.review import Review
from groups.access.actors import OPERATOR
from groups.models import Group, Player
from groups.nights.models import Play
from groups.replay.recalculation import catch_up_all
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result
from ladders.player_stats import PlayerStats
from ladders.recaps import Recap
from scoring.plays import Scoring
from tests.groups.nights.factories import play
from tests.helpers import client_for, text_of

MAY, JUNE = dt.date(2024, 5, 3), dt.date(2024, 6, 7)


def named(name):
    return Player.objects.get(name=name)


def review(group, name=None, year=2024):
    catch_up_all(group)
    return Review(group, year, named(name) if name else None)


def timed(made, minutes):
    Play.objects.filter(pk=made.pk).update(minutes=minutes)


def leads(year):
    return [(r.opponent.name, r.below, r.above, r.player.name) for r in year.nemeses]


def test_a_year_that_is_the_whole_history_agrees_with_the_other_pages(group):
    rng, names = random.Random(4), ["Ann", "Bo", "Cy", "Di", "Ed"]
    for _ in range(30):
        a, b, c, d = rng.sample([*names, "Guest"], 4)
        order = rng.choice([f"{a} {b}", f"{a}={b} {c}", f"{a}+{b} {c}+{d}", f"{a} {b} {c}={d}"])
        play(group, order, date=MAY + dt.timedelta(rng.randrange(5)), rated=rng.random() < 0.9)

    for name in names:
        year, stats = review(group, name), PlayerStats.of(named(name))
        rivalries = [
            [(r.opponent, r.above, r.below, r.level) for r in found if r]
            for found in (year.nemeses[:1], [stats.nemesis])
        ]
        nights = [n for date in year.nights for n in Recap(date).players if n.player.name == name]
        assert rivalries[0] == rivalries[1]
        assert (year.counted, year.wins) == (stats.standing.plays, stats.standing.wins)
        assert (year.climbs[0].start, year.climbs[0].end) == (1000, stats.standing.rating)
        assert year.best_nights[0].points == max(night.points for night in nights)
        assert [a.slug for a in year.awards] == [a.slug for a in awards_of(year.player)]


def test_a_year_starts_from_the_rating_and_leaves_out_the_medals_of_the_year_before(group):
    play(group, "Ann Bo", date=dt.date(2023, 12, 31))
    play(group, "Bo Ann", date=dt.date(2024, 1, 1))
    play(group, "Ann Bo", date=dt.date(2026, 1, 1))

    ann, bo = review(group, "Ann"), review(group, "Bo")

    assert (ann.climbs[0].start, ann.climbs[0].end, ann.climbs[0].peak) == (1016, 999, None)
    assert leads(ann) == [("Bo", 1, 0, "Ann")]
    assert (ann.awards, [a.slug for a in bo.awards]) == ([], ["wins-1", "seasons-1"])
    assert (ann.earlier.year, ann.later.year) == (2023, 2026)


def test_hours_say_how_many_plays_are_behind_them(group, as_member):
    timed(play(group, "Ann Bo Cy", date=MAY), 45)
    timed(play(group, "Bo Cy", date=MAY), 30)
    play(group, "Ann Bo Di", date=MAY)

    def words(name=None):
        return text_of(as_member.get(review(group, name).url))

    assert "1.3 hours from 2 of 3 plays" in words()
    assert "0.8 hours from 1 of 2 plays" in words("Ann")
    assert "– hours no play has its minutes" in words("Di")
    assert sharing.card(review(group)).footnote == "Hours from 2 of 3 plays"


def test_plays_that_count_for_nothing_are_plays_and_no_more(group, as_member):
    play(group, "Bo Ann", date=MAY, rated=False)
    play(group, "Ann", date=MAY)
    delete_result(play(group, "Bo Ann", date=MAY), by=OPERATOR)

    year = review(group, "Ann")

    assert (len(year.plays), year.counted, year.h_index) == (2, 0, 1)
    assert year.best_nights == year.nemeses == year.climbs == year.awards == []
    assert "2 plays were unrated, solo or without a result" in text_of(as_member.get(year.url))
    assert as_member.get(year.card_url)["Content-Type"] == "image/png"


def test_guests_team_mates_and_co_op_make_no_nemesis(group):
    play(group, "Guest Ann", date=MAY)
    play(group, "Bo+Ann Guest", date=MAY)
    play(group, "Ann+Bo", date=MAY, scoring=Scoring.CO_OP_WON)

    year = review(group, "Ann")

    assert year.nemeses == review(group).nemeses == []
    assert [(n.points, n.wins, n.plays) for n in year.best_nights] == [(4, 1, 3)]
    assert [(each.player.name, each.plays) for each in year.company] == [("Bo", 2)]


def test_ties_are_shared(group, as_member):
    play(group, "Cy Ann", date=MAY, game="Hive")
    play(group, "Bo Di", date=JUNE)

    year = review(group)

    assert sharing.text(year, "LINK").splitlines() == [
        *("The Club: 2024 in review", "", "2 plays of 2 games on 2 nights"),
        *("Most played: Azul and Hive (1)", "h-index: 1"),
        "Best night: Cy on 3 May and Bo on 7 June (2 points)",
        "Nemesis: Bo over Di (1 to 0) and Cy over Ann (1 to 0)",
        *("Biggest climb: Bo and Cy (+16)", "Medals: 8", "", "LINK"),
    ]
    assert text_of(as_member.get(year.url)).count("2 are level") == 2


def test_games_left_off_the_most_played_are_named_if_they_are_level(group, as_member):
    for game in "ABCDEFG":
        play(group, date=MAY, game=game)

    words = text_of(as_member.get(review(group).url))

    assert "Most played A, B and 5 more" in words
    assert "Level with the last: F and G." in words


def test_of_level_nemeses_the_one_met_most_comes_first(group, as_member):
    for order in ("Bo Ann", "Cy Ann", "Cy=Ann"):
        play(group, order, date=MAY)

    year = review(group, "Ann")

    assert leads(year) == [("Cy", 1, 0, "Ann"), ("Bo", 1, 0, "Ann")]
    assert "Bo has the same lead, 1 to 0" in text_of(as_member.get(year.url))


def test_merged_players_are_one_and_retired_players_stay(group, as_member):
    play(group, "Bo Ann", date=MAY)
    play(group, "Bob Ann", date=MAY)
    catch_up_all(group)
    PlayerMerging().merge(named("Bob"), named("Bo"), by=OPERATOR)
    assert as_member.get(group.url("year", 2024)).status_code == 200  # before the recalculation
    Player.objects.filter(name="Bo").update(is_retired=True)

    assert leads(review(group, "Ann")) == [("Bo", 2, 0, "Ann")]
    assert [climb.player.name for _, climb in review(group).podium] == ["Bo"]


def test_the_patron_medal_belongs_to_the_year_it_was_granted(group):
    play(group, "Ann Bo", date=MAY)
    grant_patron(group, "Ann", by=OPERATOR)

    assert [a.slug for a in review(group, "Ann", group.today().year).awards] == ["patron"]
    assert review(group, "Bo", group.today().year).awards == []
    assert "patron" not in [a.slug for a in review(group).awards]


def test_each_figure_leads_to_its_plays(group, as_member):
    lost = play(group, "Bo Ann", date=MAY)
    won = play(group, "Ann+Bo Cy", date=JUNE, game="Hive")
    taught = play(group, "Bo Ann", date=JUNE, rated=False)
    play(group, "Bo Cy", date=JUNE)
    timed(taught, 20)
    year = review(group, "Ann")

    links = re.findall(rf'href="{year.plays_url}([^"]*)"', as_member.get(year.url).text)
    found = {
        unescape(query): [row[0] for row in as_member.get(year.plays_url + query).context["rows"]]
        for query in links
    }

    assert found == {
        "": [lost, won, taught],
        "?only=timed": [taught],
        "?only=won": [won],
        "?only=counted": [lost, won],
        f"?game={lost.game.public_id}": [lost, taught],
        f"?game={won.game.public_id}": [won],
        f"?against={named('Bo').public_id}": [lost],
        "?month=5": [lost],
        "?month=6": [won, taught],
    }


def test_what_does_not_exist_is_not_found(group, as_member):
    play(group, "Ann Bo", date=MAY)
    play(group, "Cy Bo", date=dt.date(2023, 1, 1))
    plays = review(group, "Ann").plays_url
    urls = [
        *(group.url("year", year) for year in (0, 2022, 9999, 10**30)),
        review(group, "Cy").url,
        *(f"{plays}?{query}" for query in ("month=13", "game=x", "against=")),
    ]

    assert {as_member.get(url).status_code for url in urls} == {404}


def test_a_public_groups_link_has_the_card_as_its_preview(group, client):
    play(group, "Ann Bo", date=MAY)
    Group.objects.update(is_public=True)
    year = review(group, "Ann")

    assert f'"og:image" content="http://testserver{year.card_url}"' in client.get(year.url).text
    assert [(row.name, row.figure) for row in sharing.card(year).rows[:4]] == [
        *(("Plays", "1"), ("h-index", "1"), ("Climb", "+16"), ("Medals", "3"))
    ]


@pytest.mark.parametrize(
    ("now", "words", "is_banner"),
    [
        ("2024-11-30 20:00", "The year in review: 2024 so far", False),
        ("2024-12-01 20:00", "2024 so far", True),
        ("2025-01-01 01:00", "2024 so far", True),
        ("2025-01-31 20:00", "2024 in review", True),
        ("2025-02-01 20:00", "The year in review: 2025 so far", False),
        ("2026-12-01 20:00", "The year in review: 2025", False),
    ],
)
def test_the_link_is_a_banner_in_december_and_january(group, member, now, words, is_banner):
    with time_machine.travel(f"{now} +0000"):
        client = client_for(member.user)
        for date in (MAY, dt.date(2025, 1, 2)):
            if date <= group.today():
                play(group, "Mo Bo", date=date)
        catch_up_all(group)
        urls = group.url("nights"), group.url("home"), member.player.get_absolute_url()
        pages = [client.get(url) for url in urls]

    assert words in text_of(pages[0])
    assert ["year-banner" in page.text for page in pages] == [is_banner] * 3
    assert re.search(rf'href="{urls[2]}202[45]/"', pages[2].text)
