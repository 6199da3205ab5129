from typing import Any

from django import forms

from groups.models import Player
from groups.queries import all_players
from groups.ui.forms import DecimalField, Form

SEATS = 6


class PairForm(Form):
    """Chooses the two players of a head-to-head."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        players = {player.public_id: player for player in all_players()}
        choices = [("", "Choose a player"), *((key, p.name) for key, p in players.items())]
        for name, label in (("a", "Player"), ("b", "Against")):
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=choices, coerce=players.__getitem__, required=False
            )

    def clean(self) -> None:
        if self.cleaned_data.get("a") and self.cleaned_data["a"] == self.cleaned_data.get("b"):
            self.add_error("b", "Choose two different players.")

    @property
    def pair(self) -> tuple[Player, Player] | None:
        if self.is_valid() and self.cleaned_data["a"] and self.cleaned_data["b"]:
            return self.cleaned_data["a"], self.cleaned_data["b"]
        return None


class CalculatorForm(Form):
    """The scoring page's calculator. A row with no place is an empty seat."""

    complexity = DecimalField(min_value=1, max_value=5, decimal_places=4)
    per_player = DecimalField(
        label="Points per player", min_value=0, max_value=1000, decimal_places=4
    )
    winner_only = forms.BooleanField(label="Winner only", required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for n in range(1, SEATS + 1):
            for name, low, high in (("rating", 0, 5000), ("place", 1, SEATS)):
                self.fields[f"{name}{n}"] = forms.IntegerField(
                    min_value=low,
                    max_value=high,
                    label=f"Seat {n}'s {name}",
                    required=False,
                    widget=forms.NumberInput(attrs={"aria-label": f"Seat {n}'s {name}"}),
                )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"rating{n}"], self[f"place{n}"]) for n in range(1, SEATS + 1)]

    @property
    def seats(self) -> list[tuple[int | None, int]]:
        """Each filled row's rating and place."""
        data = self.cleaned_data
        return [(data[r.name], data[p.name]) for r, p in self.rows if data[p.name]]

    def clean(self) -> None:
        if not self.errors and len(self.seats) < 2:
            raise forms.ValidationError("Give at least two seats a place.")
