"""Fills in the blank details of plays that a file names and that are here already."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from groups.models import Player
from groups.names import name_key
from groups.nights.filling_in.filling import PLAYS, Filling, Updates
from groups.nights.filling_in.saved import PLAY_DETAILS, SavedPlay, saved_plays
from groups.nights.inputs import PlayInput, SeatInput
from groups.nights.models import Play, Seat
from groups.ui.wording import counted, listed
from scoring.plays import Scoring, place_seats


def fill_in_plays(filling: Filling, play_inputs: Mapping[str, PlayInput]) -> int:
    """Takes the inputs by their plays' public ids, and returns how many plays gained anything."""
    wanted = [public_id for public_id, each in play_inputs.items() if each.has_details]
    return _PlayFiller(filling, play_inputs).fill_in(wanted) if wanted else 0


def notes_on_details(new: Sequence[PlayInput], *, filled: int) -> list[str]:
    counts = {
        "a place": sum(bool(play.location) for play in new),
        "a length": sum(bool(play.minutes) for play in new),
        "a variant": sum(bool(play.variant) for play in new),
        "expansions": sum(bool(play.expansions) for play in new),
        "roles": sum(any(seat.role for seat in play.seats) for play in new),
        "who started": sum(any(seat.started for seat in play.seats) for play in new),
    }
    kept = listed(f"{detail} for {count:,}" for detail, count in counts.items() if count)
    notes = [f"Kept with the new plays: {kept}."] if kept else []
    if filled:
        notes.append(f"Details filled in on {counted(filled, 'play')} already here.")
    return notes


class _PlayFiller:
    def __init__(self, filling: Filling, play_inputs: Mapping[str, PlayInput]) -> None:
        self.filling, self.play_inputs, self.updates = filling, play_inputs, Updates()
        self.find_game, self.find_player = cache(filling.find_game), cache(filling.find_player)
        self.player_ids = dict(Player.objects.values_list("pk", "public_id"))

    def fill_in(self, public_ids: Sequence[str]) -> int:
        filled: dict[Play, dict[str, Any]] = {}
        lacking_expansions = []
        for saved in saved_plays(public_ids):
            play, given = saved.play, self.play_inputs[saved.play.public_id]
            if play.deleted_at:
                continue
            game = self.find_game(given.game)
            if game and game.pk == play.game_id:
                play.game = game
                filled[play] = self._own(play, given, PLAY_DETAILS) | self._of_seats(saved, given)
                if not saved.expansions:
                    lacking_expansions.append((play, given))
            else:
                # It was corrected to another game, which has other variants and roles.
                filled[play] = self._own(play, given, ("location", "minutes"))
        for play, expansions in self.filling.add_expansions(lacking_expansions).items():
            filled[play]["expansions"] = expansions
        gained = {play: details for play, details in filled.items() if details}
        for play, details in gained.items():
            self.updates.next_version(Play, play.pk)
            self.filling.note(PLAYS, {"play": play.public_id, **details})
        self.updates.save()
        return len(gained)

    def _own(self, play: Play, given: PlayInput, names: Sequence[str]) -> dict[str, Any]:
        filled = {n: getattr(given, n) for n in names if getattr(given, n) and not getattr(play, n)}
        for name, value in filled.items():
            self.updates.set(Play, play.pk, name, value)
        return filled

    def _of_seats(self, saved: SavedPlay, given: PlayInput) -> dict[str, Any]:
        """Lists, for each of `role` and `started`, each player's public id and what they gained."""
        has_starter = any(seat.started for seat in saved.seats)
        filled = defaultdict(list)
        for seat, seat_input in self._paired(saved, given):
            gains = {
                "role": not seat.role and seat_input.role,
                "started": not has_starter and seat_input.started,
            }
            for name, value in gains.items():
                if value:
                    self.updates.set(Seat, seat.pk, name, value)
                    filled[name].append([self.player_ids.get(seat.player_id), value])
        return filled

    def _paired(self, saved: SavedPlay, given: PlayInput) -> Iterator[tuple[Any, SeatInput]]:
        """Each seat with its input. A guest is told by their name, score and place together."""
        if not any(seat.role or seat.started for seat in given.seats):
            return
        waiting = defaultdict(list)
        for seat in saved.seats:
            key = seat.player_id or (name_key(seat.guest_name), seat.score, seat.place)
            waiting[key].append(seat)
        for at, each in enumerate(given.seats):
            if self.filling.is_guest(each.player):
                entries, play = [seat.entry for seat in given.seats], saved.play
                placing = place_seats(entries, Scoring(play.scoring), summed=play.summed)[at]
                key = name_key(each.player or each.guest_name), each.entry.score, placing.place
            else:
                key = (player := self.find_player(each.player)) and player.pk
            if waiting[key]:
                yield waiting[key].pop(0), each
