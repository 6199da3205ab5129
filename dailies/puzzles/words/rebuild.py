"""Rebuilds the word lists from SCOWL 2020.12.07, which is Debian's `scowl`.

To change the answers, edit `taken-out.txt` or `put-back.txt`, and then run:

    python -m dailies.puzzles.words.rebuild
"""

import re
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from dailies.puzzles import words

BRITISH = ("english", "british")
EVERY_SPELLING = (
    *BRITISH,
    "british_z",
    "american",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
)
NOT_IN_SCOWL = {"admin", "intro", "maths"}
INFLECTED = re.compile(r"([^s]s|ed)$")


def five_letter_words(scowl: Path, spellings: Iterable[str], size: int) -> set[str]:
    """The larger the size, the rarer the words that it takes in."""
    return {
        word
        for spelling in spellings
        for file in scowl.glob(f"{spelling}-words.*")
        if int(file.suffix.removeprefix(".")) <= size
        for word in file.read_text(encoding="utf-8").split()
        if re.fullmatch("[a-z]{5}", word)
    }


def lists(scowl: Path) -> dict[str, set[str]]:
    plain = {word for word in five_letter_words(scowl, BRITISH, 35) if not INFLECTED.search(word)}
    answers = plain.difference(words.read("taken-out")).union(words.read("put-back"))
    return {
        "answers": answers,
        "common-answers": answers & five_letter_words(scowl, BRITISH, 20),
        "allowed": five_letter_words(scowl, EVERY_SPELLING, 80) | NOT_IN_SCOWL,
    }


def main() -> None:
    parser = ArgumentParser(description="Rebuilds the word lists from SCOWL.")
    parser.add_argument("scowl", nargs="?", type=Path, default=Path("/usr/share/dict/scowl"))
    scowl = parser.parse_args().scowl
    if not (scowl / "english-words.80").exists():
        parser.error(f"SCOWL's lists are not in {scowl}. Install scowl, or name their folder.")
    heading = "# Written by rebuild.py from SCOWL. See SCOWL-COPYRIGHT.txt."
    for name, found in lists(scowl).items():
        text = "\n".join([heading, *sorted(found), ""])
        (words.FOLDER / f"{name}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
