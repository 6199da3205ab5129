from playwright.sync_api import expect

from backgammon.play.models import Contest


def test_a_challenge_takes_two_phones_to_one_board(phone, group, member, admin):
    mine, theirs = phone(member.user), phone(admin.user)
    for page in (mine, theirs):
        page.goto(group.url("backgammon_play"))
    assert mine.locator(".pages").evaluate("row => row.scrollWidth <= row.clientWidth")

    mine.get_by_role("link", name="Ada").click()
    mine.get_by_label("Single game or match").select_option("3")
    expect(mine.get_by_text("If Mo wins the match")).to_be_visible()
    mine.get_by_role("button", name="Send the challenge").click()
    expect(mine.get_by_role("heading", name="Waiting for Ada")).to_be_visible()

    theirs.get_by_role("button", name="Accept").click()

    for page in (theirs, mine):
        page.wait_for_url("**/board/*/")
    assert mine.url == theirs.url
    assert mine.url.endswith(Contest.objects.get(length=3).get_absolute_url())
