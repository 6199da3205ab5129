import datetime as dt

import pytest

from backgammon.play.terms import Clock
from groups.access.actors import OPERATOR
from groups.models import Player
from groups.notices import hosts
from groups.notices.models import Chat, Notice, Service
from groups.writes.results import delete_result
from tests.backgammon.competitions.factories import beat, cup, results
from tests.backgammon.factories import game, match
from tests.backgammon.play.factories import contest, resigned, step
from tests.dailies.factories import solve, utc
from tests.groups.nights.factories import play
from tests.groups.nights.planning.factories import plan
from tests.groups.notices.helpers import SECRET_PATH, connect, first_lines, posts
from tests.helpers import import_text, text_of
from tests.stand_ins import WebService

AWKWARD = "@everyone <@1> <!here> *b* [a](http://x) &"


def test_an_admin_connects_tests_and_disconnects(group, as_admin, service, clock):
    sent = {"service": "slack", "address": service.origin + SECRET_PATH}
    assert "Slack is connected" in text_of(as_admin.post(group.url("chat"), sent, follow=True))
    assert "on its way" in text_of(as_admin.post(group.url("test_chat"), follow=True))
    clock.send()
    assert first_lines(service) == ["A test"]
    assert "The last message arrived" in text_of(as_admin.get(group.url("chat")))

    plan(group)
    as_admin.post(group.url("disconnect_chat"))
    clock.send()
    assert posts(service) == []
    assert "No chat is connected" in text_of(as_admin.post(group.url("test_chat"), follow=True))
    assert "Ada disconnected the group from Slack" in text_of(as_admin.get(group.url("log")))


def test_the_secret_is_never_shown_logged_or_exported(group, as_owner, service, clock, caplog):
    sent = {"service": "telegram", "address": service.origin + SECRET_PATH}
    pages = [as_owner.post(group.url("chat"), sent | {"room": "?"})]
    assert "Give a number" in text_of(pages[0])
    pages.append(as_owner.post(group.url("chat"), sent | {"room": "-100"}, follow=True))
    service.status = 401
    as_owner.post(group.url("test_chat"))
    clock.send()
    pages += [as_owner.get(group.url(name)) for name in ("chat", "log", "download_group")]
    assert "turned the message down (401)" in text_of(pages[2])
    assert "(401)" in caplog.text
    assert not any(b"very-secret" in page.getvalue() for page in pages)
    assert "very-secret" not in caplog.text


@pytest.mark.parametrize("kind", Service)
def test_another_address_is_refused_and_never_called(group, as_admin, kind):
    with WebService() as other:
        sent = {"service": kind, "address": f"{other.origin}/hook", "room": "1"}
        page = text_of(as_admin.post(group.url("chat"), sent))
    assert f"That is not a {kind.label}" in page
    assert (other.connections, Chat.objects.count()) == (0, 0)


def test_a_host_that_the_operator_takes_off_the_list_is_called_no_more(
    group, service, clock, settings
):
    connect(group, service)
    settings.NOTICE_HOSTS = []
    plan(group)
    clock.send()
    assert (service.connections, Chat.objects.get().has_ended) == (0, True)


@pytest.mark.parametrize(
    ("kind", "address", "is_allowed"),
    [
        ("discord", "https://discord.com/api/webhooks/123/a-B_c", True),
        ("discord", "https://discordapp.com/api/webhooks/123/abc?thread_id=4", True),
        ("discord", "https://discord.com/api/webhooks/123/abc/../../../users", False),
        ("discord", "https://discord.com.example.invalid/api/webhooks/123/abc", False),
        ("discord", "https://hooks.slack.com/services/T0/B0/abc", False),
        ("slack", "https://hooks.slack.com/services/T0/B0/abc", True),
        ("slack", "http://hooks.slack.com/services/T0/B0/abc", False),
        ("telegram", "https://api.telegram.org/bot12:a-B/sendMessage", True),
        ("telegram", "https://api.telegram.org/bot12:a/setWebhook?url=x&/sendMessage", False),
    ],
)
def test_which_addresses_are_chats(kind, address, is_allowed):
    assert hosts.is_chat_address(kind, address) == is_allowed


@pytest.mark.parametrize(
    ("kind", "field", "name", "rest"),
    [
        (
            Service.DISCORD,
            "content",
            r"@·everyone \<@·1\> \<!here\> \*b\* \[a\](http\://x) &",
            {"allowed_mentions": {"parse": []}, "flags": 4},
        ),
        (
            Service.SLACK,
            "text",
            "@·everyone &lt;@·1&gt; &lt;!here&gt; *b* [a](http://x) &amp;",
            {"mrkdwn": False, "unfurl_links": False},
        ),
        (
            Service.TELEGRAM,
            "text",
            "@·everyone <@·1> <!here> *b* [a](http://x) &",
            {"chat_id": "-100", "link_preview_options": {"is_disabled": True}},
        ),
    ],
)
def test_names_stay_text_and_mention_nobody(group, service, clock, kind, field, name, rest):
    connect(group, service, kind)
    play(group)
    Player.objects.filter(name="Ann").update(name=AWKWARD)
    clock.send()
    [post] = posts(service)
    assert f"won by {name}." in post.pop(field).replace("\N{WORD JOINER}", "·")
    assert post == rest


def test_results_are_posted_once_and_only_those_that_are_news(group, service, clock):
    play(group, "Too Early")
    connect(group, service)
    play(group, "Ann Bo")
    game(group, "Bo", "Ann")
    match(group, score=(5, 3))
    delete_result(play(group, "Cy Di"), by=OPERATOR)
    play(group, date=dt.date(2026, 1, 1))
    game(group, "Ann", "Computer (Easy)")
    match(group, 7, score=(1, 0))
    solve(group, "Ann", 3)
    clock.send()
    clock.send()
    assert first_lines(service) == [
        "Azul on 2 March 2026, won by Ann.",
        "Backgammon: Bo beat Ann on 2 March 2026, with a single.",
        "Backgammon: Ann beat Bo 5–3 in a match to 5 on 2 March 2026.",
    ]


def test_the_chat_is_told_a_match_s_round_and_who_has_won_the_cup(group, service, clock):
    made = cup(group, ["Ann", "Bo", "Cy"], seeding="listed")
    connect(group, service)
    for winner, loser in (("Bo", "Cy"), ("Bo", "Ann")):
        beat(group, winner, loser)
    results(made)
    clock.send()
    assert [each["text"].splitlines()[1:-1] for each in posts(service)] == [
        ["The Cup · Semi-final"],
        ["The Cup · Final", "Bo won The Cup."],
    ]


def test_a_result_deleted_while_the_chat_is_down_is_not_posted(group, service, clock):
    connect(group, service)
    service.status, saved = 500, play(group)
    clock.send()
    assert len(posts(service)) == 1
    delete_result(saved, by=OPERATOR)
    clock.send(after=dt.timedelta(minutes=1))
    assert (posts(service), Notice.objects.count()) == ([], 0)


def test_a_match_played_here_is_posted_at_its_end(group, member, admin, service, clock):
    connect(group, service)
    first = resigned(contest(member, admin, length=2, clock=Clock.LIVE), 0)
    clock.send()
    assert posts(service) == []
    resigned(step(first), 0)
    clock.send()
    assert first_lines(service) == ["Backgammon: Ada beat Mo 2–0 in a match to 2 on 2 March 2026."]


def test_an_import_of_today_s_results_tells_nobody(group, mo, service, clock):
    connect(group, service)
    rows = [f"2026-03-02,Game {n},{name},{n}" for n in range(5) for name in ("Mo", "Bo")]
    import_text(group, "\n".join(["date,game,player,score", *rows]))
    assert Player.objects.filter(name="Bo").exists()
    clock.send()
    assert service.connections == 0


def test_the_day_s_winner(group, service, clock):
    connect(group, service)
    solve(group, "Ann", 3)
    solve(group, "Bo", 4)
    clock.reach(utc("2026-03-02 23:00"))
    assert posts(service) == []
    clock.reach(utc("2026-03-03 12:00"))
    assert first_lines(service) == ["Ann won the puzzles of 2 March 2026."]


def test_an_admin_chooses_what_is_posted(group, as_admin, service, clock):
    connect(group, service)
    as_admin.post(group.url("choose_chat_kinds"), {"kinds": ["planned"]})
    play(group)
    plan(group)
    clock.send()
    assert first_lines(service) == ["Planned: Game night, Monday 9 March at 19:30"]


def test_an_address_that_has_ended_gets_nothing_until_a_test_gets_through(
    group, as_admin, service, clock
):
    connect(group, service)
    service.status = 404
    for _ in range(2):
        plan(group)
        play(group)
        clock.send()
    assert len(posts(service)) == 1
    assert "no longer exists" in text_of(as_admin.get(group.url("chat")))
    service.status = 200
    as_admin.post(group.url("test_chat"))
    clock.send()
    play(group)
    clock.send()
    assert len(posts(service)) == 2
