"""The record form's optional part: the place, minutes, variant, expansions, roles and starter."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms

from groups.names import GAME_NAME_LENGTH, tidy
from groups.nights import queries
from groups.nights.forms.minutes import MinutesField
from groups.nights.forms.seats import SeatForm
from groups.nights.inputs import PlayInput
from groups.nights.models import DETAIL_LENGTH, Expansion, Play, Seat
from groups.nights.services.details import MOST_EXPANSIONS
from groups.ui.forms import Form, NameField

# Places, variants and roles are offered from this many of the latest plays.
RECENT = 200


class DetailsForm(Form):
    """`PlayForm` extends this. The role and the start are fields of each of its `seats`."""

    seats: "forms.BaseFormSet[SeatForm]"

    location = NameField(
        label="Where",
        required=False,
        max_length=DETAIL_LENGTH,
        widget=forms.TextInput(attrs={"list": "locations", "autocomplete": "off"}),
        help_text="Only members see it.",
    )
    minutes = MinutesField()
    variant = NameField(
        required=False,
        max_length=DETAIL_LENGTH,
        widget=forms.TextInput(attrs={"list": "variants", "autocomplete": "off"}),
        help_text="A board, map or scenario.",
    )
    expansions = forms.CharField(
        required=False,
        max_length=MOST_EXPANSIONS * (GAME_NAME_LENGTH + len("\r\n")),
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="One to a line.",
    )

    @property
    def has_details(self) -> bool:
        own = [self[name] for name in DetailsForm.base_fields]
        of_seats = [seat[name] for seat in self.seats for name in ("role", "started")]
        return any(field.value() for field in (*own, *of_seats))

    @cached_property
    def offers(self) -> dict[str, Any]:
        """What has been entered before: the `locations`, and the rest by game."""
        latest = queries.plays().reverse().values_list("pk", "game__name", "location", "variant")
        plays = list(latest[:RECENT])
        roles = Seat.objects.filter(play__in=[pk for pk, *_ in plays]).exclude(role="")
        expansions = Expansion.objects.select_related("game__merged_into")
        return {
            "locations": list(dict.fromkeys(place for _, _, place, _ in plays if place)),
            "by_game": {
                "variants": _by_game((game, variant) for _, game, _, variant in plays if variant),
                "roles": _by_game(roles.values_list("play__game__name", "role")),
                "expansions": _by_game((each.game.current.name, each.name) for each in expansions),
            },
        }

    def with_details(self, play: PlayInput, rows: Sequence[SeatForm]) -> PlayInput:
        """`rows` are the forms of its seats. A post without these fields leaves them unsaid."""
        if not (self.has_details or "location" in self.data):
            return play
        data = self.cleaned_data
        return replace(
            play,
            seats=tuple(
                replace(seat, role=row.cleaned_data["role"], started=row.cleaned_data["started"])
                for seat, row in zip(play.seats, rows, strict=True)
            ),
            location=data["location"],
            minutes=data["minutes"] or 0,
            variant=data["variant"],
            expansions=expansions_in(data["expansions"]),
        )


def expansions_in(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, typed.splitlines())))


def saved_details(play: Play) -> dict[str, Any]:
    return {
        "location": play.location,
        "minutes": play.minutes,
        "variant": play.variant,
        "expansions": "\n".join(play.expansion_names()),
    }


def same_setting(play: Play, date: dt.date) -> dict[str, Any]:
    """Starting values for playing again. On the same night, the table is as it was set up."""
    return saved_details(play) | {"minutes": None} if play.date == date else {}


def _by_game(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, list[str]]]:
    found = defaultdict(list)
    for game, name in sorted(set(pairs)):
        found[game].append(name)
    return list(found.items())
