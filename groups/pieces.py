"""The colours and pieces that players can have, and dealing them so that they differ."""

from collections import Counter
from collections.abc import Iterable

from django.db import models


class Colour(models.IntegerChoices):
    """Each is `.colour-N` in pieces.css. The earlier ones are the easiest to tell apart."""

    RED = 0
    GREEN = 1
    GOLD = 2
    BLUE = 3
    PURPLE = 4
    ORANGE = 5
    TEAL = 6
    PINK = 7
    LIME = 8
    INDIGO = 9
    BROWN = 10
    GREY = 11


class Piece(models.TextChoices):
    """Each is drawn in static/icons/pieces/."""

    MEEPLE = "meeple"
    PAWN = "pawn"
    DIE = "die"
    STAR = "star"
    CASTLE = "castle"
    BOAT = "boat"
    CAT = "cat"
    ROCKET = "rocket"
    GEM = "gem"
    TREE = "tree"
    HOUSE = "house"
    CROWN = "crown"


PAIRS = len(Colour) * len(Piece)


class Box:
    """Deals the colour and the piece that a group has fewest of.

    No pair is dealt twice until every pair is out.
    """

    def __init__(self, taken: Iterable[tuple[int, str]] = ()) -> None:
        self._colours = dict.fromkeys(Colour.values, 0)
        self._pieces = dict.fromkeys(Piece.values, 0)
        self._pairs: Counter[tuple[int, str]] = Counter()
        for colour, piece in taken:
            self._take(colour, piece)

    def deal(self) -> tuple[int, str]:
        colour = min(self._colours, key=self._colours.__getitem__)
        piece = min(self._pieces, key=lambda each: (self._pairs[colour, each], self._pieces[each]))
        self._take(colour, piece)
        return colour, piece

    def _take(self, colour: int, piece: str) -> None:
        self._colours[colour] += 1
        self._pieces[piece] += 1
        self._pairs[colour, piece] += 1
