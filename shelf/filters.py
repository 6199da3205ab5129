"""Searching, filtering and ordering the shelf."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib.humanize.templatetags.humanize import apnumber

from groups.names import search_key, unaccented
from shelf.boxes import Box
from shelf.forms import THE_GROUP

LENGTHS = {
    "": "Any length",
    "15": "Up to 15 minutes",
    "30": "Up to 30 minutes",
    "45": "Up to 45 minutes",
    "60": "Up to an hour",
    "90": "Up to 90 minutes",
    "120": "Up to two hours",
    "180": "Up to three hours",
}
PLAYED = {"": "Played or not", "never": "Never played", "while": "Not for 3 months"}
A_WHILE = dt.timedelta(days=91)
ORDERS: dict[str, tuple[str, Callable[[Box], Any]]] = {
    "": ("Most played first", lambda box: -box.plays),
    "name": ("A to Z", lambda box: box.game.sort_key),
    "latest": ("Last played first", lambda box: dt.date.max - (box.last_played or dt.date.min)),
    "shortest": ("Shortest first", lambda box: (not box.minutes, box.minutes)),
}


class Found(NamedTuple):
    boxes: list[Box]
    # Games that might fit, but whose player counts or length are not known.
    unsure: list[Box]


class ShelfFilter(forms.Form):
    """A choice that makes no sense is passed over, since it can only come from an old link."""

    q = forms.CharField(required=False)
    players = forms.ChoiceField(
        label="Number of players",
        required=False,
        choices=[("", "For any number"), *((n, f"For {apnumber(n)}") for n in range(1, 13))],
    )
    minutes = forms.ChoiceField(label="Length", required=False, choices=LENGTHS)
    played = forms.ChoiceField(label="When last played", required=False, choices=PLAYED)
    owner = forms.ChoiceField(label="Whose shelf", required=False)
    order = forms.ChoiceField(
        required=False, choices=[(key, label) for key, (label, _) in ORDERS.items()]
    )

    def __init__(self, data: Any, boxes: Sequence[Box], *, is_member: bool) -> None:
        super().__init__(data)
        self._boxes = boxes
        owners = sorted({who for box in boxes for who in box.owners}, key=lambda p: p.sort_key)
        shelves = {THE_GROUP: "The group's own"} if any(b.is_the_groups for b in boxes) else {}
        shelves |= {owner.public_id: f"{owner}'s" for owner in owners}
        # Who keeps what at home is for members only.
        if is_member and shelves:
            self.fields["owner"].choices = {"": "Any shelf", **shelves}  # type: ignore[attr-defined]
        else:
            del self.fields["owner"]
        self.full_clean()

    def menus(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "q"]

    @property
    def is_narrowed(self) -> bool:
        return any(value for name, value in self.cleaned_data.items() if name != "order")

    def apply(self, today: dt.date) -> Found:
        found = Found([], [])
        for box in sorted(self._boxes, key=ORDERS[self.cleaned_data.get("order", "")][1]):
            answers = set(self._answers(box, today))
            if False not in answers:
                (found.unsure if None in answers else found.boxes).append(box)
        return found

    def _answers(self, box: Box, today: dt.date) -> Iterator[bool | None]:
        """Whether the game passes each filter, or None where that is not known."""
        asked = self.cleaned_data
        if text := asked.get("q"):
            yield search_key(text) in unaccented(box.game.name_key)
        if players := asked.get("players"):
            yield box.seats(int(players))
        if minutes := asked.get("minutes"):
            yield box.is_within(int(minutes))
        if played := asked.get("played"):
            last = box.last_played
            yield last is None or (played == "while" and today - last > A_WHILE)
        if owner := asked.get("owner"):
            is_theirs = any(each.public_id == owner for each in box.owners)
            yield box.is_the_groups if owner == THE_GROUP else is_theirs
