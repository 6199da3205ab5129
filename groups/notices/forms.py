"""Forms for a person's notices, a browser's subscription and a group's chat."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget

from groups.models import Group
from groups.notices import catalogue
from groups.notices.models import ADDRESS_LENGTH, Chat, Preferences, Service, Way
from groups.notices.quiet_hours import QuietHours
from groups.ui.forms import Form, time_zones

# A kind's tick box under each column's name.
Row = Sequence[tuple[str, BoundWidget]]


class TimeField(forms.TimeField):
    widget = forms.TimeInput(format="%H:%M", attrs={"type": "time"})


class KindsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


class PreferencesForm(Form):
    # Which columns of ticks the page had, since a box that is not ticked sends nothing.
    ways = forms.MultipleChoiceField(
        choices=[(way, way) for way in (Way.PUSH.value, Way.MAIL.value)],
        widget=forms.MultipleHiddenInput,
    )
    push = KindsField(label="Phone", required=False)
    mail = KindsField(label="E-mail", required=False)
    remind_at = TimeField(
        label="Remind me of the puzzles at", help_text="Only if the puzzles are ticked."
    )
    quiet_from = TimeField(label="From", required=False)
    quiet_until = TimeField(label="Until", required=False)
    time_zone = forms.ChoiceField(label="Your time zone", choices=time_zones)

    def __init__(self, data: Any, preferences: Preferences, groups: Sequence[Group]) -> None:
        self.kinds = catalogue.choices(Way.PUSH)
        self._in_use = {key for group in groups for key in catalogue.kinds(group)}
        self.shown = [Way.PUSH.value, *([Way.MAIL.value] if preferences.takes_mail else [])]
        times = ("remind_at", "quiet_from", "quiet_until", "time_zone")
        initial = {name: getattr(preferences, name) for name in times} | {"ways": self.shown}
        super().__init__(data, initial=initial)
        for way in (Way.PUSH.value, Way.MAIL.value):
            self.fields[way].choices = [(kind.key, kind.label) for kind in self.kinds]  # type: ignore[attr-defined]
            self.initial[way] = [k.key for k in self.kinds if k.is_wanted(preferences, way)]

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[way] for way in self.shown]

    @property
    def rows(self) -> list[Row]:
        return [row for key, row in self._rows() if key in self._in_use or not self._in_use]

    @property
    def unused_rows(self) -> list[Row]:
        """Of the activities that none of their groups has. Somebody in no group has none."""
        return [row for key, row in self._rows() if self._in_use and key not in self._in_use]

    def _rows(self) -> Iterator[tuple[str, Row]]:
        boxes = ([(str(column.label), box) for box in column] for column in self.columns)
        return zip((kind.key for kind in self.kinds), zip(*boxes, strict=True), strict=True)

    def clean(self) -> dict[str, Any]:
        """Gives what `services.preferences.choose` takes."""
        data = self.cleaned_data
        if self.errors:
            return data
        ticked = {way: data.pop(way) for way in (Way.PUSH.value, Way.MAIL.value)}
        data["kinds"] = {
            way: {kind.key: kind.key in ticked[way] for kind in self.kinds}
            for way in data.pop("ways")
        }
        self._check_times(data)
        return data

    @property
    def sets_time_in_vain(self) -> bool:
        """Whether a valid form changes the time of a reminder that it does not ask for."""
        return "remind_at" in self.changed_data and not self._is_reminded

    @property
    def _is_reminded(self) -> bool:
        unusual = [kind.key for kind in self.kinds if not kind.is_usual]
        return any(ticks[key] for ticks in self.cleaned_data["kinds"].values() for key in unusual)

    def _check_times(self, data: dict[str, Any]) -> None:
        start, end = data["quiet_from"], data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Give both times, or neither.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "Give two different times.")
        elif self._is_reminded and QuietHours(start, end, UTC).covers(data["remind_at"]):
            self.add_error("remind_at", "That is in your quiet hours.")


class SubscriptionForm(Form):
    """What a browser's `PushSubscription` holds: a P-256 point and 16 bytes, in Base64."""

    endpoint = forms.CharField(max_length=ADDRESS_LENGTH)
    p256dh = forms.RegexField(r"^B[A-Za-z0-9_-]{86}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")


class SecretInput(forms.TextInput):
    """Never filled in. As a password's box, browsers would offer to remember it."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(Form):
    address = forms.CharField(
        label="Webhook address",
        max_length=ADDRESS_LENGTH,
        widget=SecretInput({"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}),
    )


class TelegramForm(WebhookForm):
    room = forms.RegexField(
        r"^(-?[0-9]{1,20}|@[A-Za-z0-9_]{4,32})\Z",
        label="Chat's id",
        strip=True,
        error_messages={"invalid": "Give a number such as -1001234567890, or a name like @club."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["address"].label = "Bot's token"

    def clean_address(self) -> str:
        """A whole address is for a Bot API server that the operator has listed."""
        token: str = self.cleaned_data["address"]
        return token if "://" in token else f"https://api.telegram.org/bot{token}/sendMessage"


def connection_form(service: Service, data: Any) -> WebhookForm:
    form = TelegramForm if service == Service.TELEGRAM else WebhookForm
    return form(data, auto_id=f"{service}-%s")


class ChatKindsForm(Form):
    kinds = KindsField(label="What it is told", required=False)

    def __init__(self, data: Any, group: Group, chat: Chat | None) -> None:
        offered = catalogue.choices(Way.CHAT, group)
        wanted = [kind.key for kind in offered if chat and kind.key not in chat.muted]
        super().__init__(data, initial={"kinds": wanted})
        self.fields["kinds"].choices = [(kind.key, kind.label) for kind in offered]  # type: ignore[attr-defined]
