from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import models

from groups.models import Addressed, GroupRow, Named, Player, Result
from groups.names import GAME_NAME_LENGTH, PLAYER_NAME_LENGTH, guest_label, name_key
from groups.ui.wording import day, listed, number, plain
from scoring.finishes import Finish, finish
from scoring.plays import Entry, Scoring, place_seats, rows_differ
from scoring.rating import DEFAULT_COMPLEXITY

NIGHTS = "nights"
NOTE_LENGTH = 2000
TEAM_LENGTH = 60
# Of a play's place or variant, or a player's role.
DETAIL_LENGTH = 200
# A week, which allows for a game left set up between evenings.
MOST_MINUTES = 7 * 24 * 60
# Parts the names of expansions in a spreadsheet's cell.
BAR = "|"

SCORINGS = {
    Scoring.HIGHEST.value: "Highest wins",
    Scoring.LOWEST.value: "Lowest wins",
    Scoring.PLACES.value: "Places",
    Scoring.WINNER_ONLY.value: "Winner only",
    Scoring.CO_OP_WON.value: "Co-op, won",
    Scoring.CO_OP_LOST.value: "Co-op, lost",
}


class Game(Named):
    name = models.CharField(max_length=GAME_NAME_LENGTH)
    complexity = models.DecimalField(
        max_digits=5, decimal_places=4, default=Decimal(DEFAULT_COMPLEXITY)
    )
    points_per_player = models.DecimalField(max_digits=8, decimal_places=4, default=Decimal(1))
    scoring = models.CharField(max_length=12, choices=SCORINGS, default=Scoring.HIGHEST.value)
    bgg_id = models.PositiveBigIntegerField(null=True)
    version = models.PositiveIntegerField(default=1)
    # What the box says. Null: not known.
    least_players = models.PositiveSmallIntegerField(null=True, default=None)
    most_players = models.PositiveSmallIntegerField(null=True, default=None)
    minutes = models.PositiveSmallIntegerField(null=True, default=None)

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(fields=["group", "name_key"], name="one_game_a_name"),
        ]

    def snapshot(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "complexity": plain(self.complexity),
            "points_per_player": plain(self.points_per_player),
            "scoring": self.scoring,
        }

    @cached_property
    def direction(self) -> Scoring:
        """Which way its scores run, even if it is usually recorded without them."""
        if Scoring(self.scoring).by_score:
            return Scoring(self.scoring)
        scored = self.plays.filter(deleted_at=None, scoring__in=[Scoring.HIGHEST, Scoring.LOWEST])
        latest = scored.order_by("date", "order").values_list("scoring", flat=True).last()
        return Scoring(latest or Scoring.HIGHEST)

    @cached_property
    def is_played_for_high_scores(self) -> bool:
        """Whether any play says so, as its usual scoring may be no more than the default."""
        return self.plays.filter(deleted_at=None, scoring=Scoring.HIGHEST).exists()


class Expansion(Addressed):
    game = models.ForeignKey(Game, models.CASCADE, related_name="expansions")
    name = models.CharField(max_length=GAME_NAME_LENGTH)
    name_key = models.TextField(editable=False)

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(
                fields=["group", "game", "name_key"], name="one_expansion_a_name"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Copy(GroupRow):
    """A game on somebody's shelf. With no owner, it is the group's own."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="copies")
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "copies"
        constraints = [
            models.UniqueConstraint(fields=["group", "game", "owner"], name="one_copy_an_owner"),
            models.UniqueConstraint(
                fields=["group", "game"], condition=models.Q(owner=None), name="one_copy_a_group"
            ),
        ]


class Play(Result):
    """One sitting of one game."""

    activity = NIGHTS
    kind = "play"

    game = models.ForeignKey(Game, models.CASCADE, related_name="plays", db_index=False)
    # Within its date. History is replayed by date and then by this.
    order = models.PositiveIntegerField()
    scoring = models.CharField(max_length=12, choices=SCORINGS)
    # Team-mates' scores are their own, and are added up, although no team's differ to show it.
    summed = models.BooleanField(default=False)
    rated = models.BooleanField(default=True)
    note = models.TextField(blank=True)
    # Often somebody's home, so for members only.
    location = models.CharField(max_length=DETAIL_LENGTH, blank=True, default="")
    minutes = models.PositiveSmallIntegerField(null=True, default=None)
    variant = models.CharField(max_length=DETAIL_LENGTH, blank=True, default="")

    class Meta(Result.Meta):
        indexes = [
            models.Index(fields=["group", "date", "order", "deleted_at"]),
            models.Index(fields=["group", "game", "date", "order", "deleted_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.game} on {day(self.date)}"

    def get_absolute_url(self) -> str:
        return self.group.url("play", self.public_id)

    def seat_list(self) -> list["Seat"]:
        """In the order typed. Lists of plays should prefetch: see `queries.with_seats`."""
        return sorted(self.seats.all(), key=lambda seat: seat.pk)

    def expansion_names(self) -> list[str]:
        """In alphabetical order. Prefetch them with `queries.with_details`."""
        return sorted((used.expansion.name for used in self.expansions_used.all()), key=name_key)

    def summary(self) -> str:
        return f"{self}, {self.verdict()}"

    def in_full(self) -> str:
        seats = sorted(self.seat_list(), key=lambda seat: (seat.place or 0, seat.side))
        how = SCORINGS[self.scoring].lower() + ("" if self.rated else ", unrated")
        if not any(seat.place for seat in seats):
            how = "no result"
        results = ", ".join(seat.in_words(placed=not self.is_co_op) for seat in seats)
        return f"{self} ({how}): {results}"

    def verdict(self) -> str:
        """Who won, such as "won by Ann and Bo" or "no result"."""
        seats = self.seat_list()
        winners = [seat.name for seat in seats if seat.place == 1]
        if self.is_co_op:
            ending = "won" if self.scoring == Scoring.CO_OP_WON else "lost"
            return f"{ending} by {listed(winners)} together"
        if len(seats) == 1:
            return f"played alone by {seats[0].name}"
        if not winners:
            return "no result"
        return f"{'drawn' if len(winners) == len(seats) else 'won'} by {listed(winners)}"

    def snapshot(self) -> dict[str, Any]:
        seats = Seat.objects.filter(play=self).select_related("player").order_by("pk")
        used = ExpansionUsed.objects.filter(play=self).values_list("expansion__name", flat=True)
        return {
            "date": self.date.isoformat(),
            "game": self.game.public_id,
            "scoring": self.scoring,
            "rated": self.rated,
            "note": self.note,
            "seats": [seat.snapshot() for seat in seats],
            **_given(
                summed=self.summed,
                location=self.location,
                minutes=self.minutes,
                variant=self.variant,
                expansions=sorted(used, key=name_key),
            ),
        }

    @property
    def is_co_op(self) -> bool:
        return Scoring(self.scoring).co_op

    def overrules_scores(self, seats: list["Seat"]) -> bool:
        """Whether the places differ from those that the scores alone would give."""
        scoring = Scoring(self.scoring)
        if not scoring.by_score:
            return False
        entries = [Entry(score=seat.score, team=seat.team) for seat in seats]
        placings = place_seats(entries, scoring, summed=self.summed)
        return [placing.place for placing in placings] != [seat.place for seat in seats]

    def adds_up_teams(self, seats: list["Seat"]) -> bool:
        """Whether a team's score is the sum of its players', rather than a figure they repeat."""
        sides = {seat.side: [s.score for s in seats if s.side == seat.side] for seat in seats}
        return not self.is_co_op and (self.summed or rows_differ(list(sides.values())))

    def finish(self, seats: list["Seat"]) -> Finish | None:
        """How the table finished, or None if the play counts for nothing."""
        places, sides = [seat.place for seat in seats], [seat.side for seat in seats]
        return finish_of(self.scoring, places, sides) if self.rated else None


class ExpansionUsed(GroupRow):
    """One expansion in one play."""

    play = models.ForeignKey(Play, models.CASCADE, related_name="expansions_used")
    expansion = models.ForeignKey(Expansion, models.CASCADE, related_name="uses")

    class Meta:
        verbose_name_plural = "expansions used"
        constraints = [
            models.UniqueConstraint(fields=["group", "play", "expansion"], name="one_use_a_play")
        ]


def _given(**details: Any) -> dict[str, Any]:
    """Snapshots leave out what is blank, so that those logged without it still compare equal."""
    return {name: value for name, value in details.items() if value}


def finish_of(scoring: str, places: Iterable[Any], sides: Iterable[int]) -> Finish | None:
    """None for a play with one player, or with no result."""
    places = tuple(places)
    if len(places) < 2 or places[0] is None:
        return None
    return finish(places, tuple(sides), scoring == Scoring.WINNER_ONLY)


class Seat(GroupRow):
    """One person in one play. With no player, a guest."""

    # Indexed by itself too: undoing an import has the database look for each deleted play's seats.
    play = models.ForeignKey(Play, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    guest_name = models.CharField(max_length=PLAYER_NAME_LENGTH, blank=True)
    team = models.CharField(max_length=TEAM_LENGTH, blank=True)
    side = models.PositiveSmallIntegerField()
    score = models.DecimalField(max_digits=16, decimal_places=4, null=True)
    # Kept apart from the score, so that a tie-break can overrule it. Null: there is no result.
    place = models.PositiveSmallIntegerField(null=True)
    # A faction, character or colour.
    role = models.CharField(max_length=DETAIL_LENGTH, blank=True, default="")
    # Went first.
    started = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "play", "player"], name="one_seat_a_player")
        ]

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        return guest_label(self.guest_name)

    def in_words(self, *, placed: bool) -> str:
        """Such as "1st Ann (61, team Red)"."""
        score = "" if self.score is None else number(self.score)
        about = ", ".join(filter(None, [score, self.team and f"team {self.team}"]))
        place = ordinal(self.place) if placed and self.place else ""
        return " ".join(filter(None, [place, self.name, about and f"({about})"]))

    def snapshot(self) -> dict[str, Any]:
        return {
            "player": self.player.public_id if self.player else None,
            "guest_name": self.guest_name,
            "team": self.team,
            "score": None if self.score is None else plain(self.score),
            "place": self.place,
            **_given(role=self.role, started=self.started),
        }
