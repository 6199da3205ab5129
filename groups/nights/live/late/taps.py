"""Works out what a sheet's late taps would change in its totals and its play."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from groups.access.actors import Actor
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.live import queries
from groups.nights.live.models import Sheet, Tap
from groups.nights.live.scores import SheetScores
from groups.nights.models import Play, Seat
from groups.nights.queries import with_seats
from groups.ui.wording import listed, number
from scoring.plays import Entry, Scoring, place_seats, side_scores

_ZERO = Decimal(0)


@dataclass(frozen=True)
class TotalChange:
    """One side's total and place, without the late taps and with them."""

    seat: int
    name: str
    # None for a side that left early.
    old_total: Decimal | None
    old_place: int | None
    total: Decimal | None
    place: int | None


@dataclass(frozen=True)
class LateTaps:
    """One person's late taps, which are applied or discarded together."""

    scores: SheetScores
    play: Play | None
    taps: list[Tap]

    @classmethod
    def on(cls, sheet: Sheet) -> list["LateTaps"]:
        """A sheet's late taps, grouped by sender, since two may have scored the same round."""
        by_sender = defaultdict(list)
        for tap in queries.late_taps().filter(sheet=sheet).select_related("made_by", "sent_by"):
            by_sender[tap.sent_by_id].append(tap)
        plays = with_seats(Play.objects.filter(pk__in=[sheet.play_id]))
        scores, play = SheetScores.of(sheet), plays.first()
        return [cls(scores, play, taps) for taps in by_sender.values()]

    @property
    def key(self) -> str:
        return self.taps[0].key

    @property
    def version(self) -> str:
        """Changes with the sheet or the play, so that an answer to a stale page is refused."""
        return f"{self.scores.setup.sheet.version}.{self.play.version if self.play else 0}"

    @property
    def sender(self) -> str:
        tap = self.taps[0]
        return str(tap.made_by or (tap.sent_by.handle if tap.sent_by else "a former member"))

    @property
    def is_flagged(self) -> bool:
        return all(tap.flag_id for tap in self.taps)

    def may_apply(self, actor: Actor) -> bool:
        return self.play is not None and actor.may_fix(self.play)

    def may_discard(self, actor: Actor) -> bool:
        return actor.is_admin or self.may_apply(actor) or actor.user == self.taps[0].sent_by

    @property
    def in_words(self) -> list[str]:
        every = [*self.scores.done, *self.scores.undone, *self.taps]
        changes = {t.key: self.scores.in_words(t) for t in every if t.kind == Tap.Kind.SCORE}
        return [
            changes.get(tap.key) or f"{tap.kind.title()} {changes.get(tap.target, 'a change')}"
            for tap in self.taps
        ]

    # On the sheet

    @cached_property
    def _with_taps(self) -> SheetScores:
        return self.scores.after(self.taps)

    @cached_property
    def _sheet_changes(self) -> list[TotalChange]:
        return [
            TotalChange(old.seat, old.name, old.total, old.place, new.total, new.place)
            for old, new in zip(self.scores.sides, self._with_taps.sides, strict=True)
        ]

    @cached_property
    def gains(self) -> dict[int, Decimal]:
        """How much each total would change, by seat on the sheet. Unchanged ones are left out."""
        before, after = self.scores.by_seat, self._with_taps.by_seat
        gains = {seat: (after[seat] or _ZERO) - (before[seat] or _ZERO) for seat in before}
        return {seat: gain for seat, gain in gains.items() if gain}

    # On the play, which may have been corrected since

    @cached_property
    def _seats(self) -> list[Seat]:
        return self.play.seat_list() if self.play else []

    @cached_property
    def _play_positions(self) -> dict[int, int]:
        """For each seat on the sheet, that person's position among the play's, if still there."""
        saved = {who: position for position, who in enumerate(_identities(self._seats))}
        setup = self.scores.setup
        people = _identities([setup.seats[seat] for seat in setup.in_play])
        seated = zip(setup.in_play, people, strict=True)
        return {seat: saved[who] for seat, who in seated if who in saved}

    @cached_property
    def obstacle(self) -> str:
        """Why the taps cannot simply be added to the play's scores, if they cannot."""
        if self.play is None:
            return "There is no play to correct."
        if self.play.deleted_at:
            return "The play has been deleted. An admin can restore it, and then apply them."
        if not self._goes_by_scores(self.play):
            return "The play has been corrected, and no longer goes by each player's score."
        if gone := [
            self.scores.setup.names[s] for s in self.gains if s not in self._play_positions
        ]:
            return f"The play has been corrected, and no longer has {listed(gone)} in it."
        return ""

    def _goes_by_scores(self, play: Play) -> bool:
        """Whether it is scored as the sheet was, and its places at most break ties."""
        setup, scoring = self.scores.setup, Scoring(play.scoring)
        on_sheet = {position: seat for seat, position in self._play_positions.items()}
        for position, saved in enumerate(self._seats):
            seat = on_sheet.get(position)
            team = "" if seat is None else setup.seats[seat].team
            had_score = seat is None or self.scores.by_seat[seat] is not None
            if saved.team != team or (saved.score is None and had_score):
                return False
        if scoring.co_op or setup.sheet.is_co_op:
            return scoring.co_op == setup.sheet.is_co_op
        unchanged = self._changes_to(play, [seat.score for seat in self._seats])
        return scoring.by_score and all(side.place == side.old_place for side in unchanged)

    @property
    def corrected_since(self) -> list[str]:
        """The players whose scores were corrected by hand, perhaps to allow for these taps."""
        return [
            self.scores.setup.names[seat]
            for seat in ([] if self.obstacle else self.gains)
            if self._seats[self._play_positions[seat]].score != self.scores.by_seat[seat]
        ]

    @cached_property
    def total_changes(self) -> list[TotalChange]:
        """The changes to the play's scores, or to the sheet's if the play cannot take them."""
        if self.play is None or self.obstacle:
            return self._sheet_changes
        return self._changes_to(self.play, self._new_scores)

    @property
    def _new_scores(self) -> list[Decimal | None]:
        scores = [seat.score for seat in self._seats]
        for seat, gain in self.gains.items():
            position = self._play_positions[seat]
            scores[position] = (scores[position] or _ZERO) + gain
        return scores

    def _changes_to(self, play: Play, scores: Sequence[Decimal | None]) -> list[TotalChange]:
        """What these scores, one for each of the play's seats, would do to each of its sides."""
        seats, sides = self._seats, defaultdict(list)
        for position, seat in enumerate(seats):
            sides[seat.side].append(position)
        old, new = (
            side_scores([[each[n] for n in side] for side in sides.values()], summed=self._summed)
            for each in ([seat.score for seat in seats], scores)
        )
        was = [seats[side[0]].place for side in sides.values()]
        places = _places(old, was, new, Scoring(play.scoring))
        names = [listed(seats[n].name for n in side) for side in sides.values()]
        return [TotalChange(*row) for row in zip(sides, names, old, was, new, places, strict=True)]

    @property
    def _summed(self) -> bool:
        return self.scores.setup.sheet.summed

    @property
    def new_tie(self) -> list[TotalChange]:
        """Those whom the taps bring level for the lead, so that somebody must say who wins."""
        leaders = [change for change in self.total_changes if change.place == 1]
        is_new = len(leaders) > 1 and any(change.old_place != 1 for change in leaders)
        return leaders if is_new else []

    @property
    def outcome(self) -> str:
        """A sentence that says who would win."""
        if not self.gains:
            return "They change no total."
        if self.scores.setup.sheet.is_co_op:
            return "They change the score, but not the result."
        before = listed(change.name for change in self.total_changes if change.old_place == 1)
        after = listed(change.name for change in self.total_changes if change.place == 1)
        verb = "lead" if self.obstacle else "win"
        if self.new_tie:
            return f"{after} would tie for the lead."
        if after == before:
            return f"{after} would still {verb}."
        if before and after:
            return f"{after} would {verb}, instead of {before}."
        return f"{after or 'Nobody'} would {verb}."

    @property
    def summary(self) -> str:
        changed = listed(
            f"{change.name} from {number(change.old_total or 0)} to {number(change.total or 0)}"
            for change in self.total_changes
            if change.total != change.old_total
        )
        return (
            f"Taps from {self.sender} arrived after the finish. {self.outcome} They take {changed}."
        )

    def corrected(self, play: Play, winners: Sequence[int]) -> PlayInput:
        """The play with the taps added. `winners` are those who win a new tie for the lead."""
        beaten = {change.seat for change in self.new_tie} - set(winners)
        places = {c.seat: 2 if c.seat in beaten else c.place or 0 for c in self.total_changes}
        seats = tuple(
            SeatInput(
                seat.player.name if seat.player else None,
                Entry(score, Decimal(places[seat.side]), team=seat.team),
                seat.guest_name,
            )
            for seat, score in zip(self._seats, self._new_scores, strict=True)
        )
        game, scoring = GameInput(play.game.name), Scoring(play.scoring)
        return PlayInput(
            "", play.date, game, seats, scoring, play.rated, play.note, summed=self._summed
        )


def _identities(seats: Sequence[Seat]) -> list[object]:
    """A key for each seat. Guests of one name match by order, if their number is unchanged."""
    people = [(seat.player_id, seat.guest_name) for seat in seats]
    return [(who, people[:n].count(who), people.count(who)) for n, who in enumerate(people)]


def _places(
    old: Sequence[Decimal | None],
    old_places: Sequence[int | None],
    new: Sequence[Decimal | None],
    scoring: Scoring,
) -> list[int]:
    """The places that sides' new scores give. A tie that was there before keeps its tie-break."""
    placings = place_seats([Entry(score) for score in new], scoring)
    keys = []
    for side, placing in enumerate(placings):
        was_level = all(old[n] == old[side] for n, score in enumerate(new) if score == new[side])
        keys.append((placing.place or 0, (old_places[side] or 0) if was_level else 0))
    return [1 + sum(other < key for other in keys) for key in keys]
