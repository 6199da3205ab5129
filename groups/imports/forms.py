from django import forms

from groups.forms import Form


class UploadForm(Form):
    file = forms.FileField(
        help_text="A BG Stats export or shared play, or a sheet of plays. Up to 50 MB."
    )
    date_order = forms.ChoiceField(
        label="Dates such as 03/04/2026 are",
        choices=[("", "Work it out from the file"), ("dmy", "Day first"), ("mdy", "Month first")],
        required=False,
    )
