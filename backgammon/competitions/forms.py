"""The forms that set up and change a competition, and the choice of one for a match."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict

from backgammon.competitions import queries
from backgammon.competitions.models import MOST_GROWTH, NAME_LENGTH, Competition, Format, Seeding
from backgammon.competitions.services.choices import AUTOMATIC, NO_COMPETITION
from backgammon.competitions.services.setting_up import Plan
from backgammon.competitions.wording import round_name
from backgammon.inputs import LONGEST_MATCH
from groups.access.actors import Actor
from groups.forms.pieces import with_piece
from groups.models import Player
from groups.names import PLAYER_NAME_LENGTH, name_key
from groups.ui.forms import Chips, DateField, Form, FormTokenField, NameField, NamesField, TickChips

PLAYER_CHIPS = 40


class LengthField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label="Matches to", min_value=1, max_value=LONGEST_MATCH, **options)


class TickedNamesField(forms.MultipleChoiceField):
    """It takes a name that is no longer offered, as it would if that were typed."""

    widget = TickChips

    def valid_value(self, value: str) -> bool:
        return len(value) <= PLAYER_NAME_LENGTH


class TypedNamesField(NamesField):
    """Commas part the names on every line, unless the whole line is a player's name."""

    def split(self, lines: list[str]) -> list[str]:
        whole = set(Player.objects.filter(name__contains=",").values_list("name_key", flat=True))
        return [
            part
            for line in lines
            for part in ([line] if name_key(line) in whole else line.split(","))
        ]


class EntrantsForm(Form):
    """Entrants, who are ticked or typed."""

    ticked = TickedNamesField(label="Entrants", required=False)
    players = TypedNamesField(
        label="Others",
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="One to a line, or with commas between. A new name adds a player.",
    )

    def __init__(self, data: QueryDict | None, but_for: Sequence[int] = ()) -> None:
        super().__init__(data)
        offered = queries.likely_entrants(PLAYER_CHIPS, but_for=but_for)
        self.offered = [(player.name, with_piece(player)) for player in offered]
        self.fields["ticked"].widget.choices = self.offered

    def names(self) -> list[str]:
        given = [*self.cleaned_data["ticked"], *self.cleaned_data["players"]]
        return list({name_key(name): name for name in given}.values())


class PlanForm(Form):
    """Everything but the entrants. Alone, it changes a competition that is open for sign-up."""

    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = NameField(max_length=NAME_LENGTH)
    format = forms.ChoiceField(choices=Format, initial=Format.ROUND_ROBIN, widget=Chips)
    twice = forms.BooleanField(label="Everybody meets twice", required=False)
    length = LengthField(initial=7)
    growth = forms.IntegerField(
        label="Longer each round by", required=False, min_value=0, max_value=MOST_GROWTH
    )
    seeding = forms.ChoiceField(choices=Seeding, initial=Seeding.RATING, widget=Chips)
    starts_on = DateField(
        label="Count matches from",
        required=False,
        help_text="Left empty, they count from the moment that you start it.",
    )
    first_due = DateField(label="Play the first round by", required=False)
    round_days = forms.IntegerField(
        label="Days for each later round", initial=14, required=False, min_value=0, max_value=366
    )

    @staticmethod
    def values_of(competition: Competition) -> dict[str, Any]:
        names = ["version", *(field.name for field in fields(Plan))]
        return {name: getattr(competition, name) for name in names}

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("first_due") and data.get("round_days", 0) is None:
            self.add_error("round_days", "Say how many days each later round has.")

    def plan(self) -> Plan:
        """The page hides the other format's question, so its answer is passed over."""
        data = {field.name: self.cleaned_data[field.name] for field in fields(Plan)}
        data["twice" if data["format"] == Format.KNOCKOUT else "growth"] = None
        return Plan(**{name: value for name, value in data.items() if value is not None})


class NewCompetitionForm(EntrantsForm, PlanForm):
    token = FormTokenField()

    @property
    def is_for_sign_up(self) -> bool:
        """A warning's own button goes ahead with whichever was pressed before it."""
        return ("warned_of_sign_up" if self.confirmed else "sign_up") in self.data


class RoundsForm(Form):
    """Changes a competition that has been drawn."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    name = NameField(max_length=NAME_LENGTH)

    def __init__(self, data: QueryDict | None, competition: Competition) -> None:
        super().__init__(data, initial={"name": competition.name, "version": competition.version})
        self.competition, self.stored = competition, list(queries.rounds(competition))
        for each in self.stored:
            self.fields[f"due{each.number}"] = DateField(
                label="Play by", required=False, initial=each.due
            )
            if competition.is_knockout:
                self.fields[f"length{each.number}"] = LengthField(initial=each.length)

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Each round's name and its fields."""
        return [
            (
                round_name(self.competition, number, len(self.stored)),
                [self[name] for name in (f"due{number}", f"length{number}") if name in self.fields],
            )
            for number in (each.number for each in self.stored)
        ]

    def rounds(self) -> dict[int, tuple[int, dt.date | None]]:
        data = self.cleaned_data
        return {
            each.number: (data.get(f"length{each.number}", each.length), data[f"due{each.number}"])
            for each in self.stored
        }


class CompetitionField(forms.CharField):
    """Which competition a match is for. The service says what is wrong with a stale answer."""

    def __init__(self, competitions: Sequence[Competition]) -> None:
        choices = [
            (AUTOMATIC, "Whichever it fits"),
            *((each.public_id, each.name) for each in competitions),
            (NO_COMPETITION, "No competition"),
        ]
        super().__init__(label="Counts for", required=False, widget=Chips(choices=choices))


class ChoiceForm(Form):
    def __init__(
        self, data: QueryDict | None, competitions: Sequence[Competition], answer: str
    ) -> None:
        super().__init__(data, initial={"competition": answer})
        self.fields["competition"] = CompetitionField(competitions)


class WalkoverForm(Form):
    token = FormTokenField()
    # The winner's public id and then the loser's, since the fixture's players may have changed.
    players = forms.RegexField(r"^\w{12} \w{12}$", error_messages={"required": "Say who wins."})


def awaiting_results(actor: Actor, names: Sequence[str] = ()) -> list[Competition]:
    """The competitions with a fixture that this person could record, for all of these players."""
    waiting = queries.open_fixtures()
    for name in names:
        player = Player.objects.filter(name_key=name_key(name)).first()
        waiting = waiting.filter(queries.involving(player.current)) if player else waiting.none()
    if not actor.is_admin:
        waiting = (
            waiting.filter(queries.involving(actor.player)) if actor.player else waiting.none()
        )
    return list(queries.competitions().filter(pk__in=waiting.values("competition")).order_by("pk"))
