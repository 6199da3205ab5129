import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.core import mail
from django.db import connection
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from dailies.models import DailyResult
from groups import schedule
from groups.access import trials as limits
from groups.access.actors import OPERATOR, Actor
from groups.activities import result_kinds
from groups.errors import Refused
from groups.models import Change, Group, GroupRow, Membership, Player, Role, User
from groups.nights.live.models import Sheet
from groups.nights.planning.models import Answer, Plan
from groups.nights.planning.services.checks import DetailsInput
from groups.nights.planning.services.plans import plan_night
from groups.notices.models import Notice, Preferences, Way
from groups.services import members, personal_links, trials
from groups.services.groups import DEMO_SLUG
from groups.services.players import add_players
from tests.factories import PASSWORD, GroupFactory, MembershipFactory, UserFactory
from tests.groups.access.browsers import Browser
from tests.helpers import board, client_for, text_of
from tests.routes import make_world
from tests.routes.getting_in import link_for

pytestmark = pytest.mark.django_db
KEEP = {"name": "The Smiths", "own_name": "Jo", "keeping": "all"}
NEW = {"email": "Jo@example.com", "password": "a long enough one"}


@pytest.fixture
def no_history(monkeypatch):
    """Inventing takes most of a trial's time, and most tests are not about it."""
    monkeypatch.setattr(trials, "invent_history", lambda group: None)


@pytest.fixture
def visitor(no_history):
    browser = Browser()
    browser.submit("/", "/try/")
    return browser


@pytest.fixture
def trial(visitor):
    group = Group.objects.get()
    with scope(group=group):
        yield group


def rows_of(group):
    with scopes_disabled():
        models = [model for model in apps.get_models() if issubclass(model, GroupRow)]
        return {model: model.objects.filter(group=group.pk).count() for model in models}


def end_trials(after=dt.timedelta(days=1)):
    trials.delete_ended_trials(timezone.now() + after)


def test_one_press_gives_a_private_group_with_something_to_do_in_each_activity():
    home = Browser().submit("/", "/try/", time_zone="Pacific/Auckland")

    group = Group.objects.get()
    assert home.request["PATH_INFO"] == group.url("home")
    assert "This trial will be deleted on" in text_of(home)
    assert "Recalculating" not in text_of(home)
    assert group.time_zone == "Pacific/Auckland"
    assert Browser().get(group.url("home")).status_code == 404
    with scope(group=group):
        me = Membership.objects.get(role=Role.OWNER, user__email=None).player
        for name in ("rating", "dailies", "backgammon"):
            assert len(board(group, name)) == 5, name
        today = DailyResult.objects.filter(date=group.today())
        assert today.exists()
        assert not today.filter(player=me).exists()
        assert Sheet.objects.get().is_open
        assert Answer.objects.filter(plan=Plan.objects.get()).exclude(player=me).count() == 3


def test_pressing_again_leads_to_the_same_group(no_history):
    browser = Browser()
    form = browser.hidden_fields("/")
    unanswered = browser.twin()

    first = browser.post("/try/", form)
    second_tap, after_going_back = unanswered.post("/try/", form), browser.post("/try/", form)

    assert first.url == second_tap.url == after_going_back.url == Group.objects.get().url("home")
    assert browser.user == unanswered.user == User.objects.get()


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_both_arrive_at_one_finished_group():
    browser = Browser()
    form = browser.hidden_fields("/")

    def tap(browser):
        try:
            return "Mara" in browser.get(browser.post("/try/", form).url + "players/").text
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(tap, [browser.twin(), browser.twin()])) == [True, True]
    with scope(group=Group.objects.get()):
        assert (User.objects.count(), Player.objects.count(), Plan.objects.count()) == (1, 5, 1)


def test_only_a_press_on_this_site_starts_one():
    assert "Try it" in text_of(Browser().get("/try/"))
    assert Browser().post("/try/").status_code == 403
    assert not Group.objects.exists()


def test_an_unknown_time_zone_gives_the_usual_one(no_history):
    Browser().submit("/", "/try/", time_zone="../etc")
    assert Group.objects.get().time_zone == "Europe/London"


@pytest.mark.parametrize(("name", "value"), [("SIGN_UP", "invitation"), ("MOST_TRIALS", 0)])
def test_trials_can_be_off(settings, client, name, value):
    pages = ["/", GroupFactory(slug=DEMO_SLUG, is_public=True).url("home")]
    assert all('action="/try/"' in client.get(page).text for page in pages)
    setattr(settings, name, value)
    assert not any('action="/try/"' in client.get(page).text for page in pages)
    assert client.post("/try/").status_code == 404
    assert not User.objects.exists()


def test_each_network_and_the_whole_site_have_a_limit(no_history, settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    settings.HOURLY_RATE_LIMITS, settings.MOST_TRIALS = {"trial": 1}, 2

    def press(address):
        return text_of(Browser(REMOTE_ADDR=address).submit("/", "/try/"))

    assert "This group is yours" in press("2001:db8::1")
    assert "from your network" in press("2001:db8::2")
    assert "This group is yours" in press("192.0.2.1")
    assert "as many trials as it can hold" in press("192.0.2.2")
    assert Group.objects.count() == User.objects.count() == 2


def test_somebody_with_an_account_tries_and_keeps_under_that_account(no_history):
    user = UserFactory()
    browser = Browser(user)
    browser.submit("/try/")
    end_trials()
    assert (Group.objects.count(), browser.user) == (0, user)

    browser.submit("/try/")
    browser.submit(Group.objects.get().url("keep_trial"), **KEEP)
    end_trials()
    assert (Group.objects.get().name, User.objects.get()) == ("The Smiths", user)


def test_an_address_and_a_password_keep_it(visitor, trial):
    home = visitor.submit(trial.url("keep_trial"), **KEEP, **NEW)
    end_trials()

    assert "will be deleted" not in text_of(home)
    assert (Group.objects.get().name, Membership.objects.get().player.name) == ("The Smiths", "Jo")
    assert "kept the group" in text_of(visitor.get(trial.url("log")))
    laptop = Browser()
    laptop.submit("/accounts/login/", login=NEW["email"], password=NEW["password"])
    assert laptop.user == visitor.user == User.objects.get()
    assert not mail.outbox


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"password": "short"}, "too short"),
        ({"email": "jo"}, "not a whole e-mail address"),
        ({"email": "taken@example.com"}, "already has an account"),
        ({"own_name": "Guest"}, "unnamed guest"),
    ],
)
def test_a_refusal_keeps_nothing_and_loses_nothing(visitor, trial, wrong, said):
    UserFactory(email="taken@example.com")
    page = visitor.submit(trial.url("keep_trial"), **KEEP | NEW | wrong)
    assert said in text_of(page)
    assert 'value="The Smiths"' in page.text
    assert Group.objects.get().is_trial
    assert visitor.user.is_passwordless


def test_it_moves_to_an_account_whose_password_is_given(visitor, trial):
    user = UserFactory()
    visitor.submit(trial.url("keep_trial"), **KEEP, email=user.email, password=PASSWORD)
    assert (
        visitor.user == User.objects.get() == Membership.objects.get(role=Role.OWNER).user == user
    )
    assert Change.objects.get(verb="kept").user == user


def test_joining_another_group_needs_a_password_but_not_the_trial(visitor, trial):
    club = GroupFactory()
    invite = members.make_invite(club, by=OPERATOR).get_absolute_url()
    [*_, (keep, _)] = visitor.get(invite, follow=True).redirect_chain

    back = visitor.submit(keep, **KEEP | NEW | {"keeping": "nothing"})
    assert back.request["PATH_INFO"] == invite
    visitor.submit(invite)
    end_trials()

    assert Group.objects.get() == club
    assert visitor.get(club.url("more")).status_code == 200


def test_starting_afresh_leaves_only_real_people():
    browser = Browser()
    browser.submit("/", "/try/")
    group = Group.objects.get()
    with scope(group=group):
        MembershipFactory(group=group, player=Player.objects.get(name="Tom"))
        add_players(group, ["Gran"], by=OPERATOR)

        browser.submit(group.url("keep_trial"), **NEW | KEEP | {"keeping": "people"})

        assert sorted(Player.objects.values_list("name", flat=True)) == ["Gran", "Jo", "Tom"]
        assert not any(each.objects.exists() for each in (*result_kinds().values(), Sheet, Plan))
        assert board(group, "backgammon") == []
    connection.check_constraints()
    for route in ("home", "log", "league", "puzzle_today", "import"):
        assert browser.get(group.url(route)).status_code == 200


def test_after_a_day_nothing_is_left_of_it_and_nothing_else_is_touched():
    world, other = make_world(), MembershipFactory(group=GroupFactory())
    with scope(group=world.group):
        relative = personal_links.use(personal_links.find(world.personal_link), "a phone").user
    Group.objects.filter(pk=world.group.pk).update(trial_ends_at=timezone.now() + limits.TRIAL_LIFE)
    before, accounts = rows_of(other.group), set(User.objects.all())

    end_trials(after=dt.timedelta(hours=23))
    assert Group.objects.count() == 2
    end_trials()

    connection.check_constraints()
    assert not any(rows_of(world.group).values())
    assert (Group.objects.get(), rows_of(other.group)) == (other.group, before)
    assert set(User.objects.all()) == accounts - {relative}
    assert trials.delete_ended_trials in schedule.short_jobs()


def test_a_trial_kept_as_the_job_finds_it_stays(visitor, trial):
    visitor.submit(trial.url("keep_trial"), **KEEP, **NEW)
    trials.delete_trial(trial)
    assert Group.objects.exists()


def test_those_invited_are_told_and_cannot_keep_it(trial):
    invite = members.make_invite(trial, by=OPERATOR)
    assert "This group is a trial" in text_of(Browser().get(invite.get_absolute_url()))
    friend = client_for(MembershipFactory(group=trial).user)
    assert "unless its owner keeps it" in text_of(friend.get(trial.url("home")))
    assert friend.post(trial.url("keep_trial"), KEEP).status_code == 403


def test_it_is_not_kept_without_a_way_to_sign_in(trial):
    by = Actor.of(Membership.objects.get())
    with pytest.raises(Refused, match="Add an e-mail address"):
        trials.keep_trial(trial, name="Ours", own_name="", clear=False, sign_in=None, by=by)


def test_signing_out_warns_and_the_browser_cannot_get_back_in(visitor, trial):
    assert "you cannot sign in again" in text_of(visitor.get("/accounts/logout/"))
    visitor.submit("/accounts/logout/")
    visitor.submit("/", "/try/")
    assert visitor.get(trial.url("home")).status_code == 404
    end_trials()
    assert not User.objects.exists()


def test_deleting_the_account_deletes_the_trial(visitor, trial):
    link_for(add_players(trial, ["Gran"], by=OPERATOR)[0])
    assert "is deleted with it" in text_of(visitor.get("/account/delete/"))
    assert "has been deleted" in text_of(visitor.submit("/account/delete/", anonymous="on"))
    assert (Group.objects.count(), User.objects.count()) == (0, 0)


def test_a_closed_trial_can_still_be_kept(visitor, trial):
    assert "unless you keep it" in text_of(visitor.submit(trial.url("close")))
    visitor.submit(trial.url("keep_trial"), **KEEP, **NEW)
    assert not Group.objects.get().is_trial


def test_it_cannot_be_public_import_or_have_tokens_or_a_chat(visitor, trial):
    client = client_for(visitor.user)
    started_from = client.get(trial.url("settings")).context["form"]["started_from"].value()
    settings = {"name": "x", "activities": "nights", "time_zone": "UTC", "is_public": "on"}
    page = client.post(trial.url("settings"), {**settings, "started_from": started_from})
    assert "A trial cannot be public" in text_of(page)
    assert not Group.objects.get().is_public
    for route in ("import", "tokens", "chat"):
        page = client.post(trial.url(route), {"name": "Bot", "token": "t"})
        assert (page.status_code, "until the group is kept" in page.text) == (403, True)


def test_it_can_store_only_so_much_and_can_then_be_kept(visitor, trial, monkeypatch):
    def add(names):
        return text_of(
            visitor.submit(trial.url("players"), trial.url("add_players"), players=names)
        )

    assert "up to 20 players" in add(",".join(f"P{n}" for n in range(20)))
    assert "too much for a trial" in add("x" * limits.MOST_BYTES_A_SAVE)
    assert "Added 1 player" in add("Ann")
    for limit, value in [("MOST_REVISIONS", 3), ("MOST_BYTES", 3 * limits.LEAST_BYTES_A_SAVE)]:
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, value)
            assert "saved all that it can" in add("Bo")
    monkeypatch.setattr(limits, "MOST_BYTES", 0)
    visitor.submit(trial.url("keep_trial"), **KEEP, **NEW)
    assert "Added 1 player" in add("Bo")


def test_it_sends_no_mail_until_it_is_kept(visitor, trial, settings):
    settings.SENDS_MAIL = True
    friend = MembershipFactory(group=trial).user
    Preferences.objects.create(user=friend, wants_mail=True, confirmed_address=friend.email)

    def mails_after_planning(days):
        date = trial.today() + dt.timedelta(days)
        plan_night(trial, date, dt.time(19), DetailsInput(), by=OPERATOR)
        return Notice.objects.filter(way=Way.MAIL).count()

    assert mails_after_planning(3) == 0
    visitor.submit(trial.url("keep_trial"), **KEEP, **NEW)
    assert mails_after_planning(4) == 1
