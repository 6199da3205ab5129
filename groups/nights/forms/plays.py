"""The form that records a play, and corrects one."""

import hashlib
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.db import models
from django.http import QueryDict

from groups.names import GAME_NAME_LENGTH, name_key
from groups.nights.forms.details import DetailsForm
from groups.nights.forms.seats import SeatForm, SeatFormSet
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.models import NOTE_LENGTH, SCORINGS
from groups.nights.preview import EnteredResult
from groups.ui.forms import DateField, FormTokenField, NameField
from groups.ui.wording import plain
from scoring.plays import Entry, Scoring, tells_only_who_won

SPARE_ROWS = 4


class TeamScores(models.TextChoices):
    ONE = "one", "One score a team"
    EACH = "each", "One score a player"


class PlayForm(DetailsForm):
    game = NameField(max_length=GAME_NAME_LENGTH, error_messages={"required": "Which game was it?"})
    scoring = forms.ChoiceField(choices=SCORINGS, widget=forms.RadioSelect)
    teams = forms.BooleanField(label="Teams", required=False)
    team_scores = forms.ChoiceField(
        choices=TeamScores, initial=TeamScores.ONE, required=False, widget=forms.RadioSelect
    )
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
    token = FormTokenField()
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # The `fingerprint` of a result whose places are meant to overrule its scores.
    places_meant = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        """`more` among the data asks for blank rows, for a browser that cannot add its own."""
        seats = initial.get("seats", [])
        if data is not None and "more" in data:
            initial, seats, data = data.dict(), typed_seats(data), None
        super().__init__(data, initial=initial)
        self.seats = SeatFormSet(
            data,
            prefix="seats",
            initial=None if data else [*seats, *[{}] * SPARE_ROWS],
            form_kwargs={"hidden": self._hidden_columns(), "empty_permitted": False},
        )
        self.only_who_won = False
        self.previewing = "preview" in self.data
        # Set once the rows make a result, whatever else is still to be filled in.
        self.result: EnteredResult | None = None

    def clean(self) -> None:
        if not self.seats.is_valid():
            problems = self.seats.non_form_errors()
            raise forms.ValidationError(list(problems) or "Check the players, below.")
        if not self.filled:
            raise forms.ValidationError("Who played? Add the players.")
        if "scoring" in self.cleaned_data:
            result = self._entered_result(Scoring(self.cleaned_data["scoring"]))
            self._check_names()
            self._check_result(result)
            if any(seat.errors for seat in self.filled):
                raise forms.ValidationError("Check the players, below.")
            self.result = self._apply_answer_about_places(result)

    @property
    def filled(self) -> list[SeatForm]:
        return [seat for seat in self.seats if seat.cleaned_data.get("name") or seat.errors]

    @property
    def offer_winner_only(self) -> bool:
        return self.only_who_won and "losers" not in self.data and not self.previewing

    @property
    def ask_about_places(self) -> bool:
        return (
            self.result is not None
            and self.result.places_contradict_scores
            and self["places_meant"].value() != _fingerprint_of(self.result)
            and not self.previewing
        )

    @property
    def asked_about(self) -> str:
        """The result's fingerprint, so that an answer about places holds for this result alone."""
        return _fingerprint_of(self.result) if self.result else ""

    def is_ready(self) -> bool:
        """Valid, meant to be saved, and with no question left to ask."""
        return self.is_valid() and not (
            self.previewing or self.offer_winner_only or self.ask_about_places
        )

    @property
    def still_needed(self) -> str:
        """The first problem that stops the rows from making a result, for the preview."""
        for seat in self.seats if self.is_bound else ():
            for errors in seat.errors.values():
                name = seat["name"].value()
                return f"{name}: {errors[0]}" if name else str(errors[0])
        return next(map(str, self.non_field_errors()), "")

    def to_input(self) -> PlayInput:
        data, result = self.cleaned_data, self.result
        assert result is not None  # noqa: S101
        scoring = result.scoring
        # The answer stays in a form that comes back, whose places may then be changed.
        if self.only_who_won and self.data.get("losers") == Scoring.WINNER_ONLY:
            scoring = Scoring.WINNER_ONLY
        seats = tuple(
            SeatInput(seat.cleaned_data["name"], entry)
            if seat.guest_name is None
            else SeatInput(None, entry, seat.guest_name)
            for seat, entry in zip(self.filled, result.entries, strict=True)
        )
        game, rated = GameInput(data["game"]), not data["unrated"]
        note = data["note"].replace("\r\n", "\n")
        play = PlayInput("", data["date"], game, seats, scoring, rated, note, summed=result.summed)
        return self.with_details(play, self.filled)

    def _entered_result(self, scoring: Scoring) -> EnteredResult:
        names = [seat.cleaned_data["name"] for seat in self.filled]
        summed = "teams" in self.data and self.data.get("team_scores") == TeamScores.EACH
        return EnteredResult(names, [_entry(seat) for seat in self.filled], scoring, summed)

    def _apply_answer_about_places(self, result: EnteredResult) -> EnteredResult:
        """Apply an answer about places. It stays in the form, which may come back for a warning."""
        if self.data.get("keep_places") == _fingerprint_of(result):
            self.replace("places_meant", _fingerprint_of(result))
        elif "by_scores" in self.data and result.places_contradict_scores:
            result = result.by_scores()
            for seat, entry in zip(self.filled, result.entries, strict=True):
                seat.replace("place", entry.place)
        return result

    def _hidden_columns(self) -> frozenset[str]:
        """The columns that the chosen scoring hides, by the same rule as nights.css."""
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

    def _check_result(self, result: EnteredResult) -> None:
        seats, scoring = self.filled, result.scoring
        if scoring.co_op or len(seats) == 1:
            return
        if result.placings[0].place is None:
            if not (self.cleaned_data.get("unrated") or self.initial.get("has_no_result")):
                raise forms.ValidationError(f"There is no result. {_WHAT_IS_MISSING[scoring]}")
            return
        sides: dict[int, list[SeatForm]] = {}
        for seat, placing in zip(seats, result.placings, strict=True):
            sides.setdefault(placing.side, []).append(seat)
        by_places = any(entry.place for entry in result.entries)
        for side in sides.values():
            if self.data.get("team_scores") == TeamScores.ONE and len(_given(side, "score")) > 1:
                side[-1].add_error("score", _TWO_SCORES)
            if by_places:
                _check_place(side)
            elif scoring.by_score:
                _check_scores(side, each=result.summed)
        if scoring is Scoring.PLACES and tells_only_who_won(result.entries):
            self.only_who_won = not any(seat.errors for seat in seats)


_TWO_SCORES = f"This team has two scores. Enter one, or choose “{TeamScores.EACH.label}”."
_WHAT_IS_MISSING = {
    Scoring.HIGHEST: "Enter the scores.",
    Scoring.LOWEST: "Enter the scores.",
    Scoring.PLACES: "Enter the places.",
    Scoring.WINNER_ONLY: "Tick who won.",
}


def _entry(seat: SeatForm) -> Entry:
    data = seat.cleaned_data
    return Entry(data.get("score"), data.get("place"), data.get("won"), data.get("team", ""))


def _given(side: list[SeatForm], column: str) -> set[Any]:
    return {seat.cleaned_data.get(column) for seat in side} - {None}


def _check_place(side: list[SeatForm]) -> None:
    """A side needs exactly one place. A blank is more likely a slip than a last place."""
    if not _given(side, "place"):
        side[0].add_error("place", "This player has no place.")
    elif len(_given(side, "place")) > 1:
        side[-1].add_error("place", "Team-mates share one place.")


def _check_scores(side: list[SeatForm], *, each: bool) -> None:
    blank = [seat for seat in side if not (seat.errors or _given([seat], "score"))]
    if blank and (each or len(blank) == len(side)):
        blank[0].add_error("score", "This player has no score.")


def fingerprint(
    scoring: Scoring, seats: Sequence[tuple[str, Decimal | None, int | None]], *, summed: bool
) -> str:
    """A short hash of a result. Each seat is its team, score and place."""
    rows = [(team, "" if score is None else plain(score), place) for team, score, place in seats]
    return hashlib.sha256(repr((scoring.value, summed, rows)).encode()).hexdigest()[:16]


def _fingerprint_of(result: EnteredResult) -> str:
    seats = zip(result.entries, result.placings, strict=True)
    rows = [(entry.team, entry.score, placing.place) for entry, placing in seats]
    return fingerprint(result.scoring, rows, summed=result.summed)


def typed_seats(data: QueryDict) -> list[dict[str, Any]]:
    rows = [
        {name: seat[name].value() for name in seat.fields}
        for seat in SeatFormSet(data, prefix="seats")
    ]
    return [row for row in rows if any(row.values())]
