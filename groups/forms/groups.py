from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.html import format_html

from groups.activities import every_activity
from groups.forms import Form, NameField, NamesField, TokenField
from groups.names import PLAYER_NAME_LENGTH


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"Factory", "localtime"})
    return [(name, name.replace("_", " ")) for name in names]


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
    token = TokenField()


class SettingsForm(GroupForm):
    time_zone = forms.ChoiceField(
        choices=time_zones, help_text="Days, nights and seasons end by this clock."
    )
    is_public = forms.BooleanField(
        label="Anyone with the address can read the tables",
        required=False,
        help_text="The public never sees notes, flags, the change log or e-mail addresses.",
    )
    started_from = forms.JSONField(widget=forms.HiddenInput)

    def __init__(self, data: Any, current: dict[str, Any]) -> None:
        super().__init__(data, initial={**current, "started_from": current})


class PlayerForm(Form):
    name = NameField(max_length=PLAYER_NAME_LENGTH)
    is_retired = forms.BooleanField(
        label="Retired",
        required=False,
        help_text="They leave the pickers and the current ratings, and stay in history.",
    )
    was_called = NameField(widget=forms.HiddenInput)


class PlayersForm(Form):
    players = NamesField(label="Add players", help_text="One name to a line.")
