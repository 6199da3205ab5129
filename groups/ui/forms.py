"""The base form, and the fields and widgets that every app's forms share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.validators import MaxLengthValidator
from django.forms.fields import InvalidJSONInput
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from groups.errors import Confirmed, Conflict, NeedsConfirming, Refused
from groups.json_input import parse_json
from groups.names import GAME_NAME_LENGTH, UNTIDY_ALLOWANCE, tidy


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None when the form is only being shown."""
    return request.POST if request.method == "POST" else None


def new_form_token() -> str:
    return secrets.token_urlsafe(12)


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"Factory", "localtime"})
    return [(name, name.replace("_", " ")) for name in names]


class Form(forms.Form):
    """A form that can show a service's refusal beside the field that caused it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.warnings: list[str] = []
        self.warnings_key = ""
        self.conflict = False

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Call services inside this. If one refuses, the block ends and the form says why."""
        try:
            yield
        except NeedsConfirming as question:
            self.warnings, self.warnings_key = question.warnings, question.key
        except Refused as refusal:
            self.conflict = isinstance(refusal, Conflict)
            self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))
            if self.conflict and "token" in self.fields:
                self.replace("token", new_form_token())  # sent again, it then makes something new

    @property
    def confirmed(self) -> Confirmed:
        """What was agreed to by the button that `forms/problems.html` puts under warnings."""
        return "confirmed" in self.data and (self.data.get("warnings_key") or True)

    @property
    def status(self) -> int:
        return 409 if self.conflict else 200

    def replace(self, name: str, value: object) -> None:
        """Change one submitted value before the form is shown again."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        data[self.add_prefix(name)] = str(value)
        self.data = data


class FormTokenField(forms.CharField):
    """Lets a create form be sent twice and saved once."""

    def __init__(self) -> None:
        super().__init__(initial=new_form_token, max_length=40, widget=forms.HiddenInput)


class NameField(forms.CharField):
    """One tidied line. What is far too long is refused before any work is done on it."""

    def to_python(self, value: Any) -> str:
        text, limit = super().to_python(value) or "", self.max_length or GAME_NAME_LENGTH
        if len(text) > limit * UNTIDY_ALLOWANCE:
            MaxLengthValidator(limit)(text)
        return tidy(text)


class NamesField(forms.Field):
    """Names pasted one to a line, or on one line with commas."""

    widget = forms.Textarea(attrs={"rows": 5})
    LIMIT = 2000

    def to_python(self, value: Any) -> list[str]:
        if len(value or "") > self.LIMIT * GAME_NAME_LENGTH:
            raise forms.ValidationError(
                f"That is too long. Add up to {self.LIMIT:,} names at a time."
            )
        lines = [name for line in (value or "").splitlines() if (name := tidy(line))]
        names = [name for part in self.split(lines) if (name := tidy(part))]
        if len(names) > self.LIMIT:
            raise forms.ValidationError(f"Add up to {self.LIMIT:,} names at a time.")
        return names

    def split(self, lines: list[str]) -> list[str]:
        return lines[0].split(",") if len(lines) == 1 else lines


class DecimalField(forms.DecimalField):
    def to_python(self, value: Any) -> Any:
        number: Any = super().to_python(value)
        # Zero passes every check whatever its exponent, which a database may not be able to hold.
        return Decimal(0) if number is not None and number.is_zero() else number


class JSONField(forms.JSONField):
    """Django's own lets a `RecursionError` out, both when it cleans and when it is shown again."""

    def to_python(self, value: Any) -> Any:
        try:
            return parse_json(value) if value else None
        except ValueError:
            raise forms.ValidationError(self.error_messages["invalid"], "invalid") from None

    def bound_data(self, data: Any, initial: Any) -> Any:
        try:
            return self.to_python(data)
        except forms.ValidationError:
            return InvalidJSONInput(data)


class DateField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})


class Chips(forms.RadioSelect):
    """`forms/field.html` knows these widgets by name, and draws them as one-tap choices."""


class TickChips(forms.CheckboxSelectMultiple):
    """Chips of which several can be chosen."""
