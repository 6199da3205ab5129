from django import forms

from groups.api.models import TOKEN_NAME_LENGTH
from groups.ui.forms import Form, FormTokenField, NameField


class TokenForm(Form):
    name = NameField(
        max_length=TOKEN_NAME_LENGTH,
        help_text="The program that will use it. The change log shows this name.",
    )
    can_write = forms.BooleanField(
        label="Let it record, correct and delete results",
        required=False,
        help_text="Otherwise it can only read.",
    )
    token = FormTokenField()
