"""The form that keeps a trial."""

from typing import Any, cast

from django import forms
from django.db.models import TextChoices

from groups.access.actors import Actor
from groups.models import Group
from groups.names import PLAYER_NAME_LENGTH
from groups.ui.forms import Form, NameField


class Keeping(TextChoices):
    ALL = "all", "Keep everything, invented players and all"
    PEOPLE = "people", "Start afresh, with no invented players"
    NOTHING = "nothing", "Let the group go. I only want an account"


class KeepForm(Form):
    name = NameField(label="Group's name", max_length=80)
    own_name = NameField(label="Your name", max_length=PLAYER_NAME_LENGTH)
    keeping = forms.ChoiceField(
        label="What should stay?",
        choices=Keeping.choices,
        initial=Keeping.ALL,
        widget=forms.RadioSelect,
        help_text="Starting afresh deletes every result, game and plan, your own included, and "
        "resets the rules. Members stay, as do players that you added or renamed.",
    )

    def __init__(self, data: Any, group: Group, actor: Actor) -> None:
        super().__init__(data, initial={"name": group.name, "own_name": actor.player})
        if actor.player is None:
            del self.fields["own_name"]
        if not (actor.user and actor.user.is_passwordless):
            cast(forms.ChoiceField, self.fields["keeping"]).choices = Keeping.choices[:-1]
