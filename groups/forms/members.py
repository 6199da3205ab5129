from collections.abc import Iterable
from typing import Any

from django import forms

from groups import queries
from groups.models import Player, Role, User
from groups.names import PLAYER_NAME_LENGTH
from groups.ui.forms import Form, FormTokenField, NameField


class ClaimForm(Form):
    """Chooses which player a member is, or names a new one."""

    new_name = NameField(
        label="Not on the list? Add your name", max_length=PLAYER_NAME_LENGTH, required=False
    )
    field_order = ["player", "new_name"]

    def __init__(self, data: Any, user: User | None = None) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ModelChoiceField[Player](
            queries.claimable_players(user),
            label="Which player are you?",
            to_field_name="public_id",
            required=False,
            empty_label="None of these",
            error_messages={"invalid_choice": "Somebody has just claimed that player."},
        )
        self.order_fields(self.field_order)

    def clean(self) -> None:
        if self.cleaned_data.get("player") and self.cleaned_data.get("new_name"):
            self.add_error("new_name", "Pick a player or type a new name, but not both.")


class RequiredClaimForm(ClaimForm):
    """A `ClaimForm` that must be answered, for somebody who has already joined."""

    def clean(self) -> None:
        super().clean()
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("player", "Pick your player, or add your name below.")


class RoleForm(Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda value: Role(int(value)))

    def offer(self, roles: Iterable[Role]) -> None:
        """Show only these roles. The service refuses any other that is sent."""
        self.fields["role"].widget.choices = [(role.value, role.label) for role in roles]


class AssignForm(Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ModelChoiceField[Player](
            queries.all_players().filter(membership=None),
            label="Which player are they?",
            to_field_name="public_id",
            empty_label="Choose",
            help_text="This can be a retired player, or one kept for a former member.",
            error_messages={"invalid_choice": "Somebody has just claimed that player."},
        )


class PersonalLinkForm(Form):
    token = FormTokenField()
    # Whether the page said that a phone would be signed out.
    for_a_member = forms.BooleanField(required=False, widget=forms.HiddenInput)
