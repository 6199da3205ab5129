import datetime as dt

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from groups.ui.forms import Form, NameField
from groups.ui.wording import day
from scoring.seasons import Schedule, Span
from seasons.consequences import describe_ending
from seasons.models import NAME_LENGTH

SCHEDULES = {
    Schedule.MONTHLY.value: "Every month",
    Schedule.QUARTERLY.value: "Every quarter",
    Schedule.YEARLY.value: "Every year",
    Schedule.MANUAL.value: "When an admin ends it",
}


class ScheduleForm(Form):
    schedule = forms.TypedChoiceField(
        label="A season ends",
        choices=SCHEDULES,
        coerce=Schedule,
        widget=forms.RadioSelect,
        help_text="This applies from the start of the season in progress. "
        "Ended seasons stay as they are.",
    )
    # The schedule the form was opened on, which serves as its version.
    was = forms.CharField(widget=forms.HiddenInput)


class NameForm(Form):
    name = NameField(
        max_length=NAME_LENGTH, required=False, help_text="Leave it empty for the usual name."
    )
    was = forms.CharField(widget=forms.HiddenInput)


class EndForm(Form):
    """Ends a season by hand, showing who would win for each choice of last day."""

    def __init__(self, data: QueryDict | None, last_days: dict[dt.date, str], span: Span):
        super().__init__(data)
        # The page sends these back with the form, so that the season ends only as it was shown.
        self.outcomes = {date: describe_ending(span, date) for date in last_days}
        labels = {
            date: format_html(
                "<span>{}, {}<small>{}</small></span>", word, day(date), self.outcomes[date]
            )
            for date, word in last_days.items()
        }
        self.fields["last_day"] = forms.TypedChoiceField(
            label="Its last day",
            choices=list(labels.items()),
            coerce=dt.date.fromisoformat,
            initial=next(iter(last_days), None),
            widget=forms.RadioSelect,
            help_text="Plays dated up to that day belong to this season, even if entered later.",
            error_messages={"invalid_choice": "The last day must be today or yesterday."},
        )

    @property
    def shown(self) -> str | None:
        """The outcome that the page showed for the chosen day."""
        return self.data.get(f"shown-{self.cleaned_data['last_day']}")
