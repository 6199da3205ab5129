"""The forms that record, resume and correct a match."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from backgammon.competitions.forms import CompetitionField, awaiting_results
from backgammon.forms.common import EntryForm, PairForm, chip_for
from backgammon.forms.match_rows import (
    CorrectedRowForm,
    GameRowForm,
    Row,
    row_data,
    rows_in,
    with_row_inserted,
)
from backgammon.inputs import (
    LONGEST_MATCH,
    GameIdentity,
    MatchGame,
    MatchInput,
    NotedScores,
    Side,
    Sitting,
)
from backgammon.match_scores import score_after
from backgammon.models import Match, Unrated
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Player
from scoring.matches import Score, running_score


class SittingForm(EntryForm):
    """A match's score, its games, or both. Alone, it resumes a match."""

    row_form = GameRowForm

    first_score = forms.IntegerField(required=False, min_value=0)
    second_score = forms.IntegerField(required=False, min_value=0)

    def start(self) -> Score | None:
        start: Score = self.initial["start"]
        return start

    def sides(self) -> tuple[str, str]:
        names: tuple[str, str] = self.initial["names"]
        return names

    @property
    def earlier_games(self) -> int:
        return int(self.initial.get("earlier_games", 0))

    @cached_property
    def game_forms(self) -> list[GameRowForm]:
        """The rows as sent, ending with one that has no winner yet."""
        data = self.data if self.is_bound else self.initial.get("rows", {})
        numbers = rows_in(data)
        found = [self.row_form(data, number, strict=not self.previewing) for number in numbers]
        if not found or found[-1].game() or found[-1].is_removed:
            found.append(self.row_form(None, max(numbers, default=-1) + 1))
        return found

    @property
    def blank_row(self) -> Row:
        """What the page's script copies to add a game."""
        return Row(0, self.row_form(None, "__number__"))

    def games(self) -> tuple[MatchGame, ...]:
        return tuple(filter(None, (form.game() for form in self.game_forms)))

    def noted(self) -> NotedScores:
        return {}

    @cached_property
    def rows(self) -> list[Row]:
        """Each game with the running score, and then a row for the next."""
        start, last = self.start(), self.game_forms[-1]
        scores = running_score(start, self.games(), self.noted()) if start else None
        rows, number, played = [], self.earlier_games + 1, 0
        for form in self.game_forms:
            if form is last or form.stays:
                rows.append(Row(number, form, scores[played] if scores else None, form is last))
                number += not form.is_removed
                played += form.game() is not None
        return rows

    def outcome(self) -> str:
        """Who will have won, if the form is saved as it stands."""
        start, points = self.start(), (self.known("first_score"), self.known("second_score"))
        if start is None:
            return "Say how many points the match is to."
        if points.count(None) == 1:
            return "Give both scores, or neither."
        sitting = Sitting(self.known("date"), self.games(), None if None in points else points)
        try:
            score, _ = score_after(start, sitting, self.noted(), earlier=self.earlier_games)
        except Refused as refusal:
            return str(refusal)
        (first, second), (one, other) = self.sides(), score.points
        if score.winner is None:
            return f"Unfinished: {first} {one}, {second} {other}. It can be saved, and resumed."
        return f"{self.sides()[score.winner]} wins the match, {max(one, other)}–{min(one, other)}."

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
        score = None if data["first_score"] is None else (data["first_score"], data["second_score"])
        return Sitting(data["date"], self.games(), score)


class MatchForm(SittingForm, PairForm):
    length = forms.IntegerField(label="Match to", min_value=1, max_value=LONGEST_MATCH)
    unrated = forms.ChoiceField(
        choices=[("", "Rated"), *Unrated.choices], required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, initial: dict[str, Any], actor: Actor) -> None:
        super().__init__(data, {"length": 7, "unrated": "", **initial}, actor)

    def start(self) -> Score | None:
        length = self.known("length")
        return Score(length) if length else None

    def sides(self) -> tuple[str, str]:
        opponent = self.known("opponent") if self.is_bound else self.initial.get("opponent_name")
        return str(self.known("player") or "Player"), str(opponent or "Opponent")

    def clean(self) -> None:
        super().clean()
        for name in ("player", "opponent"):
            if name in self.cleaned_data and self.cleaned_data[name].level:
                self.add_error(
                    name, "A match is between people. Record games against the computer."
                )

    def to_input(self) -> MatchInput:
        data = self.cleaned_data
        players = data["player"].name, data["opponent"].name
        return MatchInput(players, data["length"], self.sitting(), data["unrated"])


class NewMatchForm(MatchForm):
    """Adds the choice of competition. A stored match has that on its own page."""

    def __init__(self, data: QueryDict | None, initial: dict[str, Any], actor: Actor) -> None:
        super().__init__(data, {"competition": "", **initial}, actor)
        self.competitions = awaiting_results(actor)
        self.fields["competition"] = CompetitionField(self.competitions)

    @cached_property
    def offered(self) -> list[str]:
        """The ids of those in which the players named so far have a fixture to play."""
        if not self.competitions:
            return []
        opponent = self.known("opponent") if self.is_bound else self.initial.get("opponent_name")
        names = [str(side) for side in (self.known("player"), opponent) if side]
        return [each.public_id for each in awaiting_results(self.actor, names)]


def pairing_values(players: Sequence[Player], length: int, reader: Player | None) -> dict[str, Any]:
    """A form's initial values for a new match between these two, from the reader's side."""
    player, opponent = players[::-1] if players[1] == reader else players
    return {
        "player": player.name,
        "opponent": chip_for(Side(opponent.name)),
        "opponent_name": opponent.name,
        "length": length,
    }


class CorrectionForm(MatchForm):
    """A stored match, whose rows each know which game they are."""

    row_form = CorrectedRowForm

    def __init__(self, data: QueryDict | None, match: Match, actor: Actor) -> None:
        if data and "insert" in data:
            data = with_row_inserted(data, before=data.get("insert", ""))
        super().__init__(data, initial_values(match), actor)
        self.fields["date"].label = "Last played"

    def noted(self) -> NotedScores:
        noted, played = {}, 0
        for form in self.game_forms:
            if points := form.score_before():
                noted[played] = points
            played += form.game() is not None
        return noted

    def to_input(self) -> MatchInput:
        sent = [form.cleaned_data for form in self.game_forms if form.game()]
        # A row with no date is on the last day. Those that already were move with that day.
        identities = tuple(
            GameIdentity(row["id"], row["date"])
            if row["date"] or row["id"] in self.initial["on_last_day"]
            else GameIdentity(row["id"], self.cleaned_data["date"])
            for row in sent
        )
        return replace(super().to_input(), identities=identities, noted=self.noted())


def initial_values(match: Match) -> dict[str, Any]:
    """A form's initial values. The score is left empty if the games come to it."""
    games, noted = match.game_list(), match.noted
    adds_up = games and match.running_score(games)[-1].points == match.score.points
    rows: dict[str, Any] = {}
    for number, (game, facts) in enumerate(zip(games, match.played(games), strict=True)):
        first, second = noted.get(number, (None, None))
        rows |= row_data(
            number,
            **facts._asdict(),
            id=game.public_id,
            date=None if game.date == match.date else game.date,
            first_before=first,
            second_before=second,
        )
    return {
        "version": match.version,
        "date": match.date,
        **pairing_values(match.players, match.length, None),
        "unrated": match.unrated,
        "rows": rows,
        "on_last_day": {game.public_id for game in games if game.date == match.date},
        "first_score": None if adds_up else match.first_score,
        "second_score": None if adds_up else match.second_score,
    }
