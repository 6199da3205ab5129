"""The rows of a match's form: one for each game, with fields named like `game3-winner`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from backgammon.forms.common import CubeField, ResultField
from backgammon.inputs import MatchGame
from groups.ui.forms import DateField
from scoring.backgammon import Result
from scoring.matches import Score

_FIELD = re.compile(r"game([0-9]{1,6})-(\w+)")


class GameRowForm(forms.Form):
    """One game of a match. With nothing chosen, it is a row that was not used."""

    winner = forms.TypedChoiceField(
        choices=[(0, "first"), (1, "second")], coerce=int, required=False, empty_value=None
    )
    result = ResultField()
    cube = CubeField(forms.Select)
    # Not a third choice of winner, which an arrow key would pick in passing.
    removed = forms.BooleanField(
        required=False, widget=forms.CheckboxInput(attrs={"aria-label": "Remove this game"})
    )

    def __init__(self, data: Any, number: int | str, *, strict: bool = False) -> None:
        """Only a `strict` row minds being half filled in."""
        super().__init__(data, prefix=f"game{number}")
        self.strict = strict

    def value(self, name: str) -> Any:
        """A field's value, or None if it has no good one."""
        return self.cleaned_data.get(name) if self.is_bound and name not in self.errors else None

    @property
    def is_removed(self) -> bool:
        return bool(self.value("removed"))

    @property
    def is_begun(self) -> bool:
        chosen = self.value("winner"), self.value("result"), self.value("cube")
        return self.is_bound and chosen != (None, Result.SINGLE, 1)

    @property
    def stays(self) -> bool:
        """Whether it is drawn again when the form comes back."""
        return bool(self.errors) or (self.is_begun and not self.is_removed)

    def clean(self) -> None:
        if self.strict and self.is_begun and not self.is_removed and self.value("winner") is None:
            self.add_error("winner", "Say who won this game, or remove it.")

    def game(self) -> MatchGame | None:
        facts = self.value("winner"), self.value("result"), self.value("cube")
        return None if None in facts or self.is_removed else MatchGame(*facts)

    def score_before(self) -> tuple[int, int] | None:
        """The score that was noted before this game, in place of the games that led to it."""
        points = self.value("first_before"), self.value("second_before")
        return None if None in points else points


class CorrectedRowForm(GameRowForm):
    """A row in a correction, which also has the game's id, its date and any score before it."""

    id = forms.CharField(required=False, widget=forms.HiddenInput)
    date = DateField(
        label="Played on", required=False, help_text="Leave it empty for the match's last day."
    )
    first_before = forms.IntegerField(required=False, min_value=0)
    second_before = forms.IntegerField(required=False, min_value=0)

    @property
    def is_begun(self) -> bool:
        return super().is_begun or bool(self.value("date"))

    @property
    def stays(self) -> bool:
        """Even a removed one, so that it can be brought back."""
        return True

    def clean(self) -> None:
        super().clean()
        if (self.value("first_before") is None) != (self.value("second_before") is None):
            self.add_error(None, "Give both scores before this game, or neither.")


@dataclass(frozen=True)
class Row:
    """A game's form as it is drawn, with its number and the running score."""

    number: int
    form: GameRowForm
    before: Score | None = None  # None until the match has a length
    is_last: bool = False

    @property
    def after(self) -> Score | None:
        game = self.form.game()
        return self.before.after(*game) if self.before and game else None

    @property
    def is_spare(self) -> bool:
        """Whether it waits for a game that will not come, as the match is over."""
        return (
            self.is_last and not self.form.is_begun and bool(self.before and self.before.finished)
        )


def row_data(number: int, **values: object) -> dict[str, Any]:
    return {f"game{number}-{name}": value for name, value in values.items()}


def rows_in(data: Mapping[str, Any]) -> list[int]:
    """The numbers of the rows that were sent. Removed rows leave gaps."""
    return sorted({int(field[1]) for field in map(_FIELD.fullmatch, data) if field})


def with_row_inserted(data: QueryDict, *, before: str) -> QueryDict:
    """The same data with an empty row ahead of the one whose prefix is `before`, on its day."""
    at = next((number for number in rows_in(data) if before == f"game{number}"), None)
    if at is None:
        return data
    moved = QueryDict(mutable=True)
    for name in data:
        field, value = _FIELD.fullmatch(name), data.get(name, "")
        # A score noted before that row stays ahead of the new one.
        if field and int(field[1]) >= at + field[2].endswith("_before"):
            moved.update(row_data(int(field[1]) + 1, **{field[2]: value}))
        else:
            moved.update({name: value})
    moved.update(row_data(at, result=Result.SINGLE, cube=1, date=data.get(f"{before}-date", "")))
    return moved
