"""A group's home: what is waiting, the feed and the standings."""

import datetime as dt
import re
from decimal import Decimal

import pytest
from django.utils import timezone
from django_scopes import scope

from backgammon.competitions.services import choices
from backgammon.play.lobby import challenges
from backgammon.play.terms import Clock
from dailies.catalogue import Outcome
from groups.access.actors import OPERATOR, Actor
from groups.home import NEWS_SHOWN, Home
from groups.models import Group, Player
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.planning.models import Option, Plan
from groups.nights.services.plays import record_play
from groups.replay.recalculation import catch_up_all
from groups.services.flags import raise_flag
from groups.ui.wording import recent_day
from scoring.plays import Entry, Scoring
from tests.backgammon.competitions.factories import beat, cup, player
from tests.backgammon.factories import game, match
from tests.backgammon.play.factories import challenge, contest
from tests.dailies.factories import import_csv, solve
from tests.factories import GroupFactory, MembershipFactory
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import start
from tests.groups.nights.planning.factories import plan, poll, repeat, say, tick
from tests.helpers import client_for, text_of

PUZZLES = "10 puzzles to play today"


@pytest.fixture(autouse=True)
def _a_wednesday(time_machine):
    time_machine.move_to("2027-03-10 12:00+00:00")


def home_of(member):
    member.group.refresh_from_db()
    return Home(member.group, Actor.of(member))


def waiting(member):
    return [item.title for item in home_of(member).waiting]


def news(group):
    """Each story's title, with its highlights but for medals."""
    catch_up_all(group)
    shown, folded = Home(group, Actor()).feed
    return [
        ": ".join([each.news.title, *(h.text for h in each.news.highlights if h.kind != "medal")])
        for each in [*shown, *folded]
    ]


def figures(group, actor):
    found = Home(group, actor).standings
    return {activity.key: [" ".join(each[:3]) for each in own] for activity, _, own in found}


def scored(group, ann, bo, scoring=Scoring.HIGHEST):
    seats = (SeatInput("Ann", Entry(score=Decimal(ann))), SeatInput("Bo", Entry(score=Decimal(bo))))
    entered = PlayInput("", group.today(), GameInput("Azul"), seats, scoring)
    return record_play(group, entered, by=OPERATOR)


def test_what_is_waiting_comes_soonest_first_and_is_counted(group, member, admin, as_member):
    poll(group)
    plan(group, dt.date(2027, 3, 20))
    cup(group, ["Mo", "Ann"], first_due=dt.date(2027, 3, 25))
    challenge(admin, member)
    contest(member, admin, clock=Clock.THREE_DAYS)
    contest(admin, member)
    start(group, "Mo Bo")
    raise_flag(play(group), "Wrong", by=Actor.of(member))

    assert waiting(member) == [
        "Azul is being scored",
        PUZZLES,
        "Your move against Ada",
        "Ada challenges you",
        "Can you come on Sat 20 Mar at 19:30?",
        "You play Ann next",
        "Which dates can you make?",
    ]
    assert as_member.get(group.url("waiting_count")).json() == {"count": 7}
    assert waiting(admin)[-1] == "1 flag to settle"


@pytest.mark.parametrize("length", [5, 3])
def test_a_fixture_gives_way_to_its_challenge_and_then_to_its_game(group, member, admin, length):
    made = cup(group, ["Mo", "Ada"])
    page = group.url("competition_fixture", made.public_id, 1, 1)

    def seen(each):
        """What waits, what is also on, and the fixture's main button."""
        button = re.search(
            r'"button primary" href="[^"]+">([^<]+)', client_for(each.user).get(page).text
        )
        own = [title for title in waiting(each) if title != PUZZLES]
        return own, [item.title for item in home_of(each).also_on], button[1]

    offer = challenge(member, admin, length=length, clock=Clock.ONE_DAY)
    if length == 3:  # such a match would not fill it
        assert seen(admin) == (["Mo challenges you", "You play Mo next"], [], "Play")
        return
    assert seen(member) == ([], ["You challenged Ada"], "See your challenge")
    assert seen(admin) == (["Mo challenges you"], [], "Answer the challenge")
    challenges.accept(offer, now=timezone.now(), by=Actor.of(admin))
    assert seen(member) == ([], ["You are playing Ada"], "Go to the board")
    assert seen(admin) == (["Your move against Mo"], [], "Go to the board")


def test_the_feed_says_what_a_match_was_for_and_that_a_walkover_was_one(group):
    made = cup(group, seeding="listed")
    choices.give_walkover(made, player("Ann"), player("Di"), by=OPERATOR)
    beat(group, "Bo", "Ann", length=3)
    catch_up_all(group)
    shown, _ = Home(group, Actor()).feed
    assert {each.news.title: each.news.detail for each in shown} == {
        "Ann beat Di by walkover": "The Cup · Semi-final",
        "Bo beat Ann 3–0": "in a match to 3",
    }


def test_what_has_been_answered_stops_waiting(group, member):
    night, offered = plan(group), poll(group)
    say(night, "Mo", "no")
    tick(Option.objects.filter(poll=offered).first(), "Mo")
    solve(group, "Mo", 3)
    start(group, "Ann Bo")

    assert waiting(member) == ["9 puzzles left today"]
    also_on = [item.title for item in home_of(member).also_on]
    assert also_on == ["Azul is being scored", "Next night: Wed 17 Mar at 19:30"]


def test_a_repeat_asks_only_about_its_next_night_and_only_until_that_ends(
    group, member, time_machine
):
    repeat(group, group.today())
    assert Plan.objects.count() > 2
    assert waiting(member) == ["Can you come tonight at 19:30?", PUZZLES]
    time_machine.move_to("2027-03-10 23:45+00:00")
    assert waiting(member) == [PUZZLES, "Can you come on Wed 17 Mar at 19:30?"]


def test_nothing_is_asked_of_a_retired_player_or_of_a_member_with_none(group, member, as_member):
    plan(group)
    poll(group)
    member.player.is_retired = True
    assert waiting(member) == []
    member.player = None
    member.save()
    assert waiting(member) == []
    assert "Claim your player" in text_of(as_member.get(group.url("home")))


def test_somebody_in_several_groups_sees_what_waits_in_all_that_are_open(group, member, as_member):
    other = GroupFactory(name="Family", activities=["nights"], time_zone="Asia/Tokyo")
    with scope(group=other):
        MembershipFactory(group=other, user=member.user)
        offered = poll(other)

    def seen():
        pages = [as_member.get(url).text for url in ("/", group.url("fresh_home"))]
        count = as_member.get(group.url("waiting_count")).json()["count"]
        return [offered.get_absolute_url() in page for page in pages], count

    assert seen() == ([True, True], 2)
    assert PUZZLES in text_of(as_member.get("/"))
    assert 'hx-trigger="nudged, load"' in as_member.get(group.url("home")).text
    Group.objects.filter(pk=other.pk).update(closed_at="2027-03-09 12:00Z")
    assert seen() == ([False, False], 1)


def test_the_count_is_kept_until_something_changes_it(
    group, member, admin, as_member, time_machine, django_assert_max_num_queries
):
    def count():
        time_machine.shift(5)
        return as_member.get(group.url("waiting_count")).json()["count"]

    assert count() == 1
    with django_assert_max_num_queries(4):
        assert count() == 1
    client_for(admin.user).post(
        group.url("backgammon_challenge"), {"length": "5", "clock": "1-day"}
    )
    assert count() == 2
    plan(group)
    assert count() == 3


def test_a_visitor_sees_the_news_and_the_leaders_and_nothing_that_is_for_members(
    group, member, admin
):
    Group.objects.update(is_public=True)
    raise_flag(play(group, note="Secret", location="Secret"), "Secret", by=Actor.of(member))
    poll(group, title="Secret")
    start(group, game="Secret")
    challenge(admin)
    outsider = MembershipFactory(group=GroupFactory())

    for user in (None, outsider.user):
        for route in ("home", "fresh_home"):
            page = text_of(client_for(user).get(group.url(route)))
            assert "Ann won Azul" in page
            assert "League leader Ann 2 points" in page
            assert not re.search("Secret|[Ww]aiting|challenges|flag", page)


def test_an_open_home_is_sent_its_feed_again_only_when_that_may_have_changed(
    group, as_member, time_machine
):
    def is_sent(address):
        page = as_member.get(address).text
        assert 'id="waiting"' in page
        return 'id="feed"' in page

    def its_address():
        return re.search(r'id="waiting" hx-get="(.*?)"', as_member.get(group.url("home")).text)[1]

    address = its_address()
    assert not is_sent(address)
    play(group)
    assert is_sent(address)
    address = its_address()
    time_machine.move_to("2027-03-11 00:00+00:00")
    assert is_sent(address)


@pytest.mark.parametrize(
    ("order", "title"),
    [
        ("Ann Bo", "Ann won Azul"),
        ("Ann+Bo Cy+Di", "Ann and Bo won Azul"),
        ("Ann=Bo", "Ann and Bo drew Azul"),
        ("Ann=Bo=Cy=Di Ed", "Ann, Bo and 2 others won Azul"),
        ("Guest Ann", "Guest won Azul"),
        ("Ann", "Ann played Azul"),
    ],
)
def test_a_play_in_a_line(group, order, title):
    play(group, order)
    assert news(group) == [title]


def test_the_feed_follows_a_deletion_and_its_undoing(group, as_admin):
    play(group, "Ann Bo")
    wrong = play(group, "Bo Ann", game="Heat")
    assert news(group)[0].startswith("Bo won Heat")
    told = news(group)
    assert "Bo earned First win" in text_of(as_admin.get(group.url("home")))

    as_admin.post(group.url("delete_result", "play", wrong.public_id), {"version": wrong.version})
    assert "Heat" not in text_of(as_admin.get(group.url("home")))
    assert news(group) == ["Ann won Azul"]
    as_admin.post(group.url("restore_result", "play", wrong.public_id))
    assert news(group) == told


def test_a_rise_in_rank_is_news_and_a_fall_is_not(group):
    play(group, "Ann Bo")
    play(group, "Bo Cy Di", game="Heat")
    assert news(group) == ["Bo won Heat: Bo rose to Roller", "Ann won Azul"]


@pytest.mark.parametrize(("scoring", "sign"), [(Scoring.HIGHEST, 1), (Scoring.LOWEST, -1)])
def test_a_record_must_beat_every_score_in_three_or_more_earlier_plays(group, scoring, sign):
    for best in (10, 20, 30, 40, 40, 35):
        scored(group, 100 + sign * best, 100, scoring)
    records = [each for each in news(group) if "record" in each]
    assert records == [f"Ann won Azul: A record score of {100 + sign * 40}"]


def test_a_seasons_winner_is_news(group):
    play(group, date=dt.date(2026, 12, 30))
    assert news(group) == ["Ann won the league", "Ann won Azul"]


def test_the_puzzles_have_a_leader_until_the_day_is_final_and_then_a_winner(group):
    days = [f"2027-03-{day:02}" for day in range(1, 11)]
    import_csv(
        group,
        *(f"2027-02-{day:02},Bo,pipes,60,0,,daily" for day in range(1, 8)),
        *(f"{day},Ann,pipes,60,0,,daily" for day in days),
        "2027-03-09,Ann,trail,60,0,,daily",
    )
    assert news(group) == [
        "Ann leads the day’s puzzles",
        "Ann won the day’s puzzles: A record for one day",
        "Ann won the day’s puzzles",
        "Ann won the week’s puzzles",
        "Ann won the day’s puzzles",
    ]


def test_a_shared_win_at_the_puzzles_gives_the_points_of_each(group, as_member):
    import_csv(group, *(f"2027-03-07,{name},pipes,60,0,,daily" for name in ("Ann", "Bo")))
    catch_up_all(group)
    # The day, and the week that it ended.
    assert text_of(as_member.get(group.url("home"))).count("with 9.75 points each") == 2


def test_a_day_of_failures_is_not_said_to_have_no_results(group, as_member):
    solve(group, "Ann", Outcome.GAVE_UP)
    assert "Nobody has scored yet" in text_of(as_member.get(group.url("home")))


def test_a_phone_that_was_signed_out_is_told_of_personal_links(group, client):
    assert "ask an admin for a new personal link" in text_of(client.get(group.url("home")))


def test_backgammon_tells_a_match_once_and_keeps_quiet_about_the_computers_wins(group):
    game(group, "Bo", "Cy")
    game(group, "Cy", "Di", "backgammon")
    game(group, "Computer (Hard)", "Ann")
    match(group, 3, games=[0, 0, 0])
    match(group, 5, games=[1])
    assert news(group) == ["Ann beat Bo 3–0", "Cy beat Di: Cy rose to Advanced", "Bo beat Cy"]


def test_a_competitions_winner_is_news(group):
    cup(group, ["Ann", "Bo"])
    beat(group, "Bo", "Ann")
    assert news(group) == ["Bo won The Cup", "Bo beat Ann 5–0"]


def test_a_busy_activity_leaves_room_for_the_others(group):
    game(group, "Cy", "Di", date=dt.date(2027, 3, 1))
    for _ in range(NEWS_SHOWN + 1):
        play(group)
    assert news(group)[NEWS_SHOWN - 1] == "Cy beat Di"


def test_the_standings_are_the_readers_own_or_else_the_leaders(group, member):
    play(group, "Ann Mo")
    solve(group, "Ann", 2)
    solve(group, "Mo", 3)
    game(group, "Ann", "Mo")

    assert figures(group, Actor.of(member)) == {
        "nights": ["League 2nd 1 point", "Rating 984 Shuffler", "By rating 2nd of 2"],
        "dailies": ["Today 2nd 9.5 points", "This week 2nd 9.5 points", "Streak 1 day played"],
        "backgammon": ["Rating 1484 Provisional", "Leaderboard 2nd by rating", "Points −1 1 game"],
    }
    newcomer = Player.objects.create(group=group, name="New", name_key="new")
    for actor in (Actor(), Actor(member.role, player=newcomer)):
        assert figures(group, actor) == {
            "nights": ["League leader Ann 2 points", "Top rating Ann 1016, Roller"],
            "dailies": ["Top this week Ann 10 points", "Top all-time Ann 1 a puzzle"],
            "backgammon": ["Top rating Ann 1516", "Most points Ann 1"],
        }


def test_how_long_ago_in_words():
    today = dt.date(2027, 1, 8)
    said = [recent_day(today - dt.timedelta(days=ago), today) for ago in (-1, 0, 1, 6, 7, 8)]
    assert said == ["9 Jan", "Today", "Yesterday", "Saturday", "1 Jan", "31 Dec 2026"]
