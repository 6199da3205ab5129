import datetime as dt
import io
import zipfile

import pytest
from hypothesis import given, settings

from dailies.readers import whatsapp
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options, Question
from tests.damage import damaged

# Wordle 1,000 was 15 March 2024.
CHAT = """\
15/03/2024, 06:00 - Ann changed the subject from "Us" to "Best: Wordle 1,000 1/6"
15/03/2024, 07:05 - Ann: the key is under the mat

Wordle 1,000 4/6

🟩🟩🟩🟩🟩 <This message was edited>
15/03/2024, 07:06 - Bo "Six" Lee: <Media omitted>
15/03/2024, 07:07 - Bo "Six" Lee: Wordle 1,000 7/6
15/03/2024, 07:08 - +44 7700 900321: Wordle 1,000 X/6
15/03/2024, 07:09 - Cy: Wordle 1,100 2/6
15/03/2024, 07:10 - Cy: look
[15/03, 07:05] Ann: Wordle 1,000 4/6
"""


def read(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return whatsapp.read(File("chat", data), Options(**options))


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, text in members.items():
            archive.writestr(path, text)
    return data.getvalue()


def test_results_are_kept_and_the_conversation_is_not():
    chat = read(CHAT)
    assert [(post.line, post.sender, post.share.figure) for post in chat.posts] == [
        (2, "Ann", 4),
        (9, "+44 7700 900321", None),
    ]
    assert "7700" not in chat.posts[1].player
    assert "under the mat" not in repr(chat)


def test_impossible_early_and_copied_results_are_skipped_with_the_reason():
    seven, early, copied = read(CHAT).skipped
    assert (seven.line, seven.player) == (8, 'Bo "Six" Lee')
    assert "7 guesses" in seven.reason
    assert "not yet published" in early.reason
    assert "copied from another message" in copied.reason


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("15/03/2024, 7:05 pm - ", "19:05"),
        ("3/15/24, 12:04\u202fAM - ", "00:04"),
        ("15/3/24, 12:04 p.\u00a0m. - ", "12:04"),
        ("15/3/24 7:05 a.m. - ", "07:05"),
        ("15.03.24, 07:05 - ", "07:05"),
        ("15-03-2024 07:05 - ", "07:05"),
        ("2024-03-15, 07:05 - ", "07:05"),
        ("[15/03/2024, 07:05:09] ", "07:05:09"),
        ("\u200e[3/15/24, 7:05:09\u202fPM] ", "19:05:09"),
        ("[15.03.24, 07:05:09] ", "07:05:09"),
    ],
)
def test_each_phones_timestamps_are_read(stamp, time):
    (post,) = read(f"{stamp}Ann: Wordle 1,000 4/6").posts
    assert post.posted_at == dt.datetime.fromisoformat(f"2024-03-15 {time}")


def test_an_iphones_notices_and_marks_are_dropped():
    (post,) = read(
        "[15/03/2024, 07:00:00] Us: \u200eAnn changed the name to “Wordle 1,000 1/6”\r\n"
        "[15/03/2024, 07:05:09] \u202a+44\xa07700\xa0900321\u202c: Strands #12\n“Tea”\n"
        "🔵🔵🟡🔵\n💡🔵 \u200e<Diese Nachricht wurde bearbeitet.>\r\n"
    ).posts
    assert (post.sender, post.share.figure) == ("+44 7700 900321", 1)


@pytest.mark.parametrize("date", ["03/04/2024", "4/3/24"])
def test_puzzle_numbers_settle_the_order_of_day_and_month(date):
    (post,) = read(f"{date}, 07:05 - Ann: Wordle 1,019 4/6").posts
    assert post.posted_at.date() == dt.date(2024, 4, 3)


def test_the_order_is_asked_for_when_nothing_settles_it():
    text = "03/04/2024, 07:05 - Ann: Wordle 500 4/6\n"
    with pytest.raises(Question, match="03/04/2024") as asked:
        read(text)
    assert asked.value.field == "date_order"
    assert read(text, date_order="mdy").posts[0].posted_at.month == 3
    assert read(text + "03/14/2024, 07:05 - Ann left").posts[0].posted_at.month == 3
    assert read(text.replace("/2024", ".2024").replace("03/", "03.")).posts[0].posted_at.month == 4


def test_a_result_under_a_date_that_does_not_exist_is_refused():
    with pytest.raises(Refused, match=r"Line 13: “31/02/2024”"):
        read(CHAT + "31/02/2024, 07:05 - Ann: Wordle 900 4/6")


@pytest.mark.parametrize("name", ["_chat.txt", "WhatsApp-Chat mit Uns.txt"])
def test_the_chat_is_found_in_a_zip_among_its_media(name):
    assert read(zipped({"list.txt": "eggs", "a.jpg": b"\xff\xd8", name: CHAT})) == read(CHAT)


def test_a_zip_of_several_chats_is_refused():
    with pytest.raises(Refused, match="2 chats"):
        read(zipped({"a.txt": CHAT, "b.txt": CHAT}))


@pytest.mark.parametrize(
    "data", ["", "date,player\n15/03/2024,Ann", "Wordle 1,000 4/6", zipped({"a.txt": "eggs"})]
)
def test_other_files_are_not_chats(data):
    assert read(data) is None


@settings(derandomize=True, deadline=None, max_examples=150)
@given(damaged(CHAT))
def test_a_damaged_chat_is_read_or_refused(text):
    try:
        chat = read(text)
    except Refused:
        return
    assert chat is None or all(post.player for post in chat.posts)


def test_an_iphones_notice_is_passed_over_whole_but_a_caption_is_read():
    chat = read(
        "[15/03/2024, 07:05:09] Us: \u200eAnn changed the description\nLike Wordle 1,000 1/6\r\n"
        "\u200e[15/03/2024, 07:06:09] Bo: \u200e<attached: 1.jpg>\nWordle 1,000 3/6\r\n"
    )
    assert [(post.player, post.share.figure) for post in chat.posts] == [("Bo", 3)]


@pytest.mark.parametrize(
    "stamp",
    ["[25/12, 08:01] ", "[08:01, 25/12/2026] ", "[12/25/26, 8:01:09 AM] ", "25/12/2026, 08:01 - "],
)
def test_a_copied_block_is_split_by_sender(stamp):
    block = f"Mine\n{stamp}Mum: Wordle 1,000 4/6\n\n🟩🟩🟩🟩🟩\r\n{stamp}Bo: well done"
    assert [(each.sender, each.text) for each in whatsapp.copied_messages(block)] == [
        ("", "Mine"),
        ("Mum", "Wordle 1,000 4/6\n\n🟩🟩🟩🟩🟩"),
        ("Bo", "well done"),
    ]


def test_text_with_no_stamps_has_no_copied_messages():
    assert whatsapp.copied_messages("Ann: Wordle 1,000 4/6\n[hard mode] Queens #5 | 1:05") == []


@pytest.mark.parametrize(
    "start", ["Ann:", "Ann : ", "Ann：", "~ Ann: ", "~\u202fAnn: ", "~Ann: ", "Ann:morning "]
)
def test_a_sender_is_found_however_it_is_spaced(start):
    (post,) = read(f"15/03/2024, 07:05 - {start}Wordle 1,000 4/6 verdict: easy").posts
    assert post.player == "Ann"


def test_a_stranger_keeps_the_tilde_beside_a_contact_of_the_same_name():
    chat = read(
        "15/03/2024, 07:05 - Ann: Wordle 1,000 4/6\n15/03/2024, 07:06 - ~ Ann: Wordle 1,000 3/6"
    )
    assert [post.player for post in chat.posts] == ["Ann", "~ Ann"]


def test_an_unsupported_puzzle_is_reported_by_name_and_nothing_else():
    chat = read("03/04/2024, 07:05 - Bo: under the mat\n#Worldle #1283 2/6 (100%)\n🟩🟩🟩🟩🟩🎉")
    assert [(each.line, each.player) for each in chat.skipped] == [(1, "Bo")]
    assert chat.notes == ("Share texts that are not supported were left out: Worldle (1).",)
    assert "the mat" not in repr(chat)


def test_talk_that_starts_with_a_date_does_not_end_its_message():
    chat = read("15/03/2024, 07:05 - Ann: Pub\n16/03/2024 from 19:30 - late\nWordle 1,000 4/6")
    assert [post.player for post in chat.posts] == ["Ann"]


def test_messages_copied_from_the_web_into_an_iphones_chat_are_not_its_own():
    chat = read("[15/03/2024, 07:05:09] Bo: look\n[07:01, 15/03/2024] Ann: Wordle 1,000 4/6")
    assert (chat.posts, len(chat.skipped)) == ((), 1)


def test_a_file_of_copied_messages_with_no_year_is_refused_with_the_cause():
    with pytest.raises(Refused, match="do not give a whole date"):
        read("[15/03, 07:05] Ann: Wordle 1,000 4/6")


def test_a_stranger_and_a_contact_who_never_write_on_one_day_are_one_player():
    chat = read(
        "15/03/2024, 07:05 - ~ Ann: Wordle 1,000 4/6\n16/03/2024, 07:06 - Ann: Wordle 1,001 3/6"
    )
    assert [post.player for post in chat.posts] == ["Ann", "Ann"]
    assert chat.notes == ("“~ Ann” and “Ann” were read as one player.",)


def test_a_copy_from_telegram_is_refused_as_one():
    with pytest.raises(Refused, match="copied from Telegram"):
        read("Ann, [15.03.2024 08:01]\nWordle 1,000 3/6\n")
