import datetime as dt
import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from groups.nights.forms.plays import SPARE_ROWS, PlayForm, TeamScores, typed_seats
from groups.nights.forms.seats import ScoreField, SeatForm, SeatFormSet
from groups.nights.inputs import SeatInput
from groups.nights.live.models import KEY_LENGTH, SHEET_SCORINGS, Tap
from groups.nights.live.services import TapInput
from groups.ui.forms import Form, FormTokenField, NamesField
from scoring.plays import Entry

SHARED = "shared"
LONGEST_WAIT = dt.timedelta(days=365)


def person_in(seat: SeatForm) -> SeatInput:
    name, entry = seat.cleaned_data["name"], Entry(team=seat.cleaned_data["team"])
    return SeatInput(name if seat.guest_name is None else None, entry, seat.guest_name or "")


class StartForm(Form):
    """Starts a sheet: its game, its players, and whether it goes by rounds or categories."""

    game = PlayForm.base_fields["game"]
    scoring = forms.ChoiceField(choices=SHEET_SCORINGS, widget=forms.RadioSelect)
    teams = PlayForm.base_fields["teams"]
    team_scores = PlayForm.base_fields["team_scores"]
    layout = forms.ChoiceField(
        choices={"rounds": "Round by round", "categories": "In categories"},
        widget=forms.RadioSelect,
    )
    categories = NamesField(
        required=False,
        help_text="One to a line. The game remembers them: leave this blank to use last time's.",
    )
    token = FormTokenField()

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        """`more` among the data asks for blank rows, for a browser that cannot add its own."""
        seats = initial.get("seats", [])
        if data is not None and "more" in data:
            initial, seats, data = data.dict(), typed_seats(data), None
        super().__init__(data, initial=initial)
        self.fields["game"].error_messages["required"] = "Which game is it?"
        hidden = {"score", "place", "won"} | (set() if "teams" in self.data else {"team"})
        self.seats = SeatFormSet(
            data,
            prefix="seats",
            initial=None if data else [*seats, *[{}] * SPARE_ROWS],
            form_kwargs={"hidden": frozenset(hidden), "empty_permitted": False},
        )

    def clean(self) -> None:
        if not self.seats.is_valid():
            problems = self.seats.non_form_errors()
            raise forms.ValidationError(list(problems) or "Check the players, below.")

    @property
    def people(self) -> list[SeatInput]:
        return [person_in(seat) for seat in self.seats if seat.cleaned_data["name"]]

    @property
    def summed(self) -> bool:
        return bool(self.cleaned_data["team_scores"] == TeamScores.EACH)

    @property
    def chosen_categories(self) -> list[str] | None:
        data = self.cleaned_data
        return data["categories"] if data["layout"] == "categories" else None


class TapForm(Form):
    """One tap, from the sheet's script."""

    key = forms.SlugField(max_length=KEY_LENGTH)
    kind = forms.ChoiceField(choices=Tap.Kind.choices)
    seat = forms.IntegerField(required=False)
    line = forms.IntegerField(required=False)
    amount = ScoreField(required=False)
    target = forms.SlugField(required=False, max_length=KEY_LENGTH)
    # In milliseconds.
    waited = forms.IntegerField(required=False)

    def clean_waited(self) -> dt.timedelta:
        """A phone whose clock has been changed must not lose the tap for it."""
        unit = dt.timedelta(milliseconds=1)
        waited: int = self.cleaned_data["waited"] or 0
        return unit * min(max(waited, 0), LONGEST_WAIT // unit)

    def clean(self) -> None:
        if self.cleaned_data.get("kind") == Tap.Kind.STARTER and not self.data.get("seat"):
            self.add_error("seat", "A starter needs a seat.")
        if self.cleaned_data.get("kind") == Tap.Kind.SCORE:
            for name in ("seat", "line", "amount"):
                if name not in self.errors and self.cleaned_data[name] is None:
                    self.add_error(name, f"A score needs its {name}.")

    def to_input(self) -> TapInput:
        return TapInput(**{name: v for name, v in self.cleaned_data.items() if v is not None})

    @property
    def problem(self) -> str:
        return " ".join(str(error) for errors in self.errors.values() for error in errors)


class ButtonForm(TapForm):
    """One tap, from a browser with no script. The buttons step by 1, or by what was typed."""

    minus = forms.BooleanField(required=False)

    @property
    def box(self) -> str:
        """The seat whose box it reads, or nothing if it is not a score."""
        return str(self.data.get("seat", "")) if self.data.get("kind") == Tap.Kind.SCORE else ""

    def clean_amount(self) -> Decimal:
        typed: Decimal | None = self.cleaned_data["amount"]
        return Decimal(1) if typed is None else typed

    def clean(self) -> None:
        if self.cleaned_data.pop("minus") and "amount" in self.cleaned_data:
            self.cleaned_data["amount"] = -abs(self.cleaned_data["amount"])
        super().clean()

    def to_input(self) -> TapInput:
        """A page has one key for all its buttons, so only the same press is the same tap."""
        tap_input = super().to_input()
        return replace(tap_input, key=hashlib.sha256(repr(tap_input).encode()).hexdigest()[:24])


class Press:
    """A press of one of the sheet's buttons, from a browser with no script.

    The whole sheet is one form, so every amount typed on it comes with the press.
    """

    def __init__(self, data: QueryDict, seats: int) -> None:
        self.action, _, self.subject = data.get("press", "").partition(" ")
        boxes = {str(seat): data.get(f"amount-{seat}", "") for seat in range(seats)}
        self.typed = {seat: text for seat, text in boxes.items() if text.strip()}
        page = {name: data.get(name, "") for name in ("key", "line")}
        self.taps = [ButtonForm(page | tap) for tap in self._taps()]
        if "kind" in data:  # from a page drawn when each row was a form of its own
            self.taps = [ButtonForm(data)]
            self.typed = {data.get("seat", ""): data.get("amount", "")}

    def _taps(self) -> list[dict[str, Any]]:
        if self.action in (Tap.Kind.UNDO, Tap.Kind.REDO):
            return [{"kind": self.action, "target": self.subject}]
        if self.action in (Tap.Kind.PAUSE, Tap.Kind.RESUME, Tap.Kind.NO_STARTER):
            return [{"kind": self.action}]
        if self.action == Tap.Kind.STARTER:
            # The random button lists every seat that is playing.
            return [{"kind": self.action, "seat": secrets.choice(self.subject.split(" "))}]
        if self.action == "refresh":
            return []
        # Enter, another line and Finish add all that is typed, under the line it was typed in.
        seats = [self.subject] if self.action in ("add", "take") else list(self.typed)
        score = {"kind": Tap.Kind.SCORE, "minus": self.action == "take"}
        return [{**score, "seat": seat, "amount": self.typed.get(seat, "")} for seat in seats]


class TieForm(Form):
    """Asks who wins a tie for the lead."""

    # Not a ChoiceField: the tie may have changed since the page was drawn, which the service says.
    winner = forms.RegexField(rf"^({SHARED}|[0-9]{{1,4}})$", required=False)

    def winners(self, tied: Sequence[int]) -> list[int]:
        winner = self.cleaned_data["winner"]
        if winner == SHARED:
            return list(tied)
        return [int(winner)] if winner else []


class FinishForm(TieForm):
    """Finishes a sheet, provided that its totals are still those that the page showed."""

    totals = forms.CharField(widget=forms.HiddenInput)
    # The phones out of touch that the page has warned of.
    warned_of = forms.CharField(required=False, widget=forms.HiddenInput)
    outcome = forms.ChoiceField(
        choices={"won": "We won", "lost": "We lost"}, required=False, widget=forms.RadioSelect
    )
    minutes = PlayForm.base_fields["minutes"]
    location = PlayForm.base_fields["location"]
    variant = PlayForm.base_fields["variant"]
    expansions = PlayForm.base_fields["expansions"]
    unrated = PlayForm.base_fields["unrated"]
    note = PlayForm.base_fields["note"]

    @property
    def won(self) -> bool | None:
        return {"won": True, "lost": False}.get(self.cleaned_data["outcome"])


class LateTapsForm(TieForm):
    """Names one sender's late taps, and the version of them that the page showed."""

    taps = forms.CharField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput)
