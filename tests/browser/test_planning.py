from playwright.sync_api import expect

from groups.nights.queries import tonight
from tests.groups.nights.planning.factories import plan, poll, queue, say


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_place_freed_on_one_phone_shows_on_another(phone, group, member, admin):
    night = plan(group, limit=2)
    first, second = phone(admin.user), phone(member.user)
    first.goto(night.get_absolute_url())
    button(first, "Yes").click()
    button(first, "Add a guest").click()
    expect(first.get_by_text("You are coming, with 1 guest.")).to_be_visible()
    second.goto(group.get_absolute_url())
    button(second, "Yes").click()
    expect(second.get_by_text("You are 1st on the waiting list")).to_be_visible()
    second.goto(night.get_absolute_url())

    button(first, "One guest fewer").click()
    expect(first.get_by_text("You are coming.")).to_be_visible()
    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect(second.get_by_text("You are coming.")).to_be_visible()
    expect(button(second, "Send to the chat")).to_be_visible()


def test_an_answer_given_with_no_signal_can_be_sent_again(phone, group, member):
    night, page = plan(group), phone(member.user)
    page.goto(group.url("plans"))
    page.context.set_offline(True)
    button(page, "Yes").click()
    expect(page.get_by_text("The site cannot be reached.")).to_be_visible()
    page.context.set_offline(False)

    page.locator("#failure-retry").click()

    expect(button(page, "Yes")).to_have_attribute("aria-pressed", "true")
    assert queue(night) == (["Mo"], [])


def test_the_last_answer_given_with_no_signal_is_sent_when_it_returns(phone, group, member):
    night, page = plan(group), phone(member.user)
    page.goto(night.get_absolute_url())
    page.context.set_offline(True)
    for reply in ("Yes", "No", "Yes"):
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            button(page, reply).click()
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))

    page.context.set_offline(False)

    expect(button(page, "Yes")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#failure")).to_be_hidden()
    assert queue(night) == (["Mo"], [])
    assert not any("reply=no" in body for body in sent)


def test_a_tap_just_after_a_redraw_stays_on_the_page(phone, group, member):
    page = phone(member.user)
    page.goto(plan(group).get_absolute_url())
    page.get_by_text("The text for the chat").click()
    page.evaluate(
        """() => document.addEventListener("htmx:afterSwap", () => {
            queueMicrotask(() => document.querySelector("#plan [value=maybe]").click());
        }, { once: true })"""
    )

    button(page, "Yes").click()

    expect(button(page, "Maybe")).to_have_attribute("aria-pressed", "true")
    assert page.locator("#chat-text").is_visible()


def test_dates_are_ticked_one_after_another_and_one_is_fixed(phone, group, admin):
    page = phone(admin.user)
    page.goto(poll(group).get_absolute_url())
    for number in range(2):
        page.get_by_role("button", name="I can").nth(number).click()
    expect(page.get_by_text("1 can: Ada")).to_have_count(2)
    page.get_by_label("The date to fix").select_option(index=2)
    button(page, "Fix this date").click()
    expect(page.get_by_text("You are coming.")).to_be_visible()


def test_on_the_night_those_coming_are_already_picked(phone, group, member):
    night, page = plan(group, tonight(group)), phone(member.user)
    say(night, "Ann Bo")
    page.goto(night.get_absolute_url())
    page.get_by_role("link", name="Record a play").click()
    expect(page.locator("[name=seats-0-name]")).to_have_value("Ann")
    expect(page.locator("[name=seats-1-name]")).to_have_value("Bo")
