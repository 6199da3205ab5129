import datetime as dt
from typing import Any

from django import forms
from django.http import QueryDict

from groups.forms import Form, NameField
from groups.wording import day
from scoring.seasons import Schedule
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
    def __init__(self, data: QueryDict | None, last_days: dict[dt.date, str], **kwargs: Any):
        super().__init__(data, **kwargs)
        self.fields["last_day"] = forms.TypedChoiceField(
            label="Its last day",
            choices=[(date, f"{word}, {day(date)}") for date, word in last_days.items()],
            coerce=dt.date.fromisoformat,
            initial=next(iter(last_days), None),
            widget=forms.RadioSelect,
            help_text="Plays dated up to that day belong to this season, even if entered later.",
            error_messages={"invalid_choice": "The last day must be today or yesterday."},
        )
