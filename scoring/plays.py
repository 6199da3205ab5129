"""Plays, their sides, and how the sides get their places."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


class Scoring(StrEnum):
    HIGHEST = "highest"
    LOWEST = "lowest"
    PLACES = "places"
    WINNER_ONLY = "winner-only"
    CO_OP_WON = "co-op-won"
    CO_OP_LOST = "co-op-lost"

    @property
    def by_score(self) -> bool:
        return self in (Scoring.HIGHEST, Scoring.LOWEST)

    @property
    def co_op(self) -> bool:
        return self in (Scoring.CO_OP_WON, Scoring.CO_OP_LOST)


@dataclass(frozen=True, slots=True)
class Entry:
    """What is known about one seat before the places are worked out."""

    score: Decimal | None = None
    place: Decimal | None = None
    winner: bool | None = None
    team: str = ""


@dataclass(frozen=True, slots=True)
class Placing:
    """A seat's side, numbered from 0, and that side's place: none if there is no result."""

    side: int
    place: int | None


def team_score(scores: Sequence[Decimal | None]) -> Decimal | None:
    """The figure a team's rows repeat, or their sum if they differ."""
    given = [score for score in scores if score is not None]
    if not given:
        return None
    return given[0] if len(set(given)) == 1 else sum(given, Decimal(0))


def side_scores(
    sides: Sequence[Sequence[Decimal | None]], *, summed: bool = False
) -> list[Decimal | None]:
    """Each side's score: the figure its rows repeat, or, if any side's rows differ, every sum."""
    given = [[score for score in side if score is not None] for side in sides]
    if summed or rows_differ(given):
        return [sum(side, Decimal(0)) if side else None for side in given]
    return [team_score(side) for side in given]


def rows_differ(sides: Sequence[Sequence[Decimal | None]]) -> bool:
    """Whether any side has two different scores, so that each must be one player's own."""
    return any(len({*side} - {None}) > 1 for side in sides)


def sides_of(entries: Sequence[Entry], scoring: Scoring) -> list[int]:
    """Each seat's side. A seat with no team is a side of its own."""
    if scoring.co_op:
        return [0] * len(entries)
    numbers: dict[str | int, int] = {}
    return [
        numbers.setdefault(entry.team.casefold() or seat, len(numbers))
        for seat, entry in enumerate(entries)
    ]


def scores_by_side(entries: Sequence[Entry], scoring: Scoring) -> list[list[Decimal | None]]:
    """The scores on each side, in the order that `sides_of` numbers them."""
    sides: dict[int, list[Decimal | None]] = {}
    for side, entry in zip(sides_of(entries, scoring), entries, strict=True):
        sides.setdefault(side, []).append(entry.score)
    return list(sides.values())


def place_seats(
    entries: Sequence[Entry], scoring: Scoring, *, summed: bool = False
) -> list[Placing]:
    """Places outrank winner flags, which outrank scores. Sides with none share last place.

    `summed` adds up team-mates' scores even if they are all alike.
    """
    sides = sides_of(entries, scoring)
    if scoring.co_op:
        return [Placing(0, 1) for _ in entries]
    members: list[list[Entry]] = [[] for _ in set(sides)]
    for side, entry in zip(sides, entries, strict=True):
        members[side].append(entry)
    keys = _sort_keys(members, scoring, summed)
    if keys is None:
        return [Placing(side, None) for side in sides]
    places = [1 + sum(other < key for other in keys) for key in keys]
    if scoring is Scoring.WINNER_ONLY:
        places = [1 if place == 1 else places.count(1) + 1 for place in places]
    return [Placing(side, places[side]) for side in sides]


_LAST = Decimal("Infinity")


def _sort_keys(
    sides: list[list[Entry]], scoring: Scoring, summed: bool
) -> list[tuple[bool, Decimal]] | None:
    """A key for each side, lowest first, or None when nothing tells the sides apart."""
    given = [min((e.place for e in side if e.place is not None), default=_LAST) for side in sides]
    if any(place != _LAST for place in given):
        return [(False, place) for place in given]

    won = [any(entry.winner for entry in side) for side in sides]
    scores = side_scores([[entry.score for entry in side] for side in sides], summed=summed)
    if not any(won) and (not scoring.by_score or all(score is None for score in scores)):
        return None
    sign = -1 if scoring is Scoring.HIGHEST else 1
    return [
        (not winner, _LAST if winner or score is None or not scoring.by_score else sign * score)
        for winner, score in zip(won, scores, strict=True)
    ]


def tells_only_who_won(entries: Sequence[Entry]) -> bool:
    """Winner flags, or ranks such as 1, 2, 2, 2, with no scores to say more."""
    if any(entry.score is not None for entry in entries):
        return False
    if all(entry.place is None for entry in entries):
        return True
    by_side = {placing.side: placing.place for placing in place_seats(entries, Scoring.PLACES)}
    losers = [place for place in by_side.values() if place != 1]
    return len(losers) > 1 and len(set(losers)) == 1
