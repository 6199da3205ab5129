import pytest

from dailies import shares
from tests.dailies.shares.test_reader import EVERYTHING, RESULTS

ROWS = "\n🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"
WORDLE = f"Wordle 1,500 2/6\n{ROWS}"

UNREAD = [
    ("#Worldle #1283 (28.07.2025) 2/6 (100%)\n🟩🟩🟩🟨⬜↗️", "Worldle"),
    ("🙂 Daily Quordle 1281\n6️⃣5️⃣\n8️⃣7️⃣\nm-w.com/games/quordle/", "Quordle"),
    ("Framed #1235\n🎥 🟥 🟥 🟩 ⬛ ⬛ ⬛\n\nhttps://framed.wtf", "Framed"),
    ("🌎 Jul 28, 2025 🌍\n🔥 1 | Avg. Guesses: 7\n🟨🟧🟥🟩 = 4\n\n#globle", "Globle"),
    ("Pips #200 Easy 🟢\n0:45", "Pips"),
    ("Patches #20 | 0:31 🧶\nlnkd.in/patches.", "Patches"),
    ("Wend #3\n1:10", "Wend"),
    (f"mini nerdlegame 1749 3/6\n{ROWS}", "Mini Nerdle"),
    ("#deluxewaffle20 3/5", "Deluxe Waffle"),
    ("Connections: Sports Edition\nPuzzle #20\n🟡🟡🟡🟡", "Connections: Sports Edition"),
    ("I solved the 4/7/2026 New York Times Daily Crossword in 9:52!", "Daily Crossword"),
    ("https://www.nytimes.com/shared/v2/daily-xwd.html?d=2026-04-07&t=520", "Daily Crossword"),
    ("Woordle 200 3/6", "Woordle"),
    (f"Sutom #900 4/6\n{ROWS}", "Sutom"),
    (f"Le Mot 412 4/6\n{ROWS}", "Le Mot"),
    ("Connections\nPuzzle #20\n🟨🟨🟨🟨\n🟨🟩🟨🟨", "Connections"),
    ("Wordle 4/6", "Wordle"),
    ("Wordle 4", "Wordle"),
    ("Wordle in 4 today", "Wordle"),
    ("Mini Crossword 0:52", "Mini Crossword"),
    ("I played contexto.me #1044 and got it in 34 guesses.", "Contexto"),
]


def names(text):
    return [each.name for each in shares.unread(text)]


@pytest.mark.parametrize(("text", "name"), UNREAD)
def test_a_share_that_is_not_read_is_named_alone_or_beside_one_that_is(text, name):
    assert names(f"The key is under the mat\n{text}") == [name]
    assert names(f"{WORDLE}\n\n{text}") == [name]
    assert names(f"{text}\n\n{WORDLE}") == [name]


def test_a_grid_with_no_name_is_noticed():
    (found,) = shares.unread(f"phew{ROWS}")
    assert "nothing says which puzzle" in found.reason


@pytest.mark.parametrize(
    "text",
    [
        *(text for text, *_ in RESULTS),
        EVERYTHING,
        f"{WORDLE}\nHas anybody tried Globle?",
        "Wordle 900 7/6",
        "Wordle was a 4/6 for me",
        "Queens #700 took me until 9:30",
        "Tango class moved to 6:15",
        "Tango in 5 minutes",
        "Zip 2 files for me",
        "Flat 12, 7:30 tonight",
        "Room 101 on 3/6",
        "Queens #700 | 1:05\nFirst 👑s: 🟦 🟧 🟪\nlnkd.in/queens.",
        "Tango #700 | 1:05\nFirst 5 placements:\n🟨🟨2️⃣🟨🟨🟨\nlnkd.in/tango.",
    ],
)
def test_talk_and_what_was_read_are_not_reported(text):
    assert names(text) == []
