"""Colouring a row of tiles against its answer. A row's marks are a string, one to a tile."""

from collections import Counter

GREEN = "g"
YELLOW = "y"
GREY = "-"


def mark(guess: str, answer: str) -> str:
    """Greens first. Then, left to right, a tile is yellow while an unmatched copy remains."""
    pairs = list(zip(guess, answer, strict=True))
    unmatched = Counter(wanted for guessed, wanted in pairs if guessed != wanted)
    marks = ""
    for guessed, wanted in pairs:
        if guessed == wanted:
            marks += GREEN
        elif unmatched[guessed]:
            unmatched[guessed] -= 1
            marks += YELLOW
        else:
            marks += GREY
    return marks


def squares(marks: str) -> str:
    """As emoji. Anything that is not a mark is a gap."""
    return "".join({GREEN: "🟩", YELLOW: "🟨", GREY: "⬜"}.get(each, "⬛") for each in marks)
