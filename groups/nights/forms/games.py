from typing import Any

from django import forms

from groups.names import GAME_NAME_LENGTH
from groups.nights.models import SCORINGS, Game
from groups.ui.forms import DecimalField, Form, NameField
from scoring.plays import Scoring


class GameForm(Form):
    name = NameField(max_length=GAME_NAME_LENGTH)
    complexity = DecimalField(
        decimal_places=4,
        widget=forms.NumberInput(attrs={"step": "any", "min": 1, "max": 5}),
        help_text="From 1 to 5, like BoardGameGeek's weight. Heavier games move ratings more.",
    )
    points_per_player = DecimalField(
        decimal_places=4,
        widget=forms.NumberInput(attrs={"step": "any", "min": 0}),
        help_text="What turning up pays, and what each person beaten adds.",
    )
    scoring = forms.ChoiceField(
        label="Usual scoring",
        choices=[
            (value, "Co-op" if value == Scoring.CO_OP_WON else label)
            for value, label in SCORINGS.items()
            if value != Scoring.CO_OP_LOST
        ],
    )
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, initial={**game.snapshot(), "version": game.version})
