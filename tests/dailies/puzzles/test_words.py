import re

from dailies.puzzles import words
from dailies.puzzles.words import rebuild


def test_the_lists_nest_and_hold_only_five_letter_words():
    assert {*words.common_answers()} < {*words.answers()} < words.allowed()
    assert all(re.fullmatch("[a-z]{5}", word) for word in words.allowed())
    assert len(words.allowed()) == 11_404
    assert {"maths", "admin", "intro", "color", "fibre", "fiber"} < words.allowed()


def test_the_answers_follow_the_review():
    answers = {*words.answers()}

    assert answers.isdisjoint(words.read("taken-out"))
    assert answers.isdisjoint({"lynch", "fetus", "elves", "wryer", "cakes", "baked"})
    assert answers > {"three", "brown", "glass", *words.read("put-back")}
    assert {*words.read("taken-out")} < words.allowed()


def test_rebuilding_sorts_words_by_size_spelling_and_review(tmp_path):
    for name, text in {
        "english-words.10": "table cakes baked glass speed death cat can't",
        "british-words.35": "mould éclat",
        "american-words.10": "color",
        "english-words.80": "aahed",
        "english-words.95": "aalst",
        "english-upper.10": "Paris",
    }.items():
        (tmp_path / name).write_text(text.replace(" ", "\n"), encoding="utf-8")

    lists = rebuild.lists(tmp_path)

    assert lists["common-answers"] == {"table", "glass", "speed"}
    assert lists["answers"] == {"table", "glass", "mould", *words.read("put-back")}
    assert lists["allowed"] == {
        *("table", "cakes", "baked", "glass", "speed", "death", "mould", "color", "aahed"),
        *("admin", "intro", "maths"),
    }


def test_the_ukacd_notice_is_whole():
    notice = words.ukacd_notice()

    assert notice.startswith("Copyright (c) J Ross Beresford 1993-1999. All Rights Reserved.\n\n")
    assert notice.endswith("distributed as widely as possible.")
