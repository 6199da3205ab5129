"""The five-letter word lists, which come from SCOWL. `rebuild.py` writes them."""

from functools import cache
from pathlib import Path
from textwrap import dedent

FOLDER = Path(__file__).parent


@cache
def read(name: str) -> tuple[str, ...]:
    """A list's words. Lines that start with # are comments."""
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(word for line in lines if not line.startswith("#") for word in line.split())


def answers() -> tuple[str, ...]:
    return read("answers")


def common_answers() -> tuple[str, ...]:
    return read("common-answers")


@cache
def allowed() -> frozenset[str]:
    """Every word that may be guessed."""
    return frozenset(read("allowed"))


def licence() -> str:
    """SCOWL's whole copyright file."""
    return (FOLDER / "SCOWL-COPYRIGHT.txt").read_text(encoding="utf-8")


def ukacd_notice() -> str:
    """The UK Advanced Cryptics Dictionary's notice, which must be displayed prominently.

    Its paragraphs are parted by blank lines.
    """
    text = licence()
    notice = text[text.index("  Copyright (c) J Ross Beresford") : text.index("The 95 level")]
    return dedent(notice).strip()
