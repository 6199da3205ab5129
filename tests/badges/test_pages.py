import datetime as dt

from django.template import Context, Template
from django.test import RequestFactory

from groups.models import Player
from groups.replay.recalculation import catch_up_all
from tests.groups.nights.factories import play
from tests.helpers import text_of


def rendered(group, source, **values):
    context = Context({"request": RequestFactory().get("/"), "group": group, **values})
    return Template("{% load badges %}" + source).render(context)


def player_medals(group, name):
    catch_up_all(group)
    return rendered(group, "{% player_medals player %}", player=Player.objects.get(name=name))


def test_a_players_page_links_each_medal_to_the_play_or_season_that_earned_it(group):
    first = play(group, "Ann Bo", date=dt.date(2024, 2, 3))

    html = player_medals(group, "Ann")

    assert "3 of 25 earned" in html
    assert html.count(f'href="{first.get_absolute_url()}"') == 2
    assert 'href="/g/club/seasons/2024-03-31/"' in html
    assert "3 Feb 2024" in html
    assert "Plays: 1 of 10" in html


def test_a_broken_streak_aims_at_the_next_medal_from_nothing(group):
    for order in ["Ann Bo"] * 3 + ["Bo Ann"]:
        play(group, order)

    assert "Wins in a row: 0 of 5" in player_medals(group, "Ann")
    assert "Wins in a row: 1 of 3" in player_medals(group, "Bo")


def test_new_medals_are_those_of_the_given_plays_alone(group):
    first, second, third = play(group, "Ann Bo"), play(group, "Ann Bo"), play(group, "Ann Bo")
    listing = "{% earned_in plays as all %}{% for a in all %}{{ a.player }}:{{ a.badge.slug }} "

    assert rendered(group, listing + "{% endfor %}", plays=[first]).split() == [
        *("Ann:plays-1", "Ann:wins-1", "Bo:plays-1")
    ]
    assert rendered(group, "{% new_medals plays %}", plays=[second]) == ""
    card = rendered(group, "{% new_medals plays %}", plays=[second, third])
    assert "Hat-trick" in card
    assert "First win" not in card


def test_the_group_page_names_the_first_holders_and_counts_the_rest(group, as_member):
    play(group, "Ann Bo Cy Di Ed Mo")

    words = text_of(as_member.get(group.url("badges")))

    assert "First play Yours Took part in a play." in words
    assert "and 2 more" in words
    assert "First win Won a play. Ann Contender Won 25 plays. Nobody yet" in words


def test_a_badge_has_a_page_of_everyone_who_holds_it(group, as_member):
    play(group, "Ann Bo", date=dt.date(2024, 2, 3))
    play(group, "Bo Ann", date=dt.date(2024, 2, 4), game="Hive")
    catch_up_all(group)

    words = text_of(as_member.get(group.url("badge", "wins-1")))

    assert "Held by 2 players Player Since Ann 3 Feb 2024 Azul Bo 4 Feb 2024 Hive" in words
    assert as_member.get(group.url("badge", "wins-2")).status_code == 404


def test_a_medal_is_an_image_that_a_browser_may_keep(group, as_member):
    response = as_member.get(group.url("medal", "patron"))

    assert response["Content-Type"] == "image/svg+xml"
    assert "max-age=2592000" in response["Cache-Control"]
    assert as_member.get(group.url("medal", "nothing")).status_code == 404
