"""The forms that change the line-up and the rules."""

import datetime as dt
from typing import Any

from django import forms

from dailies.catalogue import HOUSE, POPULAR, PUZZLES, Measure
from dailies.models import DailyResult
from dailies.models.rules import ALWAYS, PUZZLE_NAME_LENGTH
from dailies.rulebook import Rulebook
from dailies.services.rules import MOST_GRACE_HOURS, MOST_HINT_COST
from dailies.wording import MEASURES
from groups.ui.forms import Chips, DateField, Form, NameField, TickChips
from scoring.dailies import Scale


class DatedChangeForm(Form):
    """A change to the line-up, which starts on a date or covers all past dates."""

    since = DateField(
        label="From",
        required=False,
        help_text="Earlier days keep the line-up they had. Leave it empty for all past dates.",
    )

    def __init__(self, data: Any, rulebook: Rulebook, **initial: Any) -> None:
        # With no history there is nothing to keep, and an import should meet the chosen line-up.
        since = rulebook.group.today() if DailyResult.objects.exists() else None
        super().__init__(data, initial={"since": since, **initial})

    def clean_since(self) -> dt.date:
        since: dt.date = self.cleaned_data["since"] or ALWAYS
        return since


class LineUpForm(DatedChangeForm):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, rulebook: Rulebook, date: dt.date | None = None) -> None:
        """It starts from today's line-up or, given the date of a coming change, from that one."""
        super().__init__(data, rulebook, version=rulebook.rules.version)
        if date:
            self.initial["since"] = date
        own = [puzzle.spec for puzzle in rulebook.puzzles if puzzle.slug not in PUZZLES]
        chosen = [puzzle.slug for puzzle in rulebook.line_up(date or rulebook.group.today())]
        sections = {
            "house": ("The house ten", HOUSE),
            "popular": ("Popular puzzles, whose results can be pasted", POPULAR),
            "own": ("Your own", own),
        }
        self.sections = [name for name, (_, puzzles) in sections.items() if puzzles]
        for name in self.sections:
            label, puzzles = sections[name]
            self.fields[name] = forms.MultipleChoiceField(
                label=label,
                choices=[(puzzle.slug, puzzle.name) for puzzle in puzzles],
                initial=[puzzle.slug for puzzle in puzzles if puzzle.slug in chosen],
                required=False,
                widget=TickChips,
            )
        self.order_fields(self.sections)

    @property
    def slugs(self) -> list[str]:
        return [slug for name in self.sections for slug in self.cleaned_data[name]]


class CancelChangeForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput)


class OwnPuzzleForm(DatedChangeForm):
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
    members_may_type = forms.BooleanField(
        label="Members may type in results of house puzzles",
        required=False,
        help_text="Otherwise they play them here. Admins, imports and the API always may. "
        "Results that are already here stay.",
    )
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, rulebook: Rulebook) -> None:
        super().__init__(data, initial={n: getattr(rulebook.rules, n) for n in self.base_fields})
        played = [puzzle for puzzle in rulebook.puzzles if rulebook.periods[puzzle.pk]]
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
