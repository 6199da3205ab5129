from typing import Any

from django import forms
from django.db.models import Q

from groups.forms.pieces import with_piece
from groups.models import Player
from groups.names import GAME_NAME_LENGTH, tidy
from groups.nights.forms.minutes import MinutesField
from groups.queries import all_players
from groups.ui.forms import Form, NameField, TickChips
from shelf.boxes import Box, expansions_of
from shelf.services import FIGURES, BoxEdit

MOST_PLAYERS = 999
MOST_NEW_EXPANSIONS = 100
THE_GROUP = "group"


class BoxForm(Form):
    """What adding a game and editing its box have in common."""

    least_players = forms.IntegerField(
        label="Fewest players", required=False, min_value=1, max_value=MOST_PLAYERS
    )
    most_players = forms.IntegerField(
        label="Most players", required=False, min_value=1, max_value=MOST_PLAYERS
    )
    minutes = MinutesField(
        label="Length in minutes",
        help_text="What the box says. After three timed plays, the shelf goes by those.",
    )
    owners = forms.MultipleChoiceField(label="Who owns it", required=False, widget=TickChips)
    expansions = forms.CharField(
        label="Add expansions",
        required=False,
        max_length=MOST_NEW_EXPANSIONS * GAME_NAME_LENGTH,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="One to a line.",
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        offered = Q(is_retired=False) | Q(public_id__in=initial["owners"])
        players = all_players().filter(offered)
        self._owners = {THE_GROUP: None, **{player.public_id: player for player in players}}
        owners: Any = self.fields["owners"]
        owners.choices = [
            (key, with_piece(who) if who else "The group") for key, who in self._owners.items()
        ]

    def clean_expansions(self) -> list[str]:
        lines = self.cleaned_data["expansions"].splitlines()
        if len(lines) > MOST_NEW_EXPANSIONS:
            raise forms.ValidationError(f"Add up to {MOST_NEW_EXPANSIONS} expansions at a time.")
        return [name for line in lines if (name := tidy(line))]

    def edit(self) -> BoxEdit:
        given = self.cleaned_data
        ticked, were_ticked = set(given["owners"]), set(given.get("owners_were", "").split())
        changed = (ticked ^ were_ticked) & self._owners.keys()
        return BoxEdit(
            {name: given[name] for name in FIGURES},
            {self._owners[key]: key in ticked for key in sorted(changed)},
            self._renamed(),
            given["expansions"],
        )

    def _renamed(self) -> dict[str, str]:
        return {}


class AddGameForm(BoxForm):
    game = NameField(label="Name", max_length=GAME_NAME_LENGTH)

    def __init__(self, data: Any, name: str, player: Player | None) -> None:
        super().__init__(data, {"game": name, "owners": [player.public_id] if player else []})


class EditBoxForm(BoxForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    # Only the ticks that differ from these are saved, so nobody's "I own this" is undone unseen.
    owners_were = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, box: Box) -> None:
        owners = [owner.public_id for owner in box.owners] + [THE_GROUP] * box.is_the_groups
        initial = {name: getattr(box.game, name) for name in (*FIGURES, "version")}
        super().__init__(data, {**initial, "owners": owners, "owners_were": " ".join(owners)})
        self._expansions = {
            f"expansion_{first.public_id}": first for first, *_ in expansions_of(box.game).values()
        }
        for name, expansion in self._expansions.items():
            self.fields[name] = NameField(
                label="Expansion",
                required=False,
                max_length=GAME_NAME_LENGTH,
                initial=expansion.name,
            )
            # One that was added since the form was opened must not read as cleared.
            if self.is_bound and name not in self.data:
                self.replace(name, expansion.name)

    def expansion_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._expansions]

    def _renamed(self) -> dict[str, str]:
        return {
            expansion.public_id: self.cleaned_data[name]
            for name, expansion in self._expansions.items()
            if self.cleaned_data[name] != expansion.name
        }
