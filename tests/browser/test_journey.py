"""The main job, on a phone, against `serve` itself."""

import pytest
from playwright.sync_api import expect

from groups.access.actors import OPERATOR
from groups.models import Player
from groups.nights.models import Play
from groups.replay.recalculation import catch_up_all
from groups.writes.writing import writing
from tests.browser.steps import follow, press
from tests.factories import PASSWORD
from tests.groups.nights.factories import play
from tests.groups.nights.test_importing import bgstats
from tests.helpers import board, column, import_text
from tests.processes import serving


def rating_of(page, name):
    return page.locator(".card", has_text="Ratings").locator("tr", has_text=name).locator("td").last


def test_from_signing_up_to_correcting_an_old_play(phone):
    with serving() as site:
        page = phone(site=site)
        page.goto("/")
        follow(page, "Start a group")
        page.get_by_label("E-mail address").fill("ann@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign up")
        page.get_by_label("Group's name").fill("Thursdays")
        page.get_by_label("Your name").fill("Ann")
        page.get_by_label("The other players").fill("Bo\nCy")
        press(page, "Start the group")

        follow(page, "Import your history", exact=False)
        export = {"name": "BGStatsExport.json", "mimeType": "application/json"}
        page.locator("[type=file]").set_input_files(
            {**export, "buffer": bgstats([(1, 60, 50)]).encode()}
        )
        press(page, "Preview")
        press(page, "Import")
        follow(page, "See the tables")
        expect(rating_of(page, "Ann")).to_have_text("1016")
        expect(page.get_by_role("heading", name="League: Jan–Mar 2026")).to_be_visible()

        follow(page, "Record a play")
        for chip in ("Azul", "Ann", "Bo", "+ Guest", "+ Someone else"):
            press(page, chip)
        page.keyboard.type("Di")
        for name, score in {"Ann": "20+16", "Bo": "41", "Guest": "-3", "Di": "12,5"}.items():
            page.get_by_label(f"Score: {name}").fill(score)
        press(page, "Save the play")
        expect(page.locator("summary", has_text="Bo")).to_contain_text("+17")

        page.goto("/g/thursdays/nights/2026-01-08/")
        follow(page, "Azul", exact=False)
        follow(page, "Correct")
        page.get_by_label("Score: Bo").fill("70")
        press(page, "Save the correction")
        expect(page.get_by_role("alert")).to_be_focused()
        press(page, "Go ahead")  # it changes who won an archived season
        expect(
            page.get_by_text("Correction saved").or_(page.get_by_text("corrected Azul")).first
        ).to_be_visible()
        follow(page, "Home")
        expect(rating_of(page, "Bo")).to_have_text("1031")
        expect(rating_of(page, "Ann")).to_have_text("989")
        expect(page.get_by_text("Recalculating")).to_have_count(0)


@pytest.mark.parametrize("script", [True, False])
def test_places_are_recorded_with_and_without_a_script(phone, group, member, script):
    play(group, "Ann Bo Cy", game="Heat", rated=False)
    page = phone(member.user, java_script_enabled=script)
    page.goto(group.url("record_play"))
    follow(page, "Same table again", exact=False)
    for place, row in enumerate((2, 0, 1), start=1):
        box = page.locator(".seat-place").nth(row)
        box.click() if script else box.fill(str(place))
    press(page, "Save the play")
    expect(page.get_by_text("Saved.")).to_be_visible()
    night = Play.objects.latest("pk").date
    assert column(board(group, "league", night), "points") == {"Cy": 3, "Ann": 2, "Bo": 1}


def test_correcting_the_game_keeps_the_scores(phone, group, admin):
    import_text(
        group, f"date,game,player,score\n{group.today()},Azul,Ann,9\n{group.today()},Azul,Bo,7"
    )
    wrong = Play.objects.get()
    play(group, "Ann Bo", game="Heat")
    page = phone(admin.user)
    page.goto(group.url("correct_play", wrong.public_id))
    press(page, "Heat")
    press(page, "Save the correction")
    expect(page.get_by_role("heading", name="Heat")).to_be_visible()
    assert [seat.score for seat in wrong.seat_list()] == [9, 7]


def test_the_form_says_which_names_are_new_and_fits_every_column(phone, group, member):
    play(group, "Ann Bo")
    Player.objects.filter(name="Bo").update(is_retired=True)
    page = phone(member.user)
    page.goto(group.url("record_play"))
    for name, is_new in (("azul", False), ("Azull", True)):
        page.get_by_label("Game").fill(name)
        expect(page.get_by_text("A new game")).to_be_visible(visible=is_new)
    press(page, "+ Someone else")
    row = page.locator(".seat:visible")
    for name, is_new in (("bo", False), ("Bob", True)):
        row.get_by_label("Name").fill(name)
        expect(row.get_by_text("A new player")).to_be_visible(visible=is_new)

    page.get_by_label("Teams").check()
    page.get_by_label("Tie-break").check()
    remove = row.get_by_label("Remove")
    assert remove.bounding_box()["y"] == row.get_by_label("Name").bounding_box()["y"]
    remove.press("Enter")
    expect(page.get_by_role("button", name="+ Someone else")).to_be_focused()


def test_fresh_figures_keep_the_message_the_open_row_and_the_focus(phone, group, admin):
    wrong = play(group, "Ann Bo")
    page = phone(admin.user)
    page.goto(group.url("correct_play", wrong.public_id))
    for row, place in enumerate("21"):
        page.locator(".seat-place").nth(row).fill(place)
    press(page, "Save the correction")
    row = page.locator(".score-line").first
    row.locator("summary").press("Enter")
    expect(page.get_by_text("Recalculating.")).to_be_visible()

    with page.expect_event("load"):
        catch_up_all(group)

    expect(page.get_by_text("Correction saved.")).to_be_visible()
    expect(row.get_by_text("Rating: 1000 → 1016")).to_be_visible()
    expect(row.locator("summary")).to_be_focused()
    page.reload()
    expect(page.get_by_text("Correction saved.")).to_have_count(0)


def test_fresh_figures_do_not_cancel_a_link_that_is_loading(phone, group, member):
    play(group, "Ann Bo")
    with writing(group, OPERATOR) as write:
        write.all_stale()
    page = phone(member.user)
    page.goto(group.url("league"))
    expect(page.get_by_text("Recalculating.")).to_be_visible()

    # In one go, since Playwright will not touch a page that is being left.
    page.get_by_role("link", name="Players", exact=True).evaluate(
        """(link) => {
            link.click();
            const notice = document.getElementById("recalculating");
            notice.dispatchEvent(new Event("recalculated", { bubbles: true }));
        }"""
    )

    expect(page.get_by_role("heading", name="Players", exact=True)).to_be_visible()


def test_fresh_figures_still_come_after_a_download(phone, group, member):
    play(group, "Ann Bo")
    with writing(group, OPERATOR) as write:
        write.all_stale()
    page = phone(member.user)
    page.clock.install()
    page.goto(group.url("nights"))
    with page.expect_download():
        page.get_by_role("link", name="Download every play").click()

    with page.expect_event("load"):
        page.locator("#recalculating").dispatch_event("recalculated")
        page.clock.fast_forward(10_000)


def test_a_moved_play_stays_in_sight(phone, group, admin):
    for number in range(6):
        play(group, "Ann Bo Cy", game=f"Game {number}")
    page = phone(admin.user)
    page.goto(group.url("night", Play.objects.first().date))

    page.get_by_role("button", name="Move later").nth(3).click()

    expect(page.locator(":target")).to_contain_text("Played 5th")
    expect(page.get_by_role("heading", name="Game 3")).to_be_in_viewport()


def test_recalculating_hides_an_empty_table_but_not_an_error_page(phone, group, member):
    with writing(group, OPERATOR) as write:
        write.all_stale()
    page = phone(member.user)

    page.goto(group.url("league"))
    expect(page.get_by_text("Everyone is on nought")).to_be_attached()
    expect(page.get_by_text("Everyone is on nought")).to_be_hidden()

    for url, heading in (
        (group.url("play", "none"), "Nothing here"),
        (group.url("settings"), "That is not yours to do"),
    ):
        page.goto(url)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
