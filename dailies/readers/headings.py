"""Recognises the headings and labels in a spreadsheet of daily results."""

import re
from collections.abc import Iterable

from dailies.catalogue import PUZZLES, Puzzle
from dailies.shares import OTHER_PUZZLES
from groups.imports.tables import header_key
from groups.names import name_key

COLUMNS = {
    "date": ["day", "puzzle date", "date played", "played on", "played", "when", "datum", "fecha"],
    "player": ["name", "player name", "who", "person", "member", "your name"],
    "puzzle": ["puzzle name", "daily"],
    "game": ["game name"],
    "number": ["puzzle number", "puzzle #", "game number", "game #", "no", "#"],
    "result": ["score", "results", "scores", "your score"],
    # A spreadsheet with no result column may have one for each measure.
    "guesses": ["tries", "attempts", "goes", "turns"],
    "seconds": ["time", "time taken", "solve time"],
    "mistakes": ["errors"],
    "swaps": [],
    "hints": ["hints used", "hint"],
    "finished_at": ["finished"],
    "mode": [],
    "in_line_up": [],
    "id": [],
}
RESULT_COLUMNS = ("result", "guesses", "seconds", "mistakes", "swaps")

_OF_PLAYS = re.compile(r"play|players|scoring|team|rated|loser|1st|(?:player|score)\d+")
_TOTALS = r"(?:sub)?totals?|sum|averages?|avg|mean|median|overall|summe|gesamt"
_TOTAL = re.compile(
    rf"(?:(?:grand|running|weekly|monthly|daily) )?(?:{_TOTALS})(?: score| guesses| time)?:?"
    r"|.* totals?:?"
)
_STATISTIC = re.compile(
    rf"\b(?:{_TOTALS}|best|worst|min|max|minimum|maximum|count|wins?|played|streaks?|fails|rank|"
    r"points)\b"
)
_NOT_A_PLAYER = re.compile(
    rf"\b(?:{_TOTALS}|winners?|wins|streaks?|rank|place|points|count|played|players|minimum|"
    r"maximum|diff|difference|margin|notes?|comments?|answer|solution|word|difficulty|unnamed|"
    r"index|row|number|bot|wordlebot)\b|^(?:best|worst|lowest|highest|par|week|month|year|day|no|"
    r"weekday|round|lead|leader)\b|[%#£$€?]"
)
_NUMBER_WORD = re.compile(r"(?:#|\b(?:no|nr|num|number))\W*$")
_FILLER = re.compile(
    r"\(.*\)|['’]s\b|\b(?:the|nyt|linkedin|daily|puzzle|scores?|results?|guesses|time|mistakes|"
    r"swaps|league|no|nr|num|number|20\d\d)\b|#"
)
_NUMBERED = re.compile(r"(?P<name>.*?\D) ?#? ?(?P<number>\d[\d,. ]*)")
_OTHERS = frozenset(map(header_key, OTHER_PUZZLES))


class PuzzleNames:
    """Finds puzzles by name or slug. The group's own come before the catalogue's."""

    def __init__(self, own: Iterable[Puzzle] = ()) -> None:
        self._by_key: dict[str, Puzzle] = {}
        for source in (tuple(PUZZLES.values()), tuple(own)):
            self._by_key |= {header_key(puzzle.name): puzzle for puzzle in source}
            self._by_key |= {name_key(puzzle.name): puzzle for puzzle in source}
            self._by_key |= {puzzle.slug: puzzle for puzzle in source}

    def find(self, text: str) -> Puzzle | None:
        """The puzzle in “Wordle”, or in a heading such as “NYT Wordle score”."""
        key = name_key(text[:200])
        return self._by_key.get(key) or self._by_key.get(header_key(_FILLER.sub("", key)))

    def with_number(self, text: str) -> tuple[Puzzle | None, str]:
        """The puzzle and any number in “Wordle” or “Wordle 1,500”."""
        numbered = None if name_key(text) in self._by_key else _NUMBERED.fullmatch(text[:200])
        if numbered and (puzzle := self.find(numbered["name"])) and puzzle.anchor:
            return puzzle, numbered["number"]
        return self.find(text), ""

    def in_title(self, text: str) -> Puzzle | None:
        """The puzzle in “Queens 2025” or “Family Wordle”, but not in “The Queens Head”."""
        coined = set(filter(is_coined, re.findall(r"\w+", name_key(text[:200]))))
        return self.find(text) or (self.find(coined.pop()) if len(coined) == 1 else None)

    def with_player(self, heading: str) -> tuple[str, Puzzle] | None:
        """The player and puzzle in “Ann Wordle” or “Wordle (Ann)”."""
        words = re.sub(r"['’]s\b|[():/]| - ", " ", heading[:200]).split()
        for at in range(1, len(words)):
            for player, name in ((words[:at], words[at:]), (words[at:], words[:at])):
                if puzzle := self._by_key.get(header_key("".join(name))):
                    return " ".join(player), puzzle
        return None


def is_coined(name: str) -> bool:
    """Whether the name is made up, like Wordle, and so can mean nothing else."""
    return name.endswith("dle")


def is_other_puzzle(text: str) -> bool:
    """A daily puzzle that is not in the catalogue, such as Worldle."""
    return header_key(text) in _OTHERS


def is_about_plays(headings: Iterable[str]) -> bool:
    return any(_OF_PLAYS.fullmatch(header_key(heading)) for heading in headings)


def is_a_number_heading(heading: str) -> bool:
    """Whether it heads puzzle numbers, as “Wordle #” does."""
    return bool(_NUMBER_WORD.search(name_key(heading)))


def is_total(label: str) -> bool:
    """Whether a player's cell says “Total” or the like. Max and Average Joe are people."""
    return bool(_TOTAL.fullmatch(name_key(label[:200])))


def is_statistic(label: str) -> bool:
    """Whether a cell for a date or a puzzle's number says “Best”, “Average” or the like."""
    return bool(_STATISTIC.search(name_key(label[:200])))


def could_be_a_player(heading: str, beside: Iterable[str]) -> bool:
    key = name_key(heading[:200])
    if key in ("min", "max") and {"min", "max"} <= set(map(header_key, beside)):
        return False
    return any(map(str.isalpha, key)) and not _NOT_A_PLAYER.search(key)
