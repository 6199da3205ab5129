from django import forms

from groups.ui.forms import Form


class PromptForm(Form):
    """Confirms a delete or a restore of the version of a result that the page showed."""

    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
