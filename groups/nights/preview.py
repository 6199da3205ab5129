"""The record form's preview of who wins, by the same rules as the saved play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal

from groups.ui.wording import listed, number
from scoring.plays import Entry, Placing, Scoring, place_seats, scores_by_side, side_scores


@dataclass(frozen=True)
class Side:
    """A team, or a player with no team, as the preview lists it."""

    name: str
    size: int
    place: int | None
    score: Decimal | None
    # What the score is the sum of, if anything.
    parts: Sequence[Decimal]

    def __str__(self) -> str:
        if self.score is None:
            return self.name
        addition = f"{' + '.join(map(number, self.parts))} = " if len(self.parts) > 1 else ""
        return f"{self.name}, {addition}{number(self.score)}"


@dataclass(frozen=True)
class EnteredResult:
    """The names and entries of a form's filled rows."""

    names: Sequence[str]
    entries: Sequence[Entry]
    scoring: Scoring
    summed: bool

    @cached_property
    def placings(self) -> list[Placing]:
        return place_seats(self.entries, self.scoring, summed=self.summed)

    @cached_property
    def sides(self) -> list[Side]:
        """In the order that `placings` numbers them."""
        scores = scores_by_side(self.entries, self.scoring)
        sides = []
        for side, total in enumerate(side_scores(scores, summed=self.summed)):
            seats = [n for n, placing in enumerate(self.placings) if placing.side == side]
            given = [score for score in scores[side] if score is not None]
            name = listed(self.names[n] for n in seats)
            parts = given if sum(given) == total else []
            sides.append(Side(name, len(seats), self.placings[seats[0]].place, total, parts))
        return sides

    @property
    def headline(self) -> str:
        if self.scoring.co_op:
            won = self.scoring is Scoring.CO_OP_WON
            return f"{'Won' if won else 'Lost'} by {listed(self.names)} together."
        if len(self.names) == 1:
            return f"Only {self.names[0]} so far. A play by one person counts for nothing."
        winners = [side for side in self.sides if side.place == 1]
        if not winners:
            return "There is no result."
        if len(winners) == len(self.sides):
            return "Everybody ties."
        names = listed(side.name for side in winners)
        verb = "share the win" if len(winners) > 1 else "win" if winners[0].size > 1 else "wins"
        return f"{names} {verb}{self._reason}."

    @property
    def order(self) -> list[str]:
        """Each side's place and score, where they say more than the headline."""
        if len(self.sides) < 2 or self.scoring is Scoring.WINNER_ONLY:
            return []
        placed = sorted(self.sides, key=lambda side: side.place or 0)
        return [f"{ordinal(side.place)} {side}" for side in placed if side.place]

    @property
    def places_contradict_scores(self) -> bool:
        """Whether the places overrule the scores. Breaking a tie does not count."""
        return self.scoring.by_score and self.placings != self.by_scores().placings

    def by_scores(self) -> "EnteredResult":
        """With the places given deciding only between equal scores."""
        sign = -1 if self.scoring is Scoring.HIGHEST else 1
        if any(side.score is None for side in self.sides):
            return self
        keys = [(sign * (side.score or 0), side.place or 0) for side in self.sides]
        entries = [
            replace(entry, place=Decimal(1 + sum(key < keys[placing.side] for key in keys)))
            for entry, placing in zip(self.entries, self.placings, strict=True)
        ]
        return replace(self, entries=entries)

    @property
    def _reason(self) -> str:
        if not self.scoring.by_score:
            return ""
        unplaced = replace(self, entries=[replace(entry, place=None) for entry in self.entries])
        first, by_score = ([side.place == 1 for side in each.sides] for each in (self, unplaced))
        if first == by_score:
            return f", with the {self.scoring} score"
        return ", by the places given" if self.places_contradict_scores else ", on the tie-break"
