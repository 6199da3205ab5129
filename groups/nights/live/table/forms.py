from django import forms

from groups.nights.forms.seats import SeatForm
from groups.nights.inputs import SeatInput
from groups.nights.live.forms import person_in
from groups.nights.live.models import Chair
from groups.ui.forms import Form


class LatecomerForm(SeatForm):
    """Seats one more person. A tapped name, in `picked`, outranks a typed one."""

    picked = SeatForm.base_fields["name"]
    seats_seen = forms.IntegerField(min_value=0)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("picked"):
            data["name"] = data["picked"]
        elif data.get("name") == "":
            self.add_error("name", "Who has arrived? Tap a name, or type one.")

    @property
    def person(self) -> SeatInput:
        return person_in(self)


class ChairForm(Form):
    """Says that somebody has left, is off the sheet, or is back."""

    seat = forms.IntegerField()
    becomes = forms.TypedChoiceField(choices=Chair.Status.choices, coerce=Chair.Status)
