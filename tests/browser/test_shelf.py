import pytest
from playwright.sync_api import expect

from shelf.models import Vote
from tests.servers import wait_until
from tests.shelf.factories import night, shelve

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_shelf_narrows_as_you_choose_and_a_game_is_owned_in_one_tap(phone, group, member):
    shelve(group, "Azul", (2, 4), 40)
    shelve(group, "Skull", (3, 6), 30)
    page = phone(member.user)
    page.goto(group.url("games"))
    page.get_by_label("Number of players").select_option("5")
    expect(page.locator("#shelf-count")).to_have_text("1 of 2 games")
    page.reload()
    page.locator(".shelf a").click()
    page.get_by_role("button", name="I own this").click()
    expect(page.locator("#owners")).to_contain_text("Owned by Mo.")
    page.get_by_role("button", name="I own this").click()
    expect(page.locator("#owners")).to_contain_text("Nobody has said")


def test_two_quick_votes_both_count_and_reach_another_phone(phone, group, member, admin):
    shelve(group, "Azul", (2, 3), owners="Mo")
    shelve(group, "Heat", (2, 3), owners="Ada")
    plan = night(group, "Mo Ada Bo Cy", days=2)
    mo, ada = phone(member.user), phone(admin.user)
    for page in (mo, ada):
        page.goto(plan.get_absolute_url())
    ada.get_by_role("link", name="Balance by rating").click()
    expect(ada.get_by_text("Mean rating 1000")).to_have_count(2)

    mo.locator("#what-to-play [name=game]").evaluate_all("all => all.forEach(b => b.click())")
    wait_until(lambda: Vote.objects.count() == 2, "both votes")
    for page in (mo, ada):
        page.evaluate("dispatchEvent(new Event('online'))")  # the test's server has no streams
        expect(page.get_by_text("1 vote:")).to_have_count(2)
    expect(ada.get_by_text("Mean rating 1000")).to_have_count(2)

    mo.get_by_role("button", name="Vote for Azul").click()
    expect(mo.get_by_text("1 vote:")).to_have_count(1)
    assert Vote.objects.get().game.name == "Heat"


def test_a_nudge_that_crosses_with_the_readers_own_vote_is_not_lost(
    phone, group, member, admin, as_admin
):
    shelve(group, "Azul", (2, 3), owners="Mo")
    heat = shelve(group, "Heat", (2, 3), owners="Ada")
    plan = night(group, "Mo Ada Bo", days=2)
    mo, held = phone(member.user), []

    def never_polling(route):
        page = route.fetch()
        route.fulfill(response=page, body=page.text().replace('data-poll="20"', 'data-poll="999"'))

    def hold(address, ask):
        count = len(held)
        mo.route(address, lambda route: held.append((route, route.fetch())), times=1)
        ask()
        wait_until(lambda: mo.evaluate("true") and len(held) > count, "the reply")

    mo.route(f"**{plan.get_absolute_url()}", never_polling)
    mo.goto(plan.get_absolute_url())
    hold("**/vote/", mo.get_by_role("button", name="Vote for Azul").click)
    as_admin.post(group.url("vote_for_game", plan.public_id), {"game": heat.public_id})
    hold("**/what-to-play/", lambda: mo.evaluate("dispatchEvent(new Event('online'))"))

    for votes, (route, reply) in enumerate(held, 1):
        route.fulfill(response=reply)
        expect(mo.get_by_text("1 vote:")).to_have_count(votes)
