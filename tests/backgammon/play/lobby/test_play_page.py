import datetime as dt
import re

from backgammon.models import Game
from backgammon.play import starting
from backgammon.play.lobby.seats import MOST_AGAINST_THE_COMPUTER
from backgammon.play.models import Contest
from backgammon.play.terms import Clock, Terms
from backgammon.play.views import lobby
from groups.models import Group
from groups.streams import nudges, waiting
from tests.backgammon.factories import game
from tests.backgammon.play.factories import challenge, contest, step, under_way, until
from tests.backgammon.play.lobby.steps import address_of, press, visit
from tests.helpers import text_of


def start(member, **form):
    return press(member, "backgammon_start", **{"level": "easy", **form})


def test_starting_goes_to_the_board_and_is_remembered(group, member, as_member):
    page = start(member, level="expert", length="7", with_hints="on")

    started = Contest.objects.get()
    assert address_of(page) == started.get_absolute_url()
    assert (started.level, started.terms) == ("expert", Terms(7, with_cube=False, with_hints=True))
    form = as_member.get(group.url("backgammon_play")).context["form"]
    assert [field.value() for field in form] == [7, False, True, "expert"]


def test_each_level_says_what_a_win_is_worth(member):
    assert (
        "Easy Win +1 Gammon +1 Medium Win +1 Gammon +2 "
        "Hard Win +2 Gammon +3 Expert Win +2 Gammon +4" in visit(member, "backgammon_play")
    )


def test_the_same_form_starts_another_game_once_the_first_is_under_way(member):
    for _ in range(MOST_AGAINST_THE_COMPUTER):
        start(member)
        start(member)
        step(Contest.objects.latest("pk"))

    assert "You have 5 unfinished games against the computer" in text_of(start(member))
    assert Contest.objects.count() == MOST_AGAINST_THE_COMPUTER


def test_starting_is_rate_limited(clock, settings, member):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "backgammon": 2}
    assert [start(member).status_code for _ in range(3)] == [200, 200, 429]


def test_with_no_computer_it_says_why(member, monkeypatch):
    for module in (lobby, starting):
        monkeypatch.setattr(module, "why_no_computer", lambda: "It needs AVX2.")
    assert "Play the computer It needs AVX2. Play a person" in text_of(start(member))
    assert not Contest.objects.exists()


def test_games_that_wait_for_you_come_first_and_alone_are_on_the_home_page(
    clock, member, admin, owner
):
    contest(admin, member, clock=Clock.ONE_DAY)
    contest(member, owner, length=5, clock=Clock.THREE_DAYS)
    challenge(admin)
    challenge(owner, member)
    challenge(member, admin)
    challenge(admin, owner)
    clock.shift(dt.timedelta(hours=2))
    mine = "Olive Match to 5 · 0–0 · 3 days left Your move"
    theirs = "Ada Single game · 22 hours left Their move"

    page, home = visit(member, "backgammon_play"), visit(member, "home")

    assert f"{mine} {theirs}" in page
    listed = ["Olive challenges you", "Ada challenges anyone", "You challenged Ada"]
    assert re.findall(r"\w+ challenge[sd] \w+", page) == listed
    assert "Your move against Olive Match to 5 · 0–0 · 3 days left" in home
    assert "against Ada" not in home
    assert [each for each in listed if each in home] == listed[:2]


def test_a_move_by_post_nudges_the_lists(
    member, admin, monkeypatch, django_capture_on_commit_callbacks
):
    by_post, live, told = contest(member, admin), contest(member, admin, clock=Clock.LIVE), []
    monkeypatch.setattr(nudges, "nudge_now", lambda group, topic, version: told.append(topic))
    with django_capture_on_commit_callbacks(execute=True):
        step(live)
        step(by_post)
    assert told[:3] == [live.topic, by_post.topic, starting.LOBBY]


def test_only_its_players_bars_hear_of_a_game_and_only_when_a_turn_passes_by_post(
    member, admin, monkeypatch, django_capture_on_commit_callbacks
):
    told = []
    monkeypatch.setattr(nudges, "nudge_now", lambda group, topic, version: told.append(topic))
    for clock, expected in ((Clock.LIVE, []), (Clock.ONE_DAY, [member.player, admin.player])):
        playing = under_way(contest(member, admin, clock=clock))
        side = playing.waiting_for
        told.clear()
        with django_capture_on_commit_callbacks(execute=True):
            until(playing, lambda each, side=side: each.waiting_for != side)
        heard = [topic for topic in told if topic.startswith(waiting.WAITING)]
        assert heard == [waiting.topics_of(player)[-1] for player in expected]


def test_the_public_can_watch_but_sees_no_challenge(clock, group, member, admin, client):
    Group.objects.update(is_public=True)
    contest(member, admin)
    contest(admin, "hard")
    challenge(member)
    url = group.url("backgammon_play")

    page = text_of(client.get(url))

    assert re.findall(r"\w+ v \w+", page) == ["Mo v Ada", "Ada v Computer"]
    assert "challenge" not in page
    assert re.findall(r"\w+ v \w+", visit(member, "backgammon_play")) == ["Ada v Computer"]
    clock.shift(dt.timedelta(minutes=11))
    assert "Ada v Computer" not in text_of(client.get(url))


def test_those_who_can_be_challenged_have_a_button(group, member, admin):
    game(group, "Mo", "Ada")
    game(group, "Gran", "Ada")
    assert re.findall(r"Challenge \w+", visit(member, "backgammon")) == ["Challenge Ada"]
    gran = Game.objects.get(winner__name="Gran").winner
    for route in ("player", "backgammon_player"):
        assert "Challenge Ada" in visit(member, route, admin.player.public_id)
        assert "Gran has no account" in visit(member, route, gran.public_id)
        assert "Challenge" not in visit(member, route, member.player.public_id)
