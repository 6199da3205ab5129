import datetime as dt
from typing import Any

from django import forms

from dailies.catalogue import MOST_HINTS, Measure, Mode, Outcome
from dailies.league import League, could_have_results
from dailies.models import DailyResult, Puzzle
from dailies.services.results import Go
from dailies.sheet import parse_result
from dailies.wording import MEASURES, MODES, OUTCOMES, clock
from groups.actors import Actor
from groups.errors import Refused
from groups.forms import Chips, DateField, Form, NameField, TokenField
from groups.models import Player
from groups.queries import current_players

LONGEST_PASTE = 20_000


class ForAPlayer(Form):
    """A member's results are their own. An admin may say whose."""

    def __init__(self, *args: Any, actor: Actor, picker: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.actor = actor
        if actor.is_admin and picker:
            self.fields["player"] = forms.ModelChoiceField(
                current_players(),
                to_field_name="public_id",
                label="Whose result",
                required=False,
                empty_label="Yours" if actor.player else "Choose a player",
            )

    def whose(self) -> Player:
        player: Player | None = self.cleaned_data.get("player") or self.actor.player
        if player is None:
            advice = (
                "Say whose result it is." if self.actor.is_admin else "Claim your player first."
            )
            raise Refused(advice, field="player")
        return player


class PasteForm(ForAPlayer):
    text = forms.CharField(
        label="Paste your results",
        max_length=LONGEST_PASTE,
        widget=forms.Textarea(attrs={"rows": 2, "placeholder": "Wordle 1,234 4/6"}),
    )


class GoFields(Form):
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
    on_the_day = forms.BooleanField(
        label="It was finished on its day",
        required=False,
        help_text="For a result that reached you late. Otherwise the clock decides.",
    )

    def go(self, puzzle: Puzzle) -> Go:
        data = self.cleaned_data
        outcome, figure = Outcome(data["outcome"]), None
        if outcome == Outcome.SOLVED:
            try:
                outcome, figure = parse_result(data["result"], puzzle.spec)
            except Refused as refusal:
                raise Refused(str(refusal), field="result") from None
        return Go(outcome, figure, data["hints"] or 0, Mode(data["mode"]))

    @property
    def vouched(self) -> bool:
        return bool(self.cleaned_data.get("on_the_day"))


class EnterForm(ForAPlayer, GoFields):
    date = DateField(label="The puzzle's date")
    token = TokenField()

    def __init__(self, *args: Any, league: League, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.today = league.group.today()
        dates = [self.initial["date"], date_in(self.data.get("date"))]
        offered = {puzzle for date in dates if date for puzzle in league.line_up(date)}
        self.puzzles = {
            puzzle.slug: puzzle
            for puzzle in league.puzzles
            if puzzle in offered or puzzle.slug == self.data.get("puzzle")
        }
        choices = [(slug, puzzle.name) for slug, puzzle in self.puzzles.items()]
        self.fields["puzzle"] = forms.ChoiceField(choices=choices, widget=Chips)
        if not self.actor.is_admin:
            del self.fields["on_the_day"]
        self.result_labels = {slug: _result_label(each) for slug, each in self.puzzles.items()}
        self.fields["result"].label = self.result_labels.get(self["puzzle"].value(), "Result")
        self.order_fields(["player", "puzzle", "outcome", "result", "hints", "mode", "date"])

    @property
    def is_for_another_day(self) -> bool:
        """Or is in some other way not today's daily, so that the fold which says so is open."""
        return (
            str(self["date"].value()) != str(self.today)
            or self["mode"].value() != Mode.DAILY
            or "on_the_day" in self.data
        )


class CorrectForm(GoFields):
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


def _result_label(puzzle: Puzzle) -> str:
    return f"Result: {MEASURES[puzzle.measure].lower()}"


def date_in(text: str | None) -> dt.date | None:
    """The date from an address or a form, if it is one that could have results."""
    try:
        date = dt.date.fromisoformat(text or "")
    except ValueError:
        return None
    return date if could_have_results(date) else None
