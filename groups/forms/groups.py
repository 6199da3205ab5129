"""Forms for starting a group, its settings and its players."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.html import format_html

from groups.activities import every_activity
from groups.names import PLAYER_NAME_LENGTH
from groups.services.groups import DEFAULT_TIME_ZONE
from groups.ui.forms import (
    Form,
    FormTokenField,
    JSONField,
    NameField,
    NamesField,
    TickChips,
    time_zones,
)

TIME_ZONE_HELP = "Days, nights and seasons end by this clock."


def activity_choices() -> list[tuple[str, str]]:
    return [
        (key, format_html("<span><b>{}</b><small>{}</small></span>", each.name, each.blurb))
        for key, each in every_activity().items()
    ]


class GroupForm(Form):
    name = NameField(label="Group's name", max_length=80)
    activities = forms.MultipleChoiceField(
        label="What do you play?",
        choices=activity_choices,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one activity."},
    )

    def __init__(self, *args: Any, is_new: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_ups = {
            key: set_up
            for key, activity in every_activity().items()
            if (set_up := activity.set_up) and (is_new or not set_up.is_done())
        }
        for set_up in self.set_ups.values():
            self.fields[set_up.name] = forms.MultipleChoiceField(
                label=set_up.label,
                help_text=set_up.help_text,
                choices=set_up.choices,
                initial=set_up.initial,
                required=False,
                widget=TickChips,
            )

    @property
    def activity_boxes(self) -> list[tuple[BoundWidget, forms.BoundField | None]]:
        """Each activity's tick box, and the question that goes under it."""
        questions = {key: self[set_up.name] for key, set_up in self.set_ups.items()}
        return [(box, questions.get(box.data["value"])) for box in self["activities"]]

    def clean(self) -> dict[str, Any]:
        """Gathers the answers under one key, as the services take them."""
        data = self.cleaned_data
        data["answers"] = {key: data.pop(each.name, []) for key, each in self.set_ups.items()}
        return data


class StartForm(GroupForm):
    own_name = NameField(
        label="Your name",
        max_length=PLAYER_NAME_LENGTH,
        required=False,
        help_text="As it should appear on the tables. Leave it empty if you only keep the score.",
    )
    players = NamesField(
        label="The other players",
        required=False,
        help_text="One name to a line. They need no account, and you can add more later.",
    )
    time_zone = forms.ChoiceField(
        choices=time_zones, required=False, initial=DEFAULT_TIME_ZONE, help_text=TIME_ZONE_HELP
    )
    token = FormTokenField()

    def clean_time_zone(self) -> str:
        return self.cleaned_data["time_zone"] or DEFAULT_TIME_ZONE


class SettingsForm(GroupForm):
    time_zone = forms.ChoiceField(
        choices=time_zones, help_text=f"{TIME_ZONE_HELP} A change applies to past days too."
    )
    is_public = forms.BooleanField(
        label="Anyone with the address can read the tables",
        required=False,
        help_text="The public never sees notes, flags, the change log or e-mail addresses.",
    )
    started_from = JSONField(widget=forms.HiddenInput)

    def __init__(self, data: Any, current: dict[str, Any]) -> None:
        super().__init__(data, is_new=False, initial={**current, "started_from": current})


class PlayerForm(Form):
    name = NameField(max_length=PLAYER_NAME_LENGTH)
    is_retired = forms.BooleanField(
        label="Retired",
        required=False,
        help_text="They no longer appear on forms or in the ratings. Their results stay.",
    )
    was_called = NameField(widget=forms.HiddenInput)


class PlayersForm(Form):
    players = NamesField(label="Add players", help_text="One name to a line.")
