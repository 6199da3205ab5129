import datetime as dt
from typing import Any

from django import forms
from django.http import QueryDict

from groups.models import Player
from groups.nights.planning import queries
from groups.nights.planning.models import (
    DETAILS,
    MAX_GUESTS,
    NOTE_LENGTH,
    PLACE_LENGTH,
    TITLE_LENGTH,
    Details,
    Reply,
)
from groups.nights.planning.schedule import Every, Rule
from groups.nights.planning.services.checks import DetailsInput
from groups.nights.planning.wording import in_hours
from groups.queries import current_players
from groups.ui.forms import DateField, Form, FormTokenField, NameField

LENGTHS = (60, 90, 120, 150, 180, 210, 240, 300, 360, 480, 600, 720)
MOST_PLACES = 500
MOST_DATES = 8
DATES_UNFOLDED = 3


class TimeField(forms.TimeField):
    widget = forms.TimeInput(format="%H:%M", attrs={"type": "time"})

    def to_python(self, value: Any) -> dt.time | None:
        time = super().to_python(value)
        return time and time.replace(second=0, microsecond=0)


class DetailsForm(Form):
    """What a night, a repeat and a poll share. With `row`, it edits that."""

    place = NameField(required=False, max_length=PLACE_LENGTH, help_text="Only members see this.")
    limit = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_PLACES,
        widget=forms.NumberInput(attrs={"placeholder": "No limit"}),
        error_messages={"min_value": "Leave this blank for no limit, or give at least 1."},
    )
    minutes = forms.TypedChoiceField(
        label="How long",
        required=False,
        coerce=int,
        empty_value=None,
        choices={"": "Not sure", **{str(minutes): in_hours(minutes) for minutes in LENGTHS}},
    )
    title = NameField(
        label="Name",
        required=False,
        max_length=TITLE_LENGTH,
        widget=forms.TextInput(attrs={"placeholder": "Game night"}),
        help_text="If the group is public, anybody can see the name, the date and the time.",
    )
    note = forms.CharField(
        required=False,
        max_length=NOTE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="Only members see this.",
    )
    token = FormTokenField()
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, initial: dict[str, Any], row: Details | None = None
    ) -> None:
        self.hosts = {player.public_id: player for player in current_players()}
        if row:
            host = row.hosted_by
            initial = {**row.details(), "host": host and host.public_id, **initial}
            initial["version"] = row.version
            self.hosts |= {host.public_id: host} if host else {}
        super().__init__(data, initial=initial)
        choices = {"": "Nobody", **{key: player.name for key, player in self.hosts.items()}}
        self.fields["host"] = forms.ChoiceField(required=False, choices=choices)

    def clean_host(self) -> Player | None:
        return self.hosts.get(self.cleaned_data["host"])

    def clean_note(self) -> str:
        return "\n".join(self.cleaned_data["note"].splitlines())

    @property
    def details(self) -> DetailsInput:
        return DetailsInput(**{name: self.cleaned_data[name] for name in DETAILS})

    @property
    def started_from(self) -> int:
        return self.cleaned_data["version"] or 0

    def catch_up_with(self, row: Details) -> None:
        """After a conflict, let the form be sent again over the version that is now saved."""
        if self.conflict:
            self.replace("version", row.version)


class PlanForm(DetailsForm):
    date = DateField(error_messages={"required": "Which day is it?"})
    time = TimeField(error_messages={"required": "When does it start?"})


class RepeatForm(PlanForm):
    every = forms.ChoiceField(label="Repeat", choices=Every.choices)
    until = DateField(label="Last date", required=False, help_text="Leave it blank to carry on.")

    @property
    def rule(self) -> Rule:
        data = self.cleaned_data
        return Rule(Every(data["every"]), data["date"], data["until"])


class NewPlanForm(RepeatForm):
    every = forms.ChoiceField(
        label="Repeat", required=False, choices=[("", "Just once"), *Every.choices]
    )


class PollForm(DetailsForm):
    """A row for each date on offer. A blank time is that of the row above."""

    def __init__(
        self, data: QueryDict | None, initial: dict[str, Any], row: Details | None = None
    ) -> None:
        super().__init__(data, initial, row)
        self.dates: dict[tuple[dt.date, dt.time], str] = {}
        for n in range(MOST_DATES):
            self.fields[f"date{n}"] = DateField(label=f"Date {n + 1}", required=False)
            self.fields[f"time{n}"] = TimeField(label=f"Time {n + 1}", required=False)

    def clean(self) -> None:
        time = None
        for n in range(MOST_DATES):
            date = self.cleaned_data.get(f"date{n}")
            time = self.cleaned_data.get(f"time{n}") or time
            if date and time:
                self.dates.setdefault((date, time), f"date{n}")
            elif date and f"time{n}" not in self.errors:
                self.add_error(f"time{n}", "When does it start?")

    @property
    def first_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"date{n}"], self[f"time{n}"]) for n in range(DATES_UNFOLDED)]

    @property
    def later_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"date{n}"], self[f"time{n}"]) for n in range(DATES_UNFOLDED, MOST_DATES)]

    @property
    def uses_later_rows(self) -> bool:
        return any(date.value() for date, _ in self.later_rows)


class ForSomebodyForm(Form):
    """An answer that is the sender's own, unless it names a player."""

    player = forms.CharField(required=False, max_length=12)

    def __init__(self, data: QueryDict, own: Player | None) -> None:
        super().__init__(data)
        self.own = own

    def clean_player(self) -> Player:
        if "player" not in self.data:
            if self.own is None:
                raise forms.ValidationError("First say which player you are, under Players.")
            return self.own
        chosen = Player.objects.filter(public_id=self.cleaned_data["player"]).first()
        if chosen is None:
            raise forms.ValidationError("Choose the player to answer for.")
        return chosen

    @property
    def problem(self) -> str:
        return " ".join(str(error) for errors in self.errors.values() for error in errors)


class AnswerForm(ForSomebodyForm):
    reply = forms.TypedChoiceField(
        choices=Reply.choices,
        coerce=Reply,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Answer yes, maybe or no."),
    )
    guests = forms.IntegerField(
        required=False, error_messages={"invalid": f"Bring up to {MAX_GUESTS} guests."}
    )


class TickForm(ForSomebodyForm):
    option = forms.CharField(max_length=12, error_messages={"required": "Choose a date."})
    can = forms.BooleanField(required=False)


def usual_values() -> dict[str, Any]:
    """A new plan starts at the time and the place of the last one."""
    last = queries.plans().order_by("pk").last()
    return {"time": last.time, "place": last.place} if last else {"time": dt.time(19, 30)}
