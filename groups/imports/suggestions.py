"""Suggests names that may be another spelling of one in a file."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

LIKENESS = 0.75
OFFERED = 3
# difflib is slow, so it sees only the names that share most trigrams with the one in hand.
_COMPARED = 20
_TOO_COMMON = 300


class Suggester:
    def __init__(self, names: Iterable[str]) -> None:
        self._words: dict[str, list[str]] = {}
        self._by_trigram: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._words[name] = _words(name)
        for trigram in _trigrams(self._words[name]):
            self._by_trigram[trigram].append(name)

    def like(self, name: str) -> list[str]:
        """The most similar names, best first."""
        words = _words(name)
        lists = (self._by_trigram[trigram] for trigram in _trigrams(words))
        near = Counter(other for names in lists if len(names) < _TOO_COMMON for other in names)
        scores = {
            other: _likeness(words, self._words[other]) for other, _ in near.most_common(_COMPARED)
        }
        ranked = sorted(scores, key=lambda other: (-scores[other], other))
        return [other for other in ranked if scores[other] >= LIKENESS][:OFFERED]


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))


def _trigrams(words: list[str]) -> list[str]:
    text = f"  {' '.join(words)} "
    return list(dict.fromkeys(text[at : at + 3] for at in range(len(text) - 2)))


def _likeness(one: list[str], other: list[str]) -> float:
    short, long = sorted((" ".join(one), " ".join(other)), key=len)
    # Player 12 is not Player 13, however alike they look.
    if not short or re.findall(r"\d+", short) != re.findall(r"\d+", long):
        return 0
    # Sam may be Samantha, and Catan The Settlers of Catan.
    is_part = len(short) >= 3 and (long.startswith(short) or f" {short} " in f" {long} ")
    # A first letter is seldom mistyped: Ulla is not Quilla.
    ratio = SequenceMatcher(None, short, long).ratio() - (0 if short[0] == long[0] else 0.1)
    return max(ratio, LIKENESS if is_part else 0)
