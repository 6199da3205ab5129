"""The form that sets the complexity of the most played games."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Count, Q, QuerySet
from django.http import QueryDict

from groups.nights import queries
from groups.nights.models import Game
from groups.ui.forms import DecimalField, Form
from scoring.rating import DEFAULT_COMPLEXITY

GAMES_OFFERED = 10

_RANGE = "Complexity runs from 1 to 5."


def games_to_weigh() -> list[Game]:
    """The most played of those that still have the default complexity."""
    unset = queries.games().filter(complexity=DEFAULT_COMPLEXITY)
    return list(_most_played(unset))


def _most_played(games: QuerySet[Game]) -> QuerySet[Game]:
    rated = Count("plays", filter=Q(plays__deleted_at=None, plays__rated=True))
    counted = games.annotate(play_count=rated).filter(play_count__gt=0)
    return counted.order_by("-play_count", "name_key")[:GAMES_OFFERED]


class _ComplexityField(DecimalField):
    def to_python(self, value: Any) -> Any:
        # Many phones' number pads have a comma, and no point.
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class ComplexitiesForm(Form):
    """A field for each game, named by its public id. A blank one is left as it is."""

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        if data is None:
            self.games = games_to_weigh()
        else:
            # Those that were shown, which may no longer be the ones to offer.
            posted = [name for name in data if name.isalnum()]
            self.games = list(_most_played(queries.games().filter(public_id__in=posted)))
        for game in self.games:
            self.fields[game.public_id] = _ComplexityField(
                label=game.name,
                required=False,
                min_value=1,
                max_value=5,
                decimal_places=4,
                widget=forms.TextInput(
                    attrs={"inputmode": "decimal", "placeholder": DEFAULT_COMPLEXITY}
                ),
                error_messages=dict.fromkeys(("min_value", "max_value"), _RANGE),
            )

    def rows(self) -> Iterator[tuple[Game, forms.BoundField]]:
        return ((game, self[game.public_id]) for game in self.games)

    def complexities(self) -> dict[Game, Decimal]:
        given = {game: self.cleaned_data[game.public_id] for game in self.games}
        return {game: complexity for game, complexity in given.items() if complexity}
