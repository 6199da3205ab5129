"""Checks and saves a play's details: its place, minutes, variant, expansions and roles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from groups.errors import Refused
from groups.names import GAME_NAME_LENGTH, clean_name, name_key, tidy
from groups.nights.inputs import PlayInput, SeatInput
from groups.nights.models import (
    BAR,
    DETAIL_LENGTH,
    MOST_MINUTES,
    Expansion,
    ExpansionUsed,
    Game,
    Play,
    Seat,
)

MOST_EXPANSIONS = 100

_NOUNS = {"location": "place", "variant": "variant", "role": "role"}


def set_details(play: Play, play_input: PlayInput) -> None:
    """Set those that the input gives, without saving."""
    if play_input.location is not None:
        play.location = checked_text(play_input.location, "location")
    if play_input.variant is not None:
        play.variant = checked_text(play_input.variant, "variant")
    if play_input.minutes is not None:
        play.minutes = checked_minutes(play_input.minutes or None)


def keep_seat_details(old: Iterable[Seat], new: Sequence[Seat], said: Sequence[SeatInput]) -> None:
    """Give each person the role and start that they had, where a correction does not say."""
    earlier = defaultdict(list)
    for seat in old:
        earlier[seat.player_id, seat.guest_name].append(seat)
    names_a_starter = any(seat.started for seat in new)
    for seat, seat_input in zip(new, said, strict=True):
        if theirs := earlier[seat.player_id, seat.guest_name]:
            was = theirs.pop(0)
            if seat_input.role is None:
                seat.role = was.role
            if seat_input.started is None and not names_a_starter:
                seat.started = was.started


def checked_text(text: str | None, field: str) -> str:
    text = tidy(text) if text else ""
    if len(text) > DETAIL_LENGTH:
        raise Refused(f"A {_NOUNS[field]} can be up to {DETAIL_LENGTH} characters.", field=field)
    return text


def checked_minutes(minutes: int | None) -> int | None:
    if minutes is not None and not 1 <= minutes <= MOST_MINUTES:
        raise Refused(f"A play can last from 1 to {MOST_MINUTES:,} minutes.", field="minutes")
    return minutes


def expansion_name(text: str) -> str:
    """The name as it is kept. A bar would make it two names in a download."""
    return clean_name(text.replace(BAR, "/"), limit=GAME_NAME_LENGTH, field="expansions")


class ExpansionFinder:
    """Finds a game's expansions by name, and adds those that are new."""

    def __init__(self) -> None:
        self.added: list[Expansion] = []
        self._of_game: dict[int, dict[str, Expansion]] = {}

    def get_or_add(self, game: Game, names: Iterable[str]) -> list[Expansion]:
        wanted = {name_key(name): name for name in map(expansion_name, names)}
        if len(wanted) > MOST_EXPANSIONS:
            raise Refused(
                f"A play can have up to {MOST_EXPANSIONS} expansions.", field="expansions"
            )
        if wanted and game.pk not in self._of_game:
            self._of_game[game.pk] = {e.name_key: e for e in Expansion.objects.filter(game=game)}
        known = self._of_game.get(game.pk, {})
        for key, name in wanted.items():
            if key not in known:
                known[key] = Expansion.objects.create(
                    group_id=game.group_id, game=game, name=name, name_key=key
                )
                self.added.append(known[key])
        return [known[key] for key in wanted]


def set_expansions(play: Play, names: Iterable[str]) -> None:
    ExpansionUsed.objects.filter(play=play).delete()
    ExpansionUsed.objects.bulk_create(
        ExpansionUsed(group_id=play.group_id, play=play, expansion=expansion)
        for expansion in ExpansionFinder().get_or_add(play.game, names)
    )
