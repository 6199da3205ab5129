import datetime as dt
from typing import Any

from django import forms

from dailies.catalogue import HOUSE, MOST_HINTS, POPULAR, PUZZLES, Measure, Mode, Outcome
from dailies.league import League, could_have_results
from dailies.models import DailyResult, Puzzle
from dailies.models.rules import ALWAYS, PUZZLE_NAME_LENGTH
from dailies.services.results import Go
from dailies.services.rules import MOST_GRACE_HOURS, MOST_HINT_COST
from dailies.sheet import parse_result
from dailies.wording import MEASURES, MODES, OUTCOMES, clock
from groups.actors import Actor
from groups.errors import Refused
from groups.forms import DateField, Form, NameField, TokenField
from groups.models import Player
from groups.queries import current_players
from scoring.dailies import Scale

LONGEST_PASTE = 20_000


class Chips(forms.RadioSelect):
    """`forms/field.html` knows these widgets by name, and draws them as one-tap choices."""


class TickChips(forms.CheckboxSelectMultiple):
    """Chips of which several can be chosen."""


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
        self.order_fields(["player", "puzzle", "outcome", "result", "hints", "mode", "date"])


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
        if not may_vouch:
            del self.fields["on_the_day"]


class FromADate(Form):
    since = DateField(
        label="From",
        required=False,
        help_text="Earlier days keep the line-up they had. Leave it empty for all past dates.",
    )

    def __init__(self, data: Any, league: League, **initial: Any) -> None:
        # With no history there is nothing to keep, and an import should meet the chosen line-up.
        since = league.group.today() if DailyResult.objects.exists() else None
        super().__init__(data, initial={"since": since, **initial})

    def clean_since(self) -> dt.date:
        since: dt.date = self.cleaned_data["since"] or ALWAYS
        return since


class LineUpForm(FromADate):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data, league, version=league.rules.version)
        own = [puzzle.spec for puzzle in league.puzzles if puzzle.slug not in PUZZLES]
        chosen = [puzzle.slug for puzzle in league.line_up(dt.date.max)]
        shelves = {
            "house": ("The house ten", HOUSE),
            "popular": ("Popular puzzles, whose results can be pasted", POPULAR),
            "own": ("Your own", own),
        }
        self.shelves = [name for name, (_, puzzles) in shelves.items() if puzzles]
        for name in self.shelves:
            label, puzzles = shelves[name]
            self.fields[name] = forms.MultipleChoiceField(
                label=label,
                choices=[(puzzle.slug, puzzle.name) for puzzle in puzzles],
                initial=chosen,
                required=False,
                widget=TickChips,
            )
        self.order_fields(self.shelves)

    @property
    def slugs(self) -> list[str]:
        return [slug for name in self.shelves for slug in self.cleaned_data[name]]


class OwnPuzzleForm(FromADate):
    name = NameField(max_length=PUZZLE_NAME_LENGTH)
    measure = forms.TypedChoiceField(
        label="What it counts",
        choices=MEASURES,
        coerce=Measure,
        widget=Chips,
        help_text="The lowest wins.",
    )
    most = forms.IntegerField(
        label="Limit",
        required=False,
        min_value=1,
        help_text="The most it allows before hints, in seconds for a time. Empty for no limit.",
    )
    hint_cost = forms.IntegerField(
        min_value=0, max_value=MOST_HINT_COST, initial=0, help_text="What each hint adds."
    )
    field_order = ("name", "measure", "most", "hint_cost")


class RulesForm(Form):
    scale = forms.TypedChoiceField(
        choices=[(Scale.HALF_POINT.value, "Half-point"), (Scale.STRETCHED.value, "Stretched")],
        coerce=Scale,
        widget=Chips,
        help_text="Both pay 10 for first. The half-point ladder drops by a half for each place. "
        "The stretched scale spaces the places evenly, down to 0.5 for the last finisher.",
    )
    grace_hours = forms.IntegerField(
        label="Hours of grace",
        min_value=0,
        max_value=MOST_GRACE_HOURS,
        help_text="Added to both ends of the day, for members abroad.",
    )
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data, initial={n: getattr(league.rules, n) for n in self.base_fields})
        played = [puzzle for puzzle in league.puzzles if league.spells[puzzle.pk]]
        self.costs = {f"hint_{puzzle.slug}": puzzle for puzzle in played}
        for name, puzzle in self.costs.items():
            self.fields[name] = forms.IntegerField(
                label=f"{puzzle} ({puzzle.measure})",
                min_value=0,
                max_value=MOST_HINT_COST,
                initial=puzzle.hint_cost,
            )

    @property
    def cost_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.costs]

    @property
    def hint_costs(self) -> dict[str, int]:
        return {puzzle.slug: self.cleaned_data[name] for name, puzzle in self.costs.items()}


def date_in(text: str | None) -> dt.date | None:
    """The date from an address or a form, if it is one that could have results."""
    try:
        date = dt.date.fromisoformat(text or "")
    except ValueError:
        return None
    return date if could_have_results(date) else None
