"""The rows of the record form: one for each person at the table."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from groups.errors import Refused
from groups.imports.files import MAX_SEATS
from groups.imports.values import parse_score
from groups.names import GUEST, PLAYER_NAME_LENGTH
from groups.nights.models import DETAIL_LENGTH, TEAM_LENGTH
from groups.ui.forms import Form, NameField

# "Guest", or "Guest (Ann)" for one whose name is noted but who joins no table.
_GUEST = re.compile(rf"{GUEST}(?: \((.*)\))?", re.IGNORECASE)


class ScoreField(forms.Field):
    def to_python(self, value: Any) -> Decimal | None:
        try:
            return parse_score(value or "")
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class SeatForm(Form):
    name = NameField(required=False, max_length=PLAYER_NAME_LENGTH + len(f"{GUEST} ()"))
    score = ScoreField(required=False)
    place = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_SEATS,
        error_messages={
            "min_value": "Places start at 1.",
            "max_value": f"Places go up to {MAX_SEATS}.",
            "invalid": "A place is a whole number, such as 1 or 2.",
        },
    )
    won = forms.BooleanField(required=False)
    team = NameField(required=False, max_length=TEAM_LENGTH)
    role = NameField(required=False, max_length=DETAIL_LENGTH)
    started = forms.BooleanField(required=False)

    def __init__(self, *args: Any, hidden: frozenset[str] = frozenset(), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.hidden = hidden

    def clean(self) -> None:
        # What was typed before the scoring was changed cannot be seen, so it must not count.
        for name in self.hidden:
            self.errors.pop(name, None)
            self.cleaned_data[name] = "" if name == "team" else None
        data = self.cleaned_data
        if data.get("name") == "" and (
            data.get("score") is not None or data.get("won") or data.get("place")
        ):
            self.add_error("name", "Whose result is this? Give a name, or type Guest.")

    @property
    def guest_name(self) -> str | None:
        """None unless this is a guest."""
        match = _GUEST.fullmatch(self.cleaned_data["name"])
        return (match[1] or "") if match else None


SeatFormSet = forms.formset_factory(
    SeatForm, extra=0, max_num=MAX_SEATS + 10, absolute_max=MAX_SEATS + 10, validate_max=True
)
