import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dailies import shares
from tests.damage import damaged

Y, G, B, P, MIXED = "🟨🟨🟨🟨", "🟩🟩🟩🟩", "🟦🟦🟦🟦", "🟪🟪🟪🟪", "🟨🟩🟨🟨"
MISS = "🟪⬛🟩⬛⬛🟪🟩🟩\n"
COLD = "".join(f"\n{guess}\ufe0f\u20e3 | {guess * 9}% match" for guess in range(1, 6))
LINK = "https://www.nytimes.com/shared/v2/mini-xwd.html"

RESULTS = [
    ("Wordle 1,234 4/6*\n\n⬛\ufe0f🟨⬛⬛⬛\n🟩🟩🟩🟩🟩", "wordle", 1234, 4),
    ("Wordle 1.235 X/6", "wordle", 1235, None),
    ("Wordle 1\u202f236 1/6", "wordle", 1236, 1),
    ("Wordle 1’237 6/6\nSkill 70/99\nLuck 5/99", "wordle", 1237, 6),
    ("Wordle 1,000 🎉 2/6", "wordle", 1000, 2),
    ("believe it or not Wordle 0 3/6", "wordle", 0, 3),
    ("Wordle 1,000 🎉5/6", "wordle", 1000, 5),
    ("Nerdle 14 4/6", "nerdle", 14, 4),
    ("nerdlegame 900 X/6", "nerdle", 900, None),
    (f"nerdlegame 901 6/6\n\n{MISS * 6}", "nerdle", 901, None),
    (f"nerdlegame 902 6/6\n\n{MISS * 5}{G}{G}\nhttps://nerdlegame.com", "nerdle", 902, 6),
    ("#waffle800 3/5\n\n🔥 streak: 9\n🏆 #waffleelite\nwafflegame.net", "waffle", 800, 12),
    ("#waffle801 0/5", "waffle", 801, 15),
    ("#waffle802 X/5", "waffle", 802, None),
    (f"Connections\nPuzzle #300\n{Y}\n{G}\n{B}\n{P}\n{MIXED} nearly", "connections", 300, 0),
    (f"Connections Puzzle #1,001\n{MIXED}\n{Y}\n{MIXED}\n{G}\n{B}\n{P}", "connections", 1001, 2),
    (f"Connections\nPuzzle #302\n{Y}" + f"\n{MIXED}" * 4, "connections", 302, None),
    ("Strands #400\n“A 💡 “moment””\n💡🔵🔵🟡\n🔵💡🔵🔵\n💡 helped", "strands", 400, 2),
    ("Strands #607\n“Boo”\n🕯\ufe0f🎃🎃👻\n🕯\ufe0f🎃🎃", "strands", 607, 2),
    ("Strands #608\n“Wax”\n🕯\ufe0f🕯\ufe0f🇬🇧👩\u200d🚀\n💡🕯\ufe0f", "strands", 608, 1),
    ("Strands #609\n“Bang”\n🎆🎆🎆🎆\n💡🇺🇸 phew", "strands", 609, 1),
    ("what a bonus Strands #610\n‘Idea’\n🔵🔵🟡🔵\n🔵🔵", "strands", 610, 0),
    ("I solved the 4/7/2026 New York Times Mini Crossword in 0:52!", "mini", None, 52),
    (f"{LINK}?t=75&c=ab&d=2026-04-08&smid=url-share", "mini", None, 75),
    ("https://www.nytimes.com/badges/games/mini.html?d=2026-04-09&t=9.", "mini", None, 9),
    ("Queens #1,002 | 1:05 with 2 hints\nAnn took 0:31\nlnkd.in/queens.", "queens", 1002, 65),
    ("Queens Nr. 300\n1:00:01 👑", "queens", 300, 3601),
    ("Tango n.º\u00a0200\n0:40 am I quick?", "tango", 200, 40),
    ("Tango 第 201 | 0:41", "tango", 201, 41),
    ("Zip n. 90 | 0:09 🏁\nWith 1 hint & 4 backtracks", "zip", 90, 9),
    ("Mini Sudoku # 70 | 12:00 and flawless", "mini-sudoku", 70, 720),
    ("CrossClimb nr. 150\n2:02 🪜", "crossclimb", 150, 122),
    ("Pinpoint #700 | 2 tentativi\n2\ufe0f\u20e3 | 100% 📌", "pinpoint", 700, 2),
    ("Pinpoint #701\n🤔 🤔 📌 ⬜ ⬜ (3/5)", "pinpoint", 701, 3),
    ("Pinpoint #702\n🤔 🤔 🤔 🤔 🤔 (X/5)", "pinpoint", 702, None),
    (f"Pinpoint #703{COLD}\nlnkd.in/pinpoint.", "pinpoint", 703, None),
    ("Pinpoint #705\n5\u20e3 | 81% match\nlnkd.in/pinpoint.", "pinpoint", 705, None),
    ("Pinpoint #704 | in zwei\n1\u20e3 | 4%\n2\u20e3 | 100% 📌", "pinpoint", 704, 2),
]
EVERYTHING = "\n".join(text for text, *_ in RESULTS)


def found(text):
    return [(share.puzzle.slug, share.number, share.figure) for share in shares.read(text).shares]


@pytest.mark.parametrize(("text", "slug", "number", "figure"), RESULTS)
def test_a_share_is_read_however_its_line_breaks_arrive(text, slug, number, figure):
    for line_break in ("\n", "\r\n", " \n", "\n\n", " "):
        message = f"Morning, 3/6 of you\n{text}\nSee you at 7:30".replace("\n", line_break)
        assert found(message) == [(slug, number, figure)]


def test_several_shares_are_read_in_order():
    assert found(EVERYTHING) == [tuple(result) for _, *result in RESULTS]


def test_a_share_may_be_pasted_straight_after_the_link_that_ends_another():
    text = "#waffle800 3/5\nwafflegame.netWordle 900 2/6 x.com/game/mini nerdlegame 700 3/6"
    assert found(text) == [("waffle", 800, 12), ("wordle", 900, 2), ("nerdle", 700, 3)]


@pytest.mark.parametrize(
    "text",
    [
        "Wordle was a 4/6 for me",
        "Not Wordle 200 3/6",
        "Woordle 200 3/6",
        "#Worldle #200 3/6",
        "micro nerdlegame 200 3/6",
        "speed nerdlegame 200 3/6",
        "Instant Nerdle 200 1/6",
        "binerdle 200 3/6",
        "#deluxewaffle20 3/5",
        "#waffleroyale20 3/5",
        f"Connections: Sports Edition\nPuzzle #20\n{Y}\n{G}\n{B}\n{P}",
        f"Connections\nPuzzle #20\n{Y}\n{MIXED}\n{G}",
        "Bonus Strands\n“Extra”\n🔵🔵🔵🟡",
        "Strands #400 😂😂😂😂",
        "I solved the 4/7/2026 New York Times Daily Crossword in 9:52!",
        "https://www.nytimes.com/shared/v2/daily-xwd.html?d=2026-04-07&t=520",
        f"{LINK}?d=2026-04-07&start=52",
        "Queens #700 took me until 9:30",
        "Unzip #12 | 0:30",
        "Pinpoint #700\n1\u20e3 | 4% match",
    ],
)
def test_talk_and_other_games_are_not_results(text):
    assert shares.read(text) == shares.Reading((), ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Wordle 900 7/6", "7 guesses: the most is 6"),
        ("Wordle 900 0/6", "0 guesses: the least is 1"),
        ("#waffle800 6/5", "at most 5 stars"),
        ("Queens #700 | 0:00", "0 seconds"),
        ("Queens #700 | 1:75", "1:75 is not a time"),
        ("Queens #0 | 1:15", "no Queens 0"),
        ("Pinpoint #700 | 6 guesses", "the most is 5"),
        (f"Connections\nPuzzle #20\n{MIXED * 4}{Y}{G}{B}{P}", "4 mistakes"),
        (f"Connections\nPuzzle #20\n{Y * 4}", "same group twice"),
        (f"{LINK}?d=2026-02-30&t=52", "no day 30 of month 2"),
        (f"{LINK}?d=0001-01-01&t=52", "no Mini Crossword in 1"),
    ],
)
def test_an_impossible_result_is_reported_and_spares_the_rest(text, reason):
    reading = shares.read(f"{text}\nZip #90 | 0:09")
    assert [share.figure for share in reading.shares] == [9]
    (impossible,) = reading.impossible
    assert reason in impossible.reason


def test_a_mini_in_words_and_as_a_link_is_one_result_dated_month_first():
    text = f"I solved the 4/7/2026 New York Times Mini Crossword in 0:52! {LINK}?d=2026-04-07&t=52"
    (share,) = shares.read(text).shares
    assert (share.date, share.outcome) == (dt.date(2026, 4, 7), "solved")


def test_only_the_share_under_an_archive_line_is_marked():
    reading = shares.read("Archive: March 15, 2024\nWordle 1,000 3/6\nWordle 1,500 4/6")
    assert [share.archive for share in reading.shares] == [True, False]


def test_a_puzzle_is_unpublished_until_its_date_begins_somewhere():
    (share,) = shares.read("Wordle 1,000 3/6").shares
    first = dt.datetime(2024, 3, 14, 10, tzinfo=dt.UTC)
    assert shares.unpublished(share, first) is None
    assert "Wordle 1,000 is for 15 March 2024" in shares.unpublished(
        share, first - dt.timedelta(seconds=1)
    )


@settings(derandomize=True, deadline=None, max_examples=150)
@given(damaged(EVERYTHING) | st.text())
def test_damaged_text_never_gives_a_figure_outside_a_puzzles_limits(text):
    for share in shares.read(text).shares:
        assert share.figure is None or share.puzzle.fault(share.figure) is None


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Queens #454\n\n1:05 👑", 65),
        ("Mini\nSudoku #70 |\n\n1:05", 65),
        ("I solved the 7/28/2025 New York Times\nMini Crossword in 0:52!", 52),
        ("Wordle\n1,500\n\n3/6", 3),
        ("Wordle1500 3/6", 3),
    ],
)
def test_a_share_may_be_wrapped_or_loosely_spaced(text, figure):
    assert [each for *_, each in found(text)] == [figure]
