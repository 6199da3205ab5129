from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from django import forms
from django.http import QueryDict

from backgammon.forms.common import CubeField, EntryForm, PairForm, ResultField, chip_for
from backgammon.models import Match, Unrated
from backgammon.records import LONGEST_MATCH, MatchGame, MatchRecord, Side, Sitting
from groups.actors import Actor
from scoring.matches import Score, running_score


class GameRowForm(forms.Form):
    """One game of a match. With no winner, it is a row that was not used."""

    winner = forms.TypedChoiceField(
        choices=[(0, "first"), (1, "second")], coerce=int, required=False, empty_value=None
    )
    result = ResultField()
    cube = CubeField(forms.Select)
    # Not a third choice of winner, which an arrow key would pick in passing.
    removed = forms.BooleanField(
        required=False, widget=forms.CheckboxInput(attrs={"aria-label": "Remove this game"})
    )

    def game(self) -> MatchGame | None:
        if self.is_bound and not self.is_valid():
            return None
        data = self.cleaned_data if self.is_bound else self.initial
        if data.get("winner") is None or data.get("removed"):
            return None
        return MatchGame(data["winner"], data["result"], data["cube"])


@dataclass(frozen=True)
class Row:
    number: int
    form: GameRowForm
    game: MatchGame | None
    # Both are None until the match has a length.
    before: Score | None
    after: Score | None


class SittingForm(EntryForm):
    """A match's score, its games, or both. Alone, it resumes a match."""

    first_score = forms.IntegerField(required=False, min_value=0)
    second_score = forms.IntegerField(required=False, min_value=0)

    def start(self) -> Score | None:
        start: Score = self.initial["start"]
        return start

    def sides(self) -> tuple[str, str]:
        names: tuple[str, str] = self.initial["names"]
        return names

    @cached_property
    def game_forms(self) -> list[GameRowForm]:
        if self.is_bound:
            sent = takewhile(lambda n: f"game{n}-result" in self.data, count())
            return [GameRowForm(self.data, prefix=f"game{n}") for n in sent]
        games = enumerate(self.initial.get("games", ()))
        return [GameRowForm(prefix=f"game{n}", initial=game._asdict()) for n, game in games]

    @cached_property
    def rows(self) -> list[Row]:
        """Each game with the running score, and then a blank row if the match goes on."""
        used = (form for form in self.game_forms if form.game() or form.errors)
        kept = [_renumbered(form, number) for number, form in enumerate(used)]
        rows, score = [], self.start()
        first = self.initial.get("earlier_games", 0) + 1
        for number, form in enumerate(kept, first):
            game = form.game()
            after = score.after(*game) if score and game else score
            rows.append(Row(number, form, game, score, after))
            score = after
        if not (score and score.finished):
            rows.append(Row(first + len(rows), self._blank(len(rows)), None, score, None))
        return rows

    def _blank(self, number: int) -> GameRowForm:
        """It keeps a result or a cube that was chosen before the game's winner."""
        last = self.game_forms[-1] if self.is_bound and self.game_forms else None
        sent = last.cleaned_data if last and last.is_valid() else {}
        initial = sent if sent.get("winner") is None else None
        return GameRowForm(prefix=f"game{number}", initial=initial)

    @property
    def reached(self) -> Score | None:
        return next((row.after for row in reversed(self.rows) if row.game), None)

    def clean(self) -> None:
        data = self.cleaned_data
        if (data.get("first_score") is None) != (data.get("second_score") is None):
            blank = "first_score" if data.get("first_score") is None else "second_score"
            if blank not in self.errors:
                self.add_error(blank, "Give both scores, or neither.")
        if any(form.errors for form in self.game_forms):
            self.add_error(None, "One of the games needs putting right.")

    def sitting(self) -> Sitting:
        data = self.cleaned_data
        games = tuple(filter(None, (form.game() for form in self.game_forms)))
        score = None if data["first_score"] is None else (data["first_score"], data["second_score"])
        return Sitting(data["date"], games, score)


class MatchForm(SittingForm, PairForm):
    length = forms.IntegerField(label="Match to", min_value=1, max_value=LONGEST_MATCH)
    unrated = forms.ChoiceField(
        choices=[("", "Rated"), *Unrated.choices], required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, initial: dict[str, Any], actor: Actor) -> None:
        super().__init__(data, {"length": 7, "unrated": "", **initial}, actor)

    def start(self) -> Score | None:
        length = self._known("length")
        return Score(length, self.initial.get("opening", (0, 0))) if length else None

    def sides(self) -> tuple[str, str]:
        opponent = self._known("opponent") if self.is_bound else self.initial.get("opponent_name")
        return str(self._known("player") or "Player"), str(opponent or "Opponent")

    def clean(self) -> None:
        super().clean()
        for name in ("player", "opponent"):
            if name in self.cleaned_data and self.cleaned_data[name].level:
                self.add_error(
                    name, "A match is between people. Record games against the computer."
                )

    def record(self) -> MatchRecord:
        data = self.cleaned_data
        players = data["player"].name, data["opponent"].name
        return MatchRecord(players, data["length"], self.sitting(), data["unrated"])

    def _known(self, name: str) -> Any:
        if not self.is_bound:
            return self.initial.get(name)
        return None if name in self.errors else self.cleaned_data.get(name)


def _renumbered(form: GameRowForm, number: int) -> GameRowForm:
    """The same row, closing up any gap that a removed game has left."""
    values = {f"game{number}-{field.name}": field.value() for field in form}
    return GameRowForm(values, prefix=f"game{number}")


def as_saved(match: Match) -> dict[str, Any]:
    """The score is left to the games, if they come to it."""
    games = match.played(match.game_list())
    adds_up = games and running_score(match.start, games)[-1].points == match.score.points
    return {
        "version": match.version,
        "date": match.date,
        "player": match.first.name,
        "opponent": chip_for(Side(match.second.name)),
        "opponent_name": match.second.name,
        "length": match.length,
        "unrated": match.unrated,
        "opening": match.start.points,
        "games": games,
        "first_score": None if adds_up else match.first_score,
        "second_score": None if adds_up else match.second_score,
    }
