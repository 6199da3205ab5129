"""The forms that enter and correct a result by hand."""

import datetime as dt
from copy import copy
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone

from dailies.catalogue import MOST_HINTS, Measure, Mode, Outcome
from dailies.inputs import ResultInput
from dailies.models import DailyResult, Puzzle
from dailies.preview import also_open, preview_refusal, preview_result
from dailies.readers.spreadsheet import parse_result
from dailies.rulebook import Rulebook, could_have_results
from dailies.services.results import check_enterable, require_player
from dailies.typed_results import may_type
from dailies.wording import MODES, OUTCOMES, clock, near_day
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Player
from groups.names import tidy
from groups.queries import all_players
from groups.ui.forms import Chips, DateField, Form, FormTokenField, NameField


class PlayerChoiceForm(Form):
    """A member's results are their own. An admin may say whose."""

    def __init__(self, *args: Any, actor: Actor, picker: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.actor = actor
        if actor.is_admin and picker:
            # One who has retired stays on offer once named, or the picker would fall to "Yours".
            chosen = tidy(self.data.get("player") or self.initial.get("player") or "")
            self.fields["player"] = forms.ModelChoiceField(
                all_players().filter(Q(is_retired=False) | Q(public_id=chosen)),
                to_field_name="public_id",
                label="Whose result",
                required=False,
                empty_label="Yours" if actor.player else "Choose a player",
            )

    @property
    def chosen_player(self) -> Player | None:
        return self.cleaned_data.get("player") or self.actor.player

    def whose(self) -> Player:
        return require_player(self.chosen_player, self.actor)


def on_the_day_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="It was finished on its day",
        required=False,
        help_text="For a result that reached you late. Otherwise it goes by when you paste it.",
    )


class ResultFields(Form):
    """The fields that entering and correcting share."""

    outcome = forms.ChoiceField(
        label="How it went", choices=OUTCOMES, initial=Outcome.SOLVED.value, widget=Chips
    )
    result = NameField(
        required=False,
        max_length=20,
        help_text="Before hints: a count such as 4, or a time such as 1:23.",
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )
    hints = forms.IntegerField(required=False, min_value=0, max_value=MOST_HINTS, initial=0)
    mode = forms.ChoiceField(
        choices=MODES, initial=Mode.DAILY.value, help_text="Only the daily scores."
    )
    on_the_day = on_the_day_field()

    def to_input(self, puzzle: Puzzle) -> ResultInput:
        data = self.cleaned_data
        outcome, figure = Outcome(data["outcome"]), None
        if outcome == Outcome.SOLVED:
            try:
                outcome, figure = parse_result(data["result"], puzzle.spec.in_mode(data["mode"]))
            except Refused as refusal:
                raise Refused(str(refusal), field="result") from None
        # A correction may drop the figure it began with, but not one that was just typed.
        elif "result" in self.changed_data and data["result"][:1].isdigit():
            advice = f"“{OUTCOMES[outcome]}” takes no figure. Clear this box, or choose “Solved”."
            raise Refused(advice, field="result")
        return ResultInput(outcome, figure, data["hints"] or 0, Mode(data["mode"]))

    def _preview_of(self, rulebook: Rulebook, result: DailyResult) -> str:
        """Puts what has been typed so far on `result`, which is not to be saved."""
        data = self.cleaned_data
        for name in ResultFields.base_fields:
            if name in self.errors:
                return preview_refusal(f"{self[name].label}: {self.errors[name][0]}")
        result.mode = data["mode"]
        if data["outcome"] == Outcome.SOLVED and not data["result"]:
            return preview_result(rulebook, result, has_figure=False)
        try:
            entered = self.to_input(result.puzzle)
            entered.check(result.puzzle)
        except Refused as refusal:
            return preview_refusal(str(refusal))
        result.outcome, result.figure, result.hints = entered.outcome, entered.figure, entered.hints
        return preview_result(rulebook, result)

    @property
    def vouched(self) -> bool:
        return bool(self.cleaned_data.get("on_the_day"))


class EnterForm(PlayerChoiceForm, ResultFields):
    date = DateField(label="The puzzle's date")
    # The day on which the form was drawn, and so the date that it proposed.
    opened_on = forms.DateField(required=False, widget=forms.HiddenInput)
    token = FormTokenField()

    def __init__(self, *args: Any, rulebook: Rulebook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.today = self.initial["opened_on"] = rulebook.group.today()
        if answer := self.data.get("which_day"):
            self.replace("date", answer)
            self.replace("opened_on", self.today)
        dates = [self.initial["date"], date_in(self.data.get("date"))]
        listed = {puzzle for date in dates if date for puzzle in rulebook.line_up(date)}
        offered = {puzzle for puzzle in listed if may_type(self.actor, puzzle, rulebook.rules)}
        self.leaves_out_house_puzzles = offered != listed
        self.puzzles = {
            puzzle.slug: puzzle
            for puzzle in rulebook.puzzles
            if puzzle in offered or puzzle.slug == self.data.get("puzzle")
        }
        choices = [(slug, puzzle.name) for slug, puzzle in self.puzzles.items()]
        self.fields["puzzle"] = forms.ChoiceField(choices=choices, widget=Chips)
        if not self.actor.is_admin:
            del self.fields["on_the_day"]
        self.result_labels = {slug: _result_label(each) for slug, each in self.puzzles.items()}
        self.fields["result"].label = self.result_labels.get(self["puzzle"].value(), "Result")
        self.order_fields(["player", "puzzle", "outcome", "result", "hints", "mode", "date"])

    def preview(self, rulebook: Rulebook) -> list[str]:
        """What saving would do, as far as the form has been filled in."""
        self.is_valid()
        data, now = self.cleaned_data, timezone.now()
        puzzle, date = self.puzzles.get(data.get("puzzle", "")), data.get("date")
        if not (puzzle and self.chosen_player and date and could_have_results(date)):
            return []
        if self.is_past_midnight:
            return ["It is now past midnight, so you will be asked which day this is for."]
        at = None if self.vouched else now
        result = DailyResult(player=self.chosen_player, puzzle=puzzle, date=date, finished_at=at)
        try:
            check_enterable(rulebook, result, now, self.actor)
        except Refused as refusal:
            return [preview_refusal(str(refusal))]
        return [self._preview_of(rulebook, result), *also_open(rulebook, puzzle, date, now)]

    @property
    def day_shown(self) -> str:
        date = date_in(str(self["date"].value()))
        return near_day(date, self.today) if date else "a day still to be chosen"

    @property
    def is_past_midnight(self) -> bool:
        """Whether it still has the date it was opened on, although that is no longer today."""
        data = self.cleaned_data
        return bool(data["date"] == data.get("opened_on") != self.today and not self.vouched)

    @property
    def is_for_another_day(self) -> bool:
        """Whether the date, mode or `on_the_day` is not the usual, so their section starts open."""
        return (
            str(self["date"].value()) != str(self.today)
            or self["mode"].value() != Mode.DAILY
            or "on_the_day" in self.data
        )


class CorrectForm(ResultFields):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, result: DailyResult, *, may_vouch: bool) -> None:
        figure, is_timed = result.figure, result.puzzle.measure == Measure.SECONDS
        initial = {
            "outcome": result.outcome,
            "result": clock(figure) if figure and is_timed else figure,
            "hints": result.hints,
            "mode": result.mode,
            "version": result.version,
        }
        super().__init__(data, initial=initial)
        self.fields["result"].label = _result_label(result.puzzle)
        if not may_vouch:
            del self.fields["on_the_day"]
        self.stored = result

    def preview(self, rulebook: Rulebook) -> list[str]:
        self.is_valid()
        result = copy(self.stored)
        if self.vouched:
            result.finished_at = None
        return [self._preview_of(rulebook, result)]


def _result_label(puzzle: Puzzle) -> str:
    return f"Result: {puzzle.measure_name.lower()}"


def date_in(text: str | None) -> dt.date | None:
    """The date from an address or a form, if it is one that could have results."""
    try:
        date = dt.date.fromisoformat(text or "")
    except ValueError:
        return None
    return date if could_have_results(date) else None
