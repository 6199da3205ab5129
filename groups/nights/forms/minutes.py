"""The box for the length of a play."""

from typing import Any

from django import forms

from groups.errors import Refused
from groups.nights.models import MOST_MINUTES
from groups.nights.readers.minutes import parse_minutes


class MinutesField(forms.Field):
    """Takes whatever an import does, such as 90, 1h 30 or 1:30, and gives whole minutes."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_python(self, value: Any) -> int | None:
        if value is None or not (typed := str(value).strip()):
            return None
        try:
            minutes = parse_minutes(typed)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if minutes is None:
            raise forms.ValidationError(f"A play can last from 1 to {MOST_MINUTES:,} minutes.")
        return minutes
