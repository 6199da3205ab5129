"""The form into which share texts and copied chats are pasted."""

from collections.abc import Collection, Mapping
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

from django import forms

from dailies import senders
from dailies.forms.results import PlayerChoiceForm, on_the_day_field
from dailies.senders import Stranger
from groups.models import Player
from groups.queries import current_players

LONGEST_PASTE = 20_000


class PasteForm(PlayerChoiceForm):
    """For a copied chat it gains a field for each sender, which is shown if they are unknown."""

    text = forms.CharField(
        label="Paste your results",
        max_length=LONGEST_PASTE,
        widget=forms.Textarea(attrs={"rows": 2, "placeholder": "Wordle 1,234 4/6"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "player" in self.fields:
            self.fields["on_the_day"] = on_the_day_field()
        self.questions: list[forms.BoundField] = []
        found = senders.readings(self.data.get("text", "")[:LONGEST_PASTE]) if self.is_bound else {}
        # Named after the sender, so that an answer follows them if the text is edited.
        self.senders = {
            f"sender_{sha256(name.encode()).hexdigest()[:12]}": name
            for name in found
            if name is not None
        }
        for key, name in self.senders.items():
            self.fields[key] = forms.ChoiceField(
                label=f"Who is “{name}”?" if name else "Whose is the result above the first name?",
                choices=partial(self._choices_for, name),
                required=False,
                widget=forms.Select(attrs={"hx-preserve": True}),
            )

    @cached_property
    def _players(self) -> dict[str, Player]:
        """Those whose results the paster may enter."""
        players = current_players() if self.actor.is_admin else filter(None, [self.actor.player])
        return {player.public_id: player for player in players}

    def _choices_for(self, sender: str) -> list[tuple[str, str]]:
        players = [(key, player.name) for key, player in self._players.items()]
        if not self.actor.is_admin:
            mine = [(key, f"Me, {name}") for key, name in players]
            return [("", "Choose"), *mine, (Stranger.LEAVE_OUT, "Somebody else")]
        new = [(Stranger.ADD, f"A new player, {sender}")] if sender else []
        return [("", "Choose"), *players, *new, (Stranger.LEAVE_OUT, "Leave them out")]

    @property
    def answered(self) -> dict[str, str]:
        """By field, what was chosen for each sender who has been asked about."""
        return {key: self.cleaned_data[key] for key in self.senders if self.cleaned_data.get(key)}

    @property
    def answers(self) -> dict[str, Player | Stranger]:
        return {
            self.senders[key]: self._players.get(choice) or Stranger(choice)
            for key, choice in self.answered.items()
        }

    def ask_about(self, strangers: Collection[str], earlier: Mapping[str, str]) -> None:
        """Show these senders' questions, proposing earlier answers, beside any already shown."""
        for key, name in self.senders.items():
            if name in strangers and key in earlier:
                self.replace(key, earlier[key])
            if name in strangers or key in self.data:
                self.questions.append(self[key])
