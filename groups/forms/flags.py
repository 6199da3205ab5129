from django import forms

from groups.ui.forms import Form


class FlagForm(Form):
    note = forms.CharField(
        label="What is wrong?",
        max_length=500,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="Only members see this.",
    )


class AnswerForm(Form):
    answer = forms.CharField(
        label="Your answer",
        max_length=500,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="Optional. It goes in the change log, and in the notice to whoever flagged it.",
    )
