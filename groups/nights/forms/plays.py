"""The form that records a play, and corrects one."""

from typing import Any

from django import forms
from django.http import QueryDict

from groups.forms import DateField, Form, NameField, TokenField
from groups.names import GAME_NAME_LENGTH, name_key
from groups.nights.forms.seats import SeatForm, SeatFormSet
from groups.nights.models import NOTE_LENGTH, SCORINGS, Play
from groups.nights.records import GameRecord, PlayRecord, SeatRecord
from groups.wording import plain
from scoring.plays import Entry, Scoring, place_seats, tells_only_who_won

SPARE_ROWS = 4


class PlayForm(Form):
    game = NameField(max_length=GAME_NAME_LENGTH, error_messages={"required": "Which game was it?"})
    scoring = forms.ChoiceField(choices=SCORINGS, widget=forms.RadioSelect)
    teams = forms.BooleanField(label="Teams", required=False)
    tie_break = forms.BooleanField(label="Tie-break", required=False)
    scores = forms.BooleanField(label="Note the scores", required=False)
    date = DateField()
    unrated = forms.BooleanField(
        label="Unrated",
        required=False,
        help_text="A teaching game, say. It is kept, but counts for nothing.",
    )
    note = forms.CharField(
        required=False,
        max_length=NOTE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="Only members see it.",
    )
    token = TokenField()
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        """`more` among the data asks for blank rows, for a browser that cannot add its own."""
        seats = initial.get("seats", [])
        if data is not None and "more" in data:
            initial, seats, data = data.dict(), _typed_seats(data), None
        super().__init__(data, initial=initial)
        self.seats = SeatFormSet(
            data,
            prefix="seats",
            initial=None if data else [*seats, *[{}] * SPARE_ROWS],
            form_kwargs={"hidden": self._hidden_columns(), "empty_permitted": False},
        )
        self.only_who_won = False

    def clean(self) -> None:
        if not self.seats.is_valid():
            problems = self.seats.non_form_errors()
            raise forms.ValidationError(list(problems) or "Check the players, below.")
        if not self.filled:
            raise forms.ValidationError("Who played? Add the players.")
        if "scoring" in self.cleaned_data:
            self._check_names()
            self._check_result(Scoring(self.cleaned_data["scoring"]))
            if any(seat.errors for seat in self.filled):
                raise forms.ValidationError("Check the players, below.")

    @property
    def filled(self) -> list[SeatForm]:
        return [seat for seat in self.seats if seat.cleaned_data.get("name") or seat.errors]

    @property
    def offer_winner_only(self) -> bool:
        return self.only_who_won and "losers" not in self.data

    def record(self) -> PlayRecord:
        data = self.cleaned_data
        scoring = Scoring(data["scoring"])
        # The answer stays in a form that comes back, whose places may then be changed.
        if self.only_who_won and self.data.get("losers") == Scoring.WINNER_ONLY:
            scoring = Scoring.WINNER_ONLY
        seats = tuple(
            SeatRecord(seat.cleaned_data["name"], _entry(seat))
            if seat.guest_name is None
            else SeatRecord(None, _entry(seat), seat.guest_name)
            for seat in self.filled
        )
        game = GameRecord(data["game"])
        note = data["note"].replace("\r\n", "\n")
        return PlayRecord("", data["date"], game, seats, scoring, not data["unrated"], note)

    def _hidden_columns(self) -> frozenset[str]:
        """The same rule as the stylesheet's, in nights.css."""
        scoring = self.data.get("scoring")
        by_score = scoring in (Scoring.HIGHEST, Scoring.LOWEST)
        shown = {
            "place": scoring == Scoring.PLACES or (by_score and "tie_break" in self.data),
            "won": scoring == Scoring.WINNER_ONLY,
            "score": by_score or "scores" in self.data,
            "team": "teams" in self.data,
        }
        return frozenset(name for name, is_shown in shown.items() if not is_shown)

    def _check_names(self) -> None:
        seen = set()
        for seat in self.filled:
            name = seat.cleaned_data["name"]
            if seat.guest_name is None and name_key(name) in seen:
                seat.add_error("name", f"{name} is in this play twice.")
            seen.add(name_key(name))

    def _check_result(self, scoring: Scoring) -> None:
        seats = self.filled
        entries = [_entry(seat) for seat in seats]
        if scoring.co_op or len(seats) == 1:
            return
        placings = place_seats(entries, scoring)
        if placings[0].place is None:
            if not (self.cleaned_data.get("unrated") or self.initial.get("has_no_result")):
                raise forms.ValidationError(f"There is no result. {_WHAT_IS_MISSING[scoring]}")
            return
        if scoring is not Scoring.WINNER_ONLY:
            column = "place" if any(entry.place for entry in entries) else "score"
            _check_sides(seats, [placing.side for placing in placings], column)
        if scoring is Scoring.PLACES and tells_only_who_won(entries):
            self.only_who_won = not any(seat.errors for seat in seats)


_WHAT_IS_MISSING = {
    Scoring.HIGHEST: "Enter the scores.",
    Scoring.LOWEST: "Enter the scores.",
    Scoring.PLACES: "Enter the places.",
    Scoring.WINNER_ONLY: "Tick who won.",
}


def _entry(seat: SeatForm) -> Entry:
    data = seat.cleaned_data
    return Entry(data.get("score"), data.get("place"), data.get("won"), data.get("team", ""))


def _check_sides(seats: list[SeatForm], sides: list[int], column: str) -> None:
    """On a form, a blank is more likely a slip than a last place."""
    for side in set(sides):
        members = [seat for seat, its in zip(seats, sides, strict=True) if its == side]
        given = {seat.cleaned_data.get(column) for seat in members} - {None}
        if not given:
            members[0].add_error(column, f"This player has no {column}.")
        elif column == "place" and len(given) > 1:
            members[-1].add_error(column, "Team-mates share one place.")


def _typed_seats(data: QueryDict) -> list[dict[str, Any]]:
    rows = [
        {name: seat[name].value() for name in seat.fields}
        for seat in SeatFormSet(data, prefix="seats")
    ]
    return [row for row in rows if any(row.values())]


def same_table(play: Play) -> dict[str, Any]:
    """The form's starting values for another play of the same game by the same people."""
    seats = [seat for seat in play.seat_list() if not (seat.player and seat.player.is_retired)]
    return {
        "game": play.game.name,
        "scoring": play.game.scoring if play.is_co_op else play.scoring,
        "teams": any(seat.team for seat in seats),
        "seats": [{"name": seat.name, "team": seat.team} for seat in seats],
    }


def as_saved(play: Play) -> dict[str, Any]:
    """The form's starting values for a correction: saved untouched, they change nothing."""
    seats, scoring = play.seat_list(), Scoring(play.scoring)
    scored = {seat.side for seat in seats if seat.score is not None}
    partly_scored = 0 < len(scored) < len({seat.side for seat in seats})
    tie_break = play.overrules_scores(seats) or (scoring.by_score and partly_scored)
    return {
        "game": play.game.name,
        "scoring": play.scoring,
        "teams": any(seat.team for seat in seats),
        "tie_break": tie_break,
        "scores": not scoring.by_score and bool(scored),
        "date": play.date,
        "unrated": not play.rated,
        "note": play.note,
        "version": play.version,
        # As an import may leave it. Its date or players can still be corrected.
        "has_no_result": all(seat.place is None for seat in seats),
        "seats": [
            {
                "name": seat.name,
                "team": seat.team,
                "score": "" if seat.score is None else plain(seat.score),
                "place": seat.place if tie_break or not scoring.by_score else None,
                "won": seat.place == 1,
            }
            for seat in seats
        ],
    }
