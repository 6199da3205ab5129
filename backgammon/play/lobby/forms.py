"""Choosing an opponent and the terms. Each form starts as the player last sent it."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from backgammon.computer.availability import why_no_computer
from backgammon.inputs import LONGEST_PLAYED_HERE
from backgammon.play.lobby import queries
from backgammon.play.lobby.obstacles import why_not_challenge
from backgammon.play.terms import DAYS_A_TURN, DELAY, RESERVE_A_POINT, Clock, Terms
from groups.models import Player
from groups.ui.forms import Chips, Form
from scoring.backgammon import Level, Points, Result, points

NAMES_OFFERED = 300
_LENGTHS = [
    (length or "", Terms(length).title) for length in (None, *range(1, LONGEST_PLAYED_HERE + 1))
]


class TermsForm(Form):
    length = forms.TypedChoiceField(
        choices=_LENGTHS,
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={
            "invalid_choice": (
                f"A match here is to between 1 and {LONGEST_PLAYED_HERE}. "
                "A longer one can be played on a real board, and recorded."
            )
        },
    )
    with_cube = forms.BooleanField(required=False)
    with_hints = forms.BooleanField(required=False)

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        clock = Clock(chosen.get("clock", Clock.NONE))
        return Terms(chosen.get("length"), chosen["with_cube"], chosen["with_hints"], clock)


class ComputerForm(TermsForm):
    level = forms.TypedChoiceField(
        choices=[(level.value, level.title()) for level in Level], coerce=Level, widget=Chips
    )

    def __init__(self, data: QueryDict | None, player: Player | None) -> None:
        last = queries.last_against_the_computer(player) if player else None
        level, terms = (last.level, last.terms) if last else (Level.MEDIUM.value, Terms())
        super().__init__(data, initial={**asdict(terms), "level": level})

    def levels(self) -> list[tuple[Any, Points, Points]]:
        """Each level's choice, with what a single and a gammon win there."""
        return [
            (
                choice,
                points(Result.SINGLE, 1, won=True, level=level),
                points(Result.GAMMON, 1, won=True, level=level),
            )
            for choice, level in zip(self["level"], Level, strict=True)
        ]


class ChallengeForm(TermsForm):
    opponent = forms.CharField(required=False, max_length=100, widget=forms.Select)
    clock = forms.ChoiceField(
        choices=Clock.choices,
        widget=Chips,
        help_text=(
            f"Live gives {DELAY.seconds} seconds a turn, and then {RESERVE_A_POINT.seconds // 60} "
            "minutes in reserve for each point of the match. Even with no clock, a turn ends "
            f"after {DAYS_A_TURN[Clock.NONE]} days. Whoever runs out of time loses."
        ),
    )

    def __init__(self, data: QueryDict | None, player: Player | None, asked: QueryDict) -> None:
        """`asked` is the address's query, which may name an opponent and a length."""
        last = queries.last_challenge(player) if player else None
        initial = asdict(last.terms if last else Terms(clock=Clock.LIVE))
        initial |= {name: asked[name] for name in ("opponent", "length") if name in asked}
        super().__init__(data, initial=initial)
        self.player = player
        if reason := why_no_computer():
            hints = self.fields["with_hints"]
            hints.disabled, hints.help_text = True, f"Hints come from the computer. {reason}"
            self.initial["with_hints"] = False
        others = queries.challengeable().exclude(pk__in=[player.pk] if player else [])
        offered = dict(others.values_list("public_id", "name")[:NAMES_OFFERED])
        self.chosen = _player(self["opponent"].value())
        if self.chosen:  # even one who cannot play, or the form would fall back on anyone
            offered[self.chosen.public_id] = self.chosen.name
            self.initial["opponent"] = self.chosen.public_id
        self.fields["opponent"].widget.choices = [("", "Anyone in the group"), *offered.items()]
        length = str(self["length"].value() or "")
        if length not in (str(value) for value, _ in _LENGTHS):  # or it would show a single game
            self.fields["length"].widget.choices = [(length, "Choose a length"), *_LENGTHS]

    def clean_opponent(self) -> Player | None:
        if reason := self._why_not_opponent():
            raise forms.ValidationError(reason)
        return self.chosen

    def _why_not_opponent(self) -> str | None:
        if self.chosen is None:
            return "That player is not in this group." if self["opponent"].value() else None
        if self.chosen == self.player:
            return "You cannot challenge yourself."
        return why_not_challenge(self.chosen)

    def so_far(self) -> tuple[Terms, list[str]]:
        """The terms that bear on the stakes, and what is wrong, before the form is sent."""
        problems = list(filter(None, [self._why_not_opponent()]))
        try:
            length = self.fields["length"].clean(self["length"].value())
        except forms.ValidationError as error:
            length, problems = None, [*problems, *error.messages]
        return Terms(length, with_hints=bool(self["with_hints"].value())), problems


def _player(public_id: str | None) -> Player | None:
    if not (public_id and public_id.isalnum()):
        return None
    found = Player.objects.filter(public_id=public_id).first()
    return found.current if found else None
