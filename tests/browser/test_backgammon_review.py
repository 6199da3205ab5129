import re

import pytest
from django_scopes import scope
from playwright.sync_api import expect

from backgammon.review.jobs import review_waiting
from tests.backgammon.computer.marks import needs_bgsage
from tests.backgammon.review.factories import imported
from tests.factories import GroupFactory, MembershipFactory

ROWS = [("31: 8/5 6/5", "61: 8/2 6/5"), ("42: 24/20 13/11", "Wins 1 point")]


@pytest.fixture
def game(transactional_db):
    with scope(group=(group := GroupFactory())):
        member = MembershipFactory(group=group, player__name="Ada")
        return member.user, imported(group, *ROWS).get_absolute_url()


def test_a_game_is_stepped_through_by_buttons_keys_the_list_and_links(phone, game):
    page = phone(game[0])
    page.goto(game[1])
    words, pips = page.locator("#review-words"), page.locator("#review-pips-1")
    expect(words).to_contain_text("1. Ada, 3-1: 8/5 6/5")
    page.get_by_role("button", name="Next", exact=True).dblclick()
    expect(words).to_contain_text("3. Ada, 4-2")
    expect(pips).to_have_text("160")
    page.keyboard.press("ArrowLeft")
    expect(words).to_contain_text("2. Bo, 6-1: 8/2 6/5")
    page.reload()
    expect(words).to_contain_text("2. Bo")
    expect(pips).to_have_text("167")
    page.get_by_role("link", name="Bo won a single.").click()
    expect(words).to_contain_text("The end")
    expect(words).to_be_in_viewport()
    page.goto(f"{game[1]}?turn=nonsense")
    expect(words).to_contain_text("1. Ada")


@needs_bgsage
def test_the_review_arrives_by_itself_and_shows_the_better_play(phone, game):
    page = phone(game[0])
    page.goto(f"{game[1]}?turn=3")
    words = page.locator("#review-words")
    expect(page.locator("#verdicts")).to_contain_text("has yet to go through")
    review_waiting()
    expect(words).to_contain_text(re.compile("3. Ada.*Chance of winning"))
    page.get_by_role("button", name="First turn").click()
    page.get_by_role("button", name="Next mistake").click()
    expect(words).to_contain_text("A blunder: 13/7 8/7 was better")
    played = page.locator(".arrows").inner_html()
    page.get_by_role("button", name="Better play").click()
    expect(words).to_contain_text("The arrows show the better play.")
    assert "" != page.locator(".arrows").inner_html() != played
