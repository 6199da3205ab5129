"""The record form never overrules or drops what was entered."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from groups.nights.models import Play
from scoring.plays import Scoring
from tests.browser.steps import follow, press
from tests.factories import PASSWORD
from tests.groups.nights.factories import play

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def page(phone, group, member):
    play(group, " ".join(NAMES), game="Azul", scoring=Scoring.HIGHEST)
    play(group, "Ann Bo", game="Heat", scoring=Scoring.PLACES)
    play(group, "Ann Bo", game="Golf", scoring=Scoring.LOWEST)
    page = phone(member.user)
    page.goto(group.url("record_play"))
    return page


def enter(page, **scores):
    for name, score in scores.items():
        press(page, name)
        page.get_by_label(f"Score: {name}").fill(str(score))


def winner(page):
    return page.get_by_role("status", name="Who wins")


def saved_verdict(page):
    press(page, "Save the play")
    expect(page.get_by_text("Saved.")).to_be_visible()
    return Play.objects.order_by("pk").last().verdict()


def test_a_scoring_that_was_tapped_is_not_overruled_by_the_game(page):
    page.get_by_label("Lowest wins").check()
    enter(page, Ann=40, Bo=20)
    press(page, "Azul")
    expect(winner(page)).to_contain_text("Bo wins, with the lowest score.")
    assert saved_verdict(page) == "won by Bo"


def test_a_games_usual_scoring_is_taken_unless_it_would_hide_the_scores(page):
    press(page, "Heat")
    expect(page.get_by_label("Places", exact=True)).to_be_checked()
    press(page, "Azul")
    enter(page, Ann=40, Bo=20)
    press(page, "Heat")
    expect(winner(page)).to_contain_text("Ann wins, with the highest score.")
    press(page, "Golf")
    expect(winner(page)).to_contain_text("Bo wins, with the lowest score.")


def test_a_half_entered_play_survives_a_reload_and_back_and_is_forgotten_once_saved(page, group):
    press(page, "Golf")
    enter(page, **dict(zip(NAMES, range(6, 0, -1), strict=True)))
    page.get_by_label("Remove: Bo").click()
    page.reload()
    follow(page, "Home")
    page.go_back()
    page.reload()
    expect(page.get_by_text("This is what you had entered before.")).to_be_visible()
    expect(page.locator(".seat:visible")).to_have_count(5)
    expect(winner(page)).to_contain_text("Flo wins, with the lowest score.")
    assert saved_verdict(page) == "won by Flo"

    page.goto(group.url("record_play"))
    expect(page.get_by_label("Game")).to_have_value("")


def test_starting_again_forgets_it(page):
    press(page, "Azul")
    page.reload()
    follow(page, "Start again")
    expect(page.get_by_label("Game")).to_have_value("")
    expect(page.get_by_text("This is what you had entered before.")).to_have_count(0)


def test_with_no_signal_it_says_so_and_can_be_sent_later(page):
    press(page, "Azul")
    page.context.set_offline(True)
    enter(page, Ann=1, Bo=2)
    expect(winner(page)).to_contain_text("once the site answers")
    press(page, "Save the play")
    expect(page.get_by_role("alert")).to_contain_text("The site cannot be reached.")
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert Play.objects.count() == 4


def test_trying_again_with_still_no_signal_says_so_again(page):
    page.context.set_offline(True)
    enter(page, Ann=1)
    with page.expect_event("requestfailed"):
        press(page, "Try again")
    expect(page.get_by_role("alert")).to_contain_text("The site cannot be reached.")


def test_a_failed_request_says_so_until_it_is_tried_again(page):
    page.route("**/record/", lambda route: route.fulfill(status=502))
    enter(page, Ann=1, Bo=2)
    expect(page.get_by_role("alert")).to_contain_text("The site had a fault (502).")
    page.wait_for_load_state("networkidle")
    page.unroute("**/record/")
    page.get_by_role("button", name="Try again").dispatch_event("click")
    expect(winner(page)).to_contain_text("Bo wins")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("saves_first", [True, False])
def test_it_survives_an_expired_sign_in(page, member, saves_first):
    press(page, "Azul")
    Session.objects.all().delete()
    enter(page, Ann=1, Bo=2)
    expect(page.get_by_role("alert")).to_contain_text("You have been signed out.")
    if saves_first:
        press(page, "Save the play")
        expect(page.get_by_role("heading", name="You have been signed out")).to_be_visible()
    page.locator("main" if saves_first else "#failure").get_by_text("Sign in", exact=True).click()
    page.get_by_label("E-mail address").fill(member.user.email)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_label("Score: Bo")).to_have_value("2")
    assert saved_verdict(page) == "won by Bo"
