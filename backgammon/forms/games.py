"""The form that records and corrects a game, and the help page's calculator."""

import datetime as dt
from dataclasses import replace
from typing import Any

from django import forms

from backgammon.forms.common import CubeField, PairForm, ResultField, chip_for
from backgammon.inputs import MOST_HINTS, GameInput, Side
from backgammon.models import Game
from backgammon.preview import Stakes, at_stake
from backgammon.scorecards import Scorecard, input_of
from groups.models import Player
from groups.ui.forms import Form
from scoring import elo
from scoring.backgammon import Level


class HintsField(forms.IntegerField):
    def __init__(self, label: str) -> None:
        widget = forms.NumberInput(attrs={"placeholder": "Off", "inputmode": "numeric"})
        super().__init__(
            label=label, required=False, min_value=0, max_value=MOST_HINTS, widget=widget
        )


class GameForm(PairForm):
    """A game as its first player saw it."""

    outcome = forms.ChoiceField(
        choices=[("won", "Won"), ("lost", "Lost")],
        widget=forms.RadioSelect,
        error_messages={"required": "Say who won."},
    )
    result = ResultField(widget=forms.RadioSelect)
    cube = CubeField(forms.RadioSelect)
    player_hints = HintsField("Player's hints")
    opponent_hints = HintsField("Opponent's hints")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # What is at stake is shown both ways round, so it needs no winner.
        self.fields["outcome"].required = not self.previewing

    def clean(self) -> None:
        data = self.cleaned_data
        for name in ("player", "opponent"):
            if name in data and data[name].level and data.get(f"{name}_hints") is not None:
                self.add_error(f"{name}_hints", "The computer takes no hints. Leave its box empty.")

    def input_so_far(self) -> GameInput | None:
        """The game that would be saved, once the form says enough."""
        if not self.is_bound:
            saved: GameInput | None = self.initial.get("saved")
            return saved
        return self.to_input() if self.is_valid() and self.cleaned_data["outcome"] else None

    def to_input(self) -> GameInput:
        game = self._won()
        if self.cleaned_data["outcome"] == "won":
            return game
        return replace(game, winner=game.loser, loser=game.winner)

    def stakes(self) -> Stakes:
        return at_stake(self._won())

    def _won(self) -> GameInput:
        data = self.cleaned_data
        player, opponent = (
            replace(data[name], hints=data[f"{name}_hints"]) for name in ("player", "opponent")
        )
        return GameInput(data["date"], player, opponent, data["result"], data["cube"])


def initial_values(game: Game, reader: Player | None) -> dict[str, Any]:
    """A form's initial values: from the reader's side if they played, never the computer's."""
    entered = input_of(game)
    lost = game.winner is None or (reader is not None and game.loser == reader)
    player, opponent = (entered.loser, entered.winner) if lost else (entered.winner, entered.loser)
    return {
        "saved": entered,
        "version": game.version,
        "date": game.date,
        "player": player.name,
        "opponent": chip_for(opponent),
        "outcome": "lost" if lost else "won",
        "result": game.result,
        "cube": game.cube,
        "player_hints": player.hints,
        "opponent_hints": opponent.hints,
    }


class CalculatorForm(Form):
    """Works out an imagined game on the help page."""

    against = forms.ChoiceField(
        choices=[("", "A person"), *((level.value, f"Computer, {level}") for level in Level)],
        required=False,
    )
    result = ResultField()
    cube = CubeField(forms.Select)
    hints = HintsField("Your hints")
    rating = forms.FloatField(label="Your rating", min_value=-9999, max_value=9999)
    games = forms.IntegerField(label="Your rated games", min_value=0)
    their_rating = forms.FloatField(min_value=-9999, max_value=9999)
    their_games = forms.IntegerField(label="Their rated games", min_value=0)

    @staticmethod
    def starting_from(own: elo.Rating) -> dict[str, Any]:
        return {
            "result": "single",
            "cube": 1,
            "rating": round(own.value, 1),
            "games": own.games,
            "their_rating": int(elo.START),
            "their_games": elo.ESTABLISHED_GAMES,
        }

    def outcomes(self) -> tuple[Scorecard, Scorecard]:
        """If you win, and if you lose."""
        data = self.cleaned_data
        you = Side("You", hints=data["hints"])
        them = Side(level=Level(data["against"])) if data["against"] else Side("Your opponent")
        game = GameInput(dt.date.min, you, them, data["result"], data["cube"])
        yours = elo.Rating(data["rating"], data["games"])
        theirs = elo.Rating(data["their_rating"], data["their_games"])
        return Scorecard(game, (yours, theirs)).both_ways()
