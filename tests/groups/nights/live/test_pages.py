"""The pages as a browser with no script uses them, and what the script talks to."""

import pytest

from groups.nights.live.models import Sheet
from groups.nights.models import Play
from tests.groups.nights.factories import form_data
from tests.groups.nights.live.factories import finish, score, scores_of, start, totals
from tests.helpers import text_of


def starting(*names, **fields):
    return form_data(*({"name": name} for name in names), **{"layout": "rounds", **fields})


def press(client, sheet, button, *typed, line=1):
    amounts = {f"amount-{seat}": text for seat, text in enumerate(typed)}
    data = {"key": "page", "line": line, "press": button, **amounts}
    return client.post(sheet.get_absolute_url(), data, follow=True)


def cells(sheet):
    return [row.cells for row in scores_of(sheet).rows]


def url(route, sheet):
    return sheet.group.url(route, sheet.public_id)


def test_a_sheet_starts_with_new_players_guests_and_categories(group, as_member):
    data = starting("mo", "", "<Zed>", "Guest (Al)", layout="categories", categories="Birds, Eggs")
    page = as_member.post(group.url("start_sheet"), data, follow=True)
    assert page.context["state"]["names"] == ["Mo", "<Zed>", "Guest (Al)"]
    assert Sheet.objects.get().categories == ["Birds", "Eggs"]
    assert "<Zed>" not in page.text


def test_a_refused_start_keeps_what_was_typed(group, as_member):
    page = as_member.post(group.url("start_sheet"), starting("Zed", layout="categories"))
    assert "Azul has no categories yet" in text_of(page)
    assert 'value="Zed"' in page.text


def test_more_rows_keeps_the_names_and_starts_nothing(group, as_member):
    page = as_member.post(group.url("start_sheet"), starting("Ann", "Bo", more=""))
    names = [seat["name"].value() for seat in page.context["form"].seats]
    assert names == ["Ann", "Bo", None, None, None, None]
    assert not Sheet.objects.exists()


def test_the_same_table_again_brings_its_scoring_and_categories(group, as_member):
    score(sheet := start(group, scoring="lowest", categories=["Birds", "Eggs"]), 0, 1)
    page = as_member.get(group.url("start_sheet"), {"again": finish(sheet).public_id})
    values = [page.context["form"][name].value() for name in ("game", "scoring", "categories")]
    assert values == ["Azul", "lowest", "Birds\nEggs"]


@pytest.mark.parametrize(
    ("button", "typed", "total"),
    [
        ("add 0", "", 1),
        ("take 0", "", -1),
        ("add 0", "0", 0),
        ("add 0", "20+16-0.5", 35.5),
        ("take 0", "7", -7),
        ("take 0", "-7", -7),
        ("enter", "12", 12),
        ("enter", "", 0),
        ("line 2", "12", 12),
        ("finish", "12", 12),
    ],
)
def test_a_button_pressed_twice_on_one_page_counts_once(group, as_member, button, typed, total):
    sheet = start(group)
    press(as_member, sheet, button, typed)
    press(as_member, sheet, button, typed)
    assert totals(sheet) == [total, 0]


def test_a_different_press_from_the_same_page_counts(group, as_member):
    sheet = start(group)
    press(as_member, sheet, "add 0", "2")
    press(as_member, sheet, "add 0", "3")
    assert totals(sheet) == [5, 0]


def test_moving_on_adds_what_is_typed_under_the_line_being_left(group, as_member):
    sheet = start(group, categories=["Birds", "Eggs", "Food"])
    assert press(as_member, sheet, "line 3", "12", "7").context["line"] == 3
    assert "Bo wins" in text_of(press(as_member, sheet, "finish", "", "6", line=3))
    assert cells(sheet) == [{1: 12}, {1: 7, 3: 6}]


@pytest.mark.parametrize(("button", "total"), [("add 0", 1), ("undo none", 0), ("refresh", 0)])
def test_other_presses_leave_an_amount_typed(group, as_member, button, total):
    page = press(as_member, sheet := start(group), button, "", "7", line=2)
    assert (page.context["typed"], page.context["line"]) == ({"1": "7"}, 2)
    assert totals(sheet) == [total, 0]


def test_an_unreadable_amount_is_kept_with_the_reason_and_nothing_moves(group, as_member):
    page = press(as_member, sheet := start(group), "line 2", "5", "1o")
    assert "is not a number" in text_of(page)
    assert (page.text.count('value="1o"'), page.text.count('value="5"')) == (1, 1)
    assert (totals(sheet), page.context["line"]) == ([0, 0], 1)


def test_a_page_with_a_form_for_each_row_still_scores(group, as_member):
    data = {"key": "page", "kind": "score", "seat": 1, "line": 2, "amount": "7", "minus": "on"}
    as_member.post((sheet := start(group)).get_absolute_url(), data)
    assert cells(sheet) == [{}, {2: -7}]


def test_a_press_on_a_finished_sheet_leads_to_what_it_would_change(group, as_member):
    score(sheet := start(group), 0, 1)
    finish(sheet)
    said = text_of(press(as_member, sheet, "add 1", "", "4"))
    assert "not counted. The sheet had been finished." in said
    assert "Bo would win, instead of Ann." in said


@pytest.mark.parametrize(
    ("names", "scoring", "words"),
    [
        ("Ann Bo", "highest", "Ann wins, with the highest total: 5."),
        ("Ann Bo", "lowest", "Bo wins, with the lowest total: 0."),
        ("Ann Bo", "lowest", "Nothing was scored for Bo, which counts as 0."),
        ("Ann", "highest", "Ann played alone"),
    ],
)
def test_the_finish_page_says_who_will_win(group, as_member, names, scoring, words):
    score(sheet := start(group, names, scoring=scoring), 0, 5)
    assert words in text_of(as_member.get(url("finish_sheet", sheet)))


@pytest.mark.parametrize(("asked", "line"), [("2", 2), ("0", 3), ("201", 3), ("²", 3)])
def test_a_sheet_opens_at_the_round_asked_for_or_else_the_latest(group, as_member, asked, line):
    score(sheet := start(group), 0, 1, line=3)
    assert as_member.get(sheet.get_absolute_url(), {"line": asked}).context["line"] == line


def test_a_poll_that_finds_nothing_new_reads_no_taps(group, as_member, django_assert_num_queries):
    score(sheet := start(group), 0, 1)
    assert as_member.get(url("sync_sheet", sheet), {"version": 0}).json()["state"]["version"] == 1
    with django_assert_num_queries(4):  # the session, account, membership and sheet
        assert as_member.get(url("sync_sheet", sheet), {"version": 1}).status_code == 204


def test_each_unreadable_tap_is_named_and_the_rest_count(group, as_member):
    sheet, tap = start(group), {"kind": "score", "seat": 0, "line": 1}
    taps = [
        {**tap, "key": "a", "amount": [1]},
        {**tap, "key": "b"},
        {**tap, "key": "c", "amount": 2},
    ]
    answer = as_member.post(url("sync_sheet", sheet), taps, "application/json").json()
    assert list(answer["refused"]) == ["a", "b"]
    assert answer["state"]["done"] == [
        {"key": "c", "seat": 0, "line": 1, "amount": "2", "by": "Mo"}
    ]


@pytest.mark.parametrize("body", [b"", b"\xff", b"{}", b"[1]", b"[" * 9999, [{}] * 101])
def test_a_body_that_is_not_a_few_taps_is_a_bad_request(group, as_member, body):
    answer = as_member.post(url("sync_sheet", start(group)), body, "application/json")
    assert answer.status_code == 400


def test_finishing_shows_new_totals_then_asks_about_the_tie_then_saves_once(group, as_member):
    sheet = start(group)
    score(sheet, 0, 5)
    score(sheet, 1, 5)
    address = url("finish_sheet", sheet)
    stale = as_member.post(address, {"totals": "5 0", "note": "Close"})
    assert stale.status_code == 409
    assert 'name="totals" value="5 5"' in stale.text
    assert "Close" in text_of(stale)
    assert "Say how the tie was settled" in text_of(as_member.post(address, {"totals": "5 5"}))
    as_member.post(address, {"totals": "5 5", "winner": "shared", "note": "Close", "unrated": "on"})
    again = as_member.post(address, {"totals": "5 5", "winner": "1"}, follow=True)
    assert "already been finished" in text_of(again)
    saved = Play.objects.get()
    assert (saved.verdict(), saved.note, saved.rated) == ("drawn by Ann and Bo", "Close", False)


def test_home_offers_a_sheet_to_members_until_it_is_abandoned(group, as_member, client):
    group.is_public = True
    group.save()
    sheet = start(group)

    def is_offered(to):
        return sheet.get_absolute_url() in to.get(group.url("home")).text

    assert is_offered(as_member)
    assert not is_offered(client)
    as_member.post(url("abandon_sheet", sheet))
    assert not is_offered(as_member)
    as_member.post(url("reopen_sheet", sheet))
    assert is_offered(as_member)
