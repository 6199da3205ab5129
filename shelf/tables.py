"""Proposes tables for a night with too many people for one game."""

from dataclasses import dataclass
from fractions import Fraction

from groups.models import Player
from groups.ui.wording import counted
from ladders.models import Standing
from scoring.rating import START
from scoring.rounding import half_up
from scoring.seating import choose_tables, seat_by_rating, seat_by_votes
from shelf.suggestions import Suggestion, Suggestions

# Seating compares every pair of people, several times over.
MOST_PEOPLE = 100


@dataclass(frozen=True)
class Table:
    suggestion: Suggestion
    players: list[Player]
    guests: int
    mean_rating: int

    @property
    def names(self) -> list[str]:
        guests = [counted(self.guests, "guest")] if self.guests else []
        return [*map(str, self.players), *guests]


def propose_tables(night: Suggestions, *, by_rating: bool) -> list[Table]:
    """Tables that seat everybody, or none if every game to hand is big enough or none will do."""
    usable = [
        each
        for each in night.ranked
        if each.is_to_hand and not each.is_too_long and each.box.player_counts
    ]
    if night.people > MOST_PEOPLE or not any(each.is_too_small for each in usable):
        return []
    # Being too small for everybody is no longer a fault, and each copy can have a table.
    usable.sort(key=lambda each: (-len(each.voters), -each.appeal, -each.box.plays))
    copies = [each for each in usable for _ in range(_copies(each))]
    games = [each.box.game for each in copies]
    counts = [(game.least_players or 1, game.most_players or night.people) for game in games]
    split = choose_tables(night.people, counts, keep_first=bool(usable[0].voters))
    if not split:
        return []
    chosen, sizes = [copies[number] for number in split], list(split.values())
    people: list[Player | None] = [*night.players, *[None] * night.guests]
    known = dict(Standing.objects.filter(player__in=night.players).values_list("player", "rating"))
    ratings = [known.get(person.pk, START) if person else START for person in people]
    bringers = [n for n, (_, guests) in enumerate(night.parties) for _ in range(guests)]
    brought_by = dict(enumerate(bringers, start=len(night.players)))
    if by_rating:
        seating = seat_by_rating(ratings, sizes, brought_by)
    else:
        wanted = [{n for n, each in enumerate(chosen) if who in each.voters} for who in people]
        # A guest shares their player's wishes, so that the guest moves and not the player.
        wanted = [wanted[brought_by.get(seat, seat)] for seat in range(len(people))]
        seating = seat_by_votes(wanted, sizes, brought_by)
    return [
        Table(
            suggestion,
            [player for seat in seats if (player := people[seat])],
            sum(people[seat] is None for seat in seats),
            half_up(Fraction(sum(ratings[seat] for seat in seats), len(seats))),
        )
        for suggestion, seats in zip(chosen, seating, strict=True)
    ]


def _copies(suggestion: Suggestion) -> int:
    return max(len(suggestion.bringers) + suggestion.box.is_the_groups, 1)
