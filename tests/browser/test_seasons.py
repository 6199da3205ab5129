import datetime as dt

from playwright.sync_api import expect

from groups.access.actors import OPERATOR
from groups.replay.recalculation import catch_up_all
from scoring.seasons import Schedule
from seasons.services import change_schedule
from tests.browser import looks
from tests.browser.steps import follow, press
from tests.groups.nights.factories import play


def test_an_admin_ends_a_season_and_prints_it(phone, group, admin):
    change_schedule(group, Schedule.MANUAL, by=OPERATOR)
    play(group, "Ann Bo", date=group.today() - dt.timedelta(3))
    catch_up_all(group)
    page = phone(admin.user)

    page.goto(group.url("league"))
    follow(page, "End the season")
    page.wait_for_url("**/end/")
    assert looks.violations(page) + looks.overflows(page) == []
    press(page, "End the season")
    expect(page.locator(".laurels")).to_contain_text("Ann")

    citation = page.locator(".citation p")
    expect(citation).to_be_hidden()
    page.emulate_media(media="print")
    expect(citation).to_be_visible()
    expect(citation).to_contain_text("Won by Ann with 2 points. Revision 1")
    expect(page.locator("nav:visible, .button:visible")).to_have_count(0)
