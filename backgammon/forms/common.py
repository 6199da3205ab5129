"""What the forms for games and for matches share."""

import datetime as dt
from typing import Any

from django import forms
from django.http import QueryDict

from backgammon import queries
from backgammon.inputs import Side, check_cube, side_named
from groups.access.actors import Actor
from groups.errors import Refused
from groups.forms.pieces import with_piece
from groups.names import PLAYER_NAME_LENGTH
from groups.queries import current_players
from groups.ui.forms import DateField, Form, FormTokenField, NameField
from groups.ui.wording import day
from scoring.backgammon import CUBES, Level, Result

OPPONENT_CHIPS = 10
NAMES_OFFERED = 300
RESULTS = [(result.value, result.title()) for result in Result]
CUBE_CHOICES = [(cube, str(cube)) for cube in CUBES]

# An opponent chip's value starts with one of these, since a player may be called anything.
_PERSON, _COMPUTER, _TYPED = "person:", "computer:", "typed"


def chip_for(side: Side) -> str:
    return f"{_COMPUTER}{side.level}" if side.level else f"{_PERSON}{side.name}"


class ResultField(forms.TypedChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=RESULTS, coerce=Result, initial=Result.SINGLE.value, **options)


class CubeField(forms.IntegerField):
    """Not a choice field, so that a cube of 3 is told what is wrong with it."""

    def __init__(self, widget: type[forms.Select | forms.RadioSelect]) -> None:
        super().__init__(initial=1, widget=widget(choices=CUBE_CHOICES))

    def validate(self, value: int) -> None:
        super().validate(value)
        try:
            check_cube(value)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class EntryForm(Form):
    """A form for a game or a match, which can be previewed before it is saved."""

    token = FormTokenField()
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    date = DateField()
    opened_on = DateField(required=False, widget=forms.HiddenInput)

    @property
    def previewing(self) -> bool:
        return "preview" in self.data or "insert" in self.data

    def known(self, name: str) -> Any:
        """A field's value, or None if it has no good one yet."""
        if not self.is_bound:
            return self.initial.get(name)
        return None if name in self.errors else self.cleaned_data.get(name)

    def midnight_warnings(self, today: dt.date) -> list[str]:
        """A warning if the form was left open past midnight, and its date was not changed."""
        date = self.cleaned_data["date"]
        if date != self.cleaned_data["opened_on"] or date >= today:
            return []
        return [
            f"This form was opened on {day(date)}, and still has that date. "
            f"If you played today, change it to {day(today)}."
        ]


class PairForm(EntryForm):
    """Adds the choice of the two sides."""

    player = NameField(
        error_messages={"required": "Say who played."},
        max_length=PLAYER_NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "players", "autocomplete": "off"}),
    )
    opponent = forms.CharField(required=False)
    someone = NameField(
        label="Their name",
        required=False,
        max_length=PLAYER_NAME_LENGTH,
        help_text="A new name adds a player.",
        widget=forms.TextInput(attrs={"list": "players", "autocomplete": "off"}),
    )

    def __init__(self, data: QueryDict | None, initial: dict[str, Any], actor: Actor) -> None:
        super().__init__(data, initial={"player": actor.player or "", **initial})
        self.actor = actor

    def people(self) -> list[tuple[str, str]]:
        """The opponent chips. Whoever is chosen has one, even if they would not be offered."""
        likely = queries.likely_opponents(self.actor.player, OPPONENT_CHIPS)
        chips: dict[str, str] = {
            chip_for(Side(player.name)): with_piece(player) for player in likely
        }
        chosen = self["opponent"].value() or ""
        if chosen.startswith(_PERSON):
            chips.setdefault(chosen, chosen.removeprefix(_PERSON))
        return list(chips.items())

    def computers(self) -> list[tuple[str, str]]:
        return [(chip_for(Side(level=level)), level.title()) for level in Level]

    def names(self) -> list[str]:
        return list(current_players().values_list("name", flat=True)[:NAMES_OFFERED])

    def clean_player(self) -> Side:
        name = self.cleaned_data["player"]
        return Side(name) if name == str(self.initial["player"]) else _typed(name)

    def clean_opponent(self) -> Side:
        chip = self.cleaned_data["opponent"]
        levels = {chip_for(Side(level=level)): level for level in Level}
        if chip in levels:
            return Side(level=levels[chip])
        if chip.startswith(_PERSON):
            return Side(chip.removeprefix(_PERSON))
        if chip in ("", _TYPED) and (name := self["someone"].value() or "").strip():
            return _typed(name)
        raise forms.ValidationError("Choose the opponent, or type their name.")


def _typed(name: str) -> Side:
    try:
        return side_named(name)
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None
